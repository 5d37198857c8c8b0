"""The phrases that are live: their graph, and what a sentence in it means."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from voices.hearing.grammar.graph import Graph, Path
from voices.hearing.grammar.nodes import Filling, fold
from voices.hearing.grammar.phonetics import likeness, sentence, sound, words
from voices.hearing.grammar.pronunciation import spellings_of
from voices.hearing.grammar.templates import (
    Group,
    Mark,
    Slot,
    Tree,
    literal_runs,
    most_words,
    parse,
    plainest,
)
from voices.messages import Choice, Question

#: A template that ends in `{wording=}` reports the sentence that was said, as the template spells it.
WORDING = "wording"

Occasion = Literal["called", "asked", "unasked"]

# A graph grows with use, and is begun afresh at this size.
_MOST_STATES = 20_000
_KEY = "\0key"
_EXCLAIMED = ("exclaimed", "")
_WORDS_IN_A_SAMPLE = 3
_WORDS_IN_A_SHORT_PHRASE = 7
# Less than a letter in a free slot costs, so a known name is preferred to any word.
_BY_SOUND = 0.5
_PART_OF_A_NAME = 0.25
# More than any name costs: in French, "ben" is a filler.
_FILLER = 0.9


@dataclass(frozen=True)
class Meaning:
    """The key is empty for a rival: a reply that is not on offer."""

    key: str
    name: str | None = None
    number: int | None = None
    text: str = ""
    parts: tuple[tuple[str, str], ...] = ()


#: A rival that is no attempt to answer.
EXCLAMATION = Meaning("", parts=(_EXCLAIMED,))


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
            (Mark(_KEY, choice.key), *parse(phrase)) for choice in self.choices for phrase in choice.phrases
        )
        filler = Group(((Slot("filler", ""), " "), ()))
        fillings = {
            "filler": tuple(Filling("", parse(words), _FILLER) for words in question.fillers),
            "name": tuple(self._names()),
            "number": tuple(_from_choices(question.numbers)),
            "word": tuple(self._by_sound((name, name) for name in question.vocabulary)),
        }
        tree: Tree = (filler, filler, Group(phrases), " ", filler, filler)
        return Graph(tree, fillings | {"text": fillings["word"]}, self._numerals())

    @cached_property
    def hint(self) -> str:
        """What to expect, as if it had just been said: the shortest phrases, and the names."""
        question = self.question
        said_as = {choice.key: choice.phrases[0] for choice in question.pronunciations if choice.phrases}
        names = dict.fromkeys(said_as.get(name, name) for name in question.names + question.vocabulary)
        listed = ", ".join(name for name in names if words(name))
        # In their own order, numbers would have a model count on.
        samples = [] if self.occasion == "unasked" else sorted(set(self._samples()))
        owners = ", ".join(f"{name}'s" for name in names if words(name))
        hints = dict.fromkeys(choice.hint for choice in self.choices if choice.hint)
        longer = [hint.replace("{names}", listed).replace("{owners}", owners) for hint in hints]
        return " ".join(f"{sentence(sample)}." for sample in (*samples, *longer, listed) if sample)

    @cached_property
    def most_words(self) -> float:
        """In any phrase on offer. Infinite where one repeats."""
        phrases = (phrase for choice in self.choices if choice.key for phrase in choice.phrases)
        return max((most_words(parse(phrase)) for phrase in phrases), default=0)

    @cached_property
    def filler_words(self) -> set[str]:
        return set(words(" ".join(self.question.fillers).lower()))

    @property
    def open_ended(self) -> bool:
        return self.most_words > _WORDS_IN_A_SHORT_PHRASE

    def read(self, text: str) -> list[Meaning]:
        """What the text means: nothing if it is no phrase, and several things if a name could be several."""
        return [meaning_of(path) for path in self.paths(text)]

    def paths(self, text: str) -> list[Path]:
        """Of two templates that fit equally, the first."""
        paths = self.graph.paths(text)
        return [_with_wording(path) for path in paths if _shape(path) == _shape(paths[0])]

    def nearest(self, text: str, most: int) -> list[str]:
        """Of each template's plainest sentence, those that sound most like the text."""
        if not self._plainest:
            return []
        scores = likeness([sound(text)], [sound(plain) for plain in self._plainest])[0]
        return [self._plainest[index] for index in scores.argsort()[::-1][:most]]

    @cached_property
    def _plainest(self) -> list[str]:
        phrases = (phrase for choice in self.choices if choice.key for phrase in choice.phrases)
        sentences = (" ".join(plainest(parse(phrase)).split()) for phrase in phrases)
        return [plain for plain in sentences if plain and "{" not in plain]

    def pieces(self) -> Iterator[str]:
        """The stretches of words that its sentences are made of."""
        question = self.question
        choices = (*self.choices, *question.numbers, *question.aliases)
        for template in (*(phrase for choice in choices for phrase in choice.phrases), *question.fillers):
            yield from literal_runs(parse(template))
        said_as = (form for choice in question.pronunciations for form in choice.phrases)
        for name in (*question.names, *question.vocabulary, *said_as):
            yield from (name, f"{name}'s", f"{name}s")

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
                    yield Filling(name, parse(spellings), cost + _BY_SOUND)

    def _numerals(self) -> dict[str, list[str]]:
        """A number may be written in digits or in letters, wherever it stands."""
        spellings: dict[str, list[str]] = {}
        for number in self.question.numerals + self.question.numbers:
            for word in map(fold, number.phrases[:1]):
                spellings[word] = [number.key]
                spellings[number.key] = [word]
        return spellings


def meaning_of(path: Path) -> Meaning:
    (_, key), *parts = path.parts
    if not key:
        return EXCLAMATION if _EXCLAIMED in parts else Meaning("")
    firsts = dict(reversed(parts))
    number = firsts.get("number", "")
    text = firsts.get("text") or firsts.get("word", "")
    return Meaning(key, firsts.get("name"), int(number) if number.isdecimal() else None, text, tuple(parts))


def _with_wording(path: Path) -> Path:
    if path.parts[-1] != (WORDING, ""):
        return path
    wording = WORDING, " ".join(path.written.split())
    return path._replace(parts=(*path.parts[:-1], wording), gist=(*path.gist[:-1], wording))


def _shape(path: Path) -> tuple[str, list[str]]:
    return path.parts[0][1], [role for role, _ in path.parts]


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
    )


def _grammar(choices: tuple[Choice, ...], question: Question, occasion: Occasion) -> Grammar:
    if _shared(choices, question, occasion).graph.size > _MOST_STATES:
        _shared.cache_clear()
    return _shared(choices, question, occasion)


def commands_of(question: Question) -> Grammar:
    return _grammar(question.commands, _slots_of(question), "called")


def answers_of(question: Question) -> Grammar:
    exclamations = tuple(f"({phrase}){{exclaimed=}}" for phrase in question.interjections)
    choices = (*question.answers, Choice("", question.wrong_answers + exclamations))
    return _grammar(choices, _slots_of(question), "asked" if question.prompted else "unasked")
