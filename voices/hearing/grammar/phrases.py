"""The phrases that are live: their graph, and the words that an engine should expect."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from voices.hearing.grammar.graph import Graph
from voices.hearing.grammar.letters import Filling, Speller, fold, speller_for
from voices.hearing.grammar.paths import KEY
from voices.hearing.grammar.phonetics import sentence, words
from voices.hearing.grammar.pronunciation import spellings_of
from voices.hearing.grammar.templates import (
    Group,
    Mark,
    Slot,
    Tree,
    group,
    literal_runs,
    most_words,
    parse,
    plainest,
)
from voices.messages import Choice, Question

#: A template that ends in `{wording=}` reports the sentence that was said, as the template spells it.
WORDING = "wording"

#: The mark of a rival that is no attempt to answer.
EXCLAIMED = "exclaimed"
#: The role of words that surround a phrase and change nothing.
FILLER = "filler"
Occasion = Literal["called", "asked", "unasked"]

# A graph grows with use, and is begun afresh at this size.
_MOST_STATES = 20_000
_ENDING = Group((("s",), ("z",), ()))
_WORDS_IN_A_SAMPLE = 3
_WORDS_IN_A_SHORT_PHRASE = 7
# Less than a letter in a free slot costs, so a known name is preferred to any word.
_BY_SOUND = 0.5
_PART_OF_A_NAME = 0.25
# More than any name costs: in French, "ben" is a filler.
_FILLER = 0.9


@dataclass(frozen=True)
class Grammar:
    """`choices`, with the names and numbers that the question gives for their slots."""

    choices: tuple[Choice, ...]
    question: Question
    #: How it comes to be listened for: after the wake phrase, after a question, or in case it is said.
    occasion: Occasion = "asked"

    @property
    def language(self) -> str:
        return self.question.language

    @cached_property
    def graph(self) -> Graph:
        question = self.question
        phrases = tuple(
            (Mark(KEY, choice.key), *parse(phrase)) for choice in self.choices for phrase in choice.phrases
        )
        filler = group(((Slot(FILLER, FILLER), " "), ()))
        fillings = {
            FILLER: tuple(Filling(FILLER, parse(words), _FILLER) for words in question.fillers),
            "name": tuple(self._names()),
            "number": tuple(_from_choices(question.numbers)),
            "word": tuple(self._by_sound((name, name) for name in question.vocabulary)),
        }
        tree: Tree = (filler, filler, group(phrases), " ", filler, filler)
        return Graph(
            tree,
            fillings | {"text": fillings["word"]},
            self._speller,
            self._is_strange,
            question.hesitations,
        )

    @cached_property
    def hint(self) -> str:
        """What to expect, as if it had just been said: the shortest phrases, typical words and the names."""
        # In their own order, numbers would have a model count on.
        samples = [] if self.occasion == "unasked" else sorted(set(self._samples()))
        if self.occasion == "asked":
            # After a row of one-word sentences, a model goes on with more of them.
            samples = [", ".join(samples)]
        return " ".join(
            [*(f"{sentence(sample)}." for sample in samples if sample), self.hint_for_sentences]
        ).strip()

    @cached_property
    def hint_for_sentences(self) -> str:
        question = self.question
        said_as = {choice.key: choice.phrases[0] for choice in question.pronunciations if choice.phrases}
        names = dict.fromkeys(said_as.get(name, name) for name in question.names + question.vocabulary)
        listed = ", ".join(name for name in names if words(name))
        owners = ", ".join(f"{name}'s" for name in names if words(name))
        hints = dict.fromkeys(choice.hint for choice in self.choices if choice.hint)
        longer = [hint.replace("{names}", listed).replace("{owners}", owners) for hint in hints]
        longer += self._words_from_a_file()
        return " ".join(f"{sentence(sample)}." for sample in (*longer, listed) if sample)

    @cached_property
    def most_words(self) -> float:
        """In any phrase on offer. Infinite where one repeats."""
        phrases = (phrase for choice in self.choices if choice.key for phrase in choice.phrases)
        return max((most_words(parse(phrase)) for phrase in phrases), default=0)

    @property
    def open_ended(self) -> bool:
        return self.most_words > _WORDS_IN_A_SHORT_PHRASE

    @cached_property
    def negations(self) -> set[str]:
        return set(map(fold, self.question.negations))

    @cached_property
    def deciding(self) -> set[str]:
        """Folded words that have to be borne out by their own sound, as a name has."""
        return {*map(fold, self.question.deciding), *self._speller.twins}

    def names_for(self, word: str) -> list[str]:
        """Whom the word may stand for: players by name or colour, or else a stranger."""
        names = [path.parts[0].value for path in self._any_name.paths(word)]
        return names or [word] * self._is_strange(word)

    @cached_property
    def spellings(self) -> Callable[[str], Graph]:
        """The ways to write one of the names or numbers, or any other word."""
        return lru_cache(maxsize=256)(self._spellings)

    def _spellings(self, word: str) -> Graph:
        ways = [way for way in self._names() if way.value == word]
        numbers = [number for number in self.question.numbers if number.key == word]
        ways += _from_choices(numbers)
        return Graph((Slot("name", ""), _ENDING), {"name": ways or [Filling("", (word,))]}, self._speller)

    @cached_property
    def _any_name(self) -> Graph:
        tree: Tree = (group((("d",), ("qu",), ())), Slot("name", "someone"), _ENDING)
        return Graph(tree, {"name": tuple(self._names())}, self._speller)

    def _is_strange(self, word: str) -> bool:
        letters = fold(word)
        is_a_calling = not self._callings.isdisjoint((letters, letters.removesuffix("s")))
        may_be_a_name = is_a_calling or (word != word.lower() and letters not in self._own_words)
        return may_be_a_name and not self._any_name.paths(word)

    @cached_property
    def _callings(self) -> set[str]:
        return set(map(fold, self.question.callings))

    @cached_property
    def _own_words(self) -> set[str]:
        return self.deciding | set(map(fold, self._written_words))

    @cached_property
    def _written_words(self) -> list[str]:
        question = self.question
        choices = (*self.choices, *question.numbers, *question.aliases)
        templates = (*(phrase for choice in choices for phrase in choice.phrases), *question.fillers)
        return list(dict.fromkeys(word for template in templates for word in _words_in(template)))

    @cached_property
    def words(self) -> list[str]:
        """Those of its phrases, and the names."""
        question = self.question
        names = _with_endings((*question.names, *question.vocabulary))
        return [*self._written_words, *question.deciding, *question.negations, *names]

    @cached_property
    def lone_words(self) -> list[str]:
        """Those that are a whole phrase, on offer or not."""
        graph = self.graph
        written = (*self._written_words, *(number.key for number in self.question.numerals))
        ends = {word: graph.walk(graph.start, fold(word)) for word in written}
        return [word for word, end in ends.items() if end and graph.may_end(end)]

    def is_a_number(self, word: str) -> bool:
        return fold(word) in self._speller.twins

    def in_letters(self, word: str) -> str:
        return self._speller.twins.get(word, word) if word.isdecimal() else word

    def pieces(self) -> Iterator[str]:
        """The stretches of words that its sentences are made of."""
        question = self.question
        choices = (*self.choices, *question.numbers, *question.aliases)
        for template in (*(phrase for choice in choices for phrase in choice.phrases), *question.fillers):
            yield from literal_runs(parse(template))
        said_as = (form for choice in question.pronunciations for form in choice.phrases)
        yield from _with_endings((*question.names, *question.vocabulary, *said_as))

    def _words_from_a_file(self) -> list[str]:
        """Those come with no hint, and may be rare. Enough stretches of them are given to hold every word."""
        phrases = (phrase for choice in self.choices for phrase in choice.phrases if WORDING in phrase)
        runs = dict.fromkeys(run.strip() for phrase in phrases for run in literal_runs(parse(phrase)))
        given: list[str] = []
        known: set[str] = set()
        for run in sorted(runs, key=lambda run: -len(run.split())):
            if not known.issuperset(run.split()):
                given.append(run)
                known.update(run.split())
        # After a row of one-word sentences, a model puts a full stop after every word.
        scraps = " ".join(run for run in given if len(run.split()) <= _WORDS_IN_A_SAMPLE)
        return (
            [*(run for run in given if len(run.split()) > _WORDS_IN_A_SAMPLE), scraps, "OK"] if given else []
        )

    def _samples(self) -> Iterator[str]:
        for choice in self.choices:
            sample = " ".join(plainest(parse(choice.phrases[0])).split()) if choice.phrases else ""
            if choice.key and sample == "{number}" and self.occasion == "asked":
                # Higher ones too, or "sixteen" would be pressed into "six".
                yield from (number.phrases[0] for number in self.question.numerals or self.question.numbers)
            elif choice.key and "{" not in sample and len(words(sample)) <= _WORDS_IN_A_SAMPLE:
                yield sample

    def _names(self) -> Iterator[Filling]:
        question = self.question
        spoken = [(name, name) for name in question.names]
        spoken += [(choice.key, form) for choice in question.pronunciations for form in choice.phrases]
        yield from self._by_sound(spoken)
        yield from _from_choices(question.aliases)

    def _by_sound(self, forms: Iterable[tuple[str, str]]) -> Iterator[Filling]:
        for name, form in forms:
            # A player with two names may be called by either.
            callings = dict.fromkeys(words(form), _PART_OF_A_NAME) | {" ".join(words(form)): 0.0}
            for calling, cost in callings.items():
                if not fold(calling).strip():
                    continue
                yield Filling(name, (calling,), cost)
                if spellings := spellings_of(calling, self.language):
                    yield Filling(name, parse(spellings), cost + _BY_SOUND, calling)

    @cached_property
    def _speller(self) -> Speller:
        """A number may be written in digits or in letters, wherever it stands."""
        numbers = self.question.numerals or self.question.numbers
        return speller_for(
            tuple((number.key, fold(number.phrases[0])) for number in numbers if number.phrases)
        )


@lru_cache(maxsize=4096)
def _words_in(template: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\w[\w'’-]*", re.sub(r"\{[^}]*\}", " ", template))))


def _with_endings(names: Iterable[str]) -> Iterator[str]:
    return (name + ending for name in names for ending in ("", "'s", "s"))


def _from_choices(choices: Iterable[Choice]) -> Iterator[Filling]:
    return (Filling(choice.key, parse(phrase)) for choice in choices for phrase in choice.phrases)


_shared = lru_cache(maxsize=6)(Grammar)


def _slots_of(question: Question) -> Question:
    """Only what a grammar needs, so that one graph serves many questions."""
    return Question(
        0,
        question.language,
        names=question.names,
        numbers=question.numbers,
        # Where the wake phrase was not spotted, it must not be pressed into the phrase.
        fillers=question.fillers + tuple(filter(None, [" ".join(words(question.wake))])),
        aliases=question.aliases,
        pronunciations=question.pronunciations,
        vocabulary=question.vocabulary,
        numerals=question.numerals,
        hesitations=question.hesitations,
        deciding=question.deciding,
        negations=question.negations,
        callings=question.callings,
    )


def _grammar(choices: tuple[Choice, ...], question: Question, occasion: Occasion) -> Grammar:
    if _shared(choices, question, occasion).graph.size > _MOST_STATES:
        _shared.cache_clear()
    return _shared(choices, question, occasion)


def commands_of(question: Question) -> Grammar:
    return _grammar(question.commands, _slots_of(question), "called")


def answers_of(question: Question) -> Grammar:
    exclamations = tuple(f"({phrase}){{{EXCLAIMED}=}}" for phrase in question.interjections)
    choices = (*question.answers, Choice("", question.wrong_answers + exclamations))
    return _grammar(choices, _slots_of(question), "asked" if question.prompted else "unasked")
