"""The phrases that are live: their graph, and what a sentence in it means."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from voices.hearing.graph import Filling, Graph, Path, fold
from voices.hearing.pronunciation import spellings_of
from voices.hearing.sounds import words
from voices.hearing.templates import Group, Mark, Tree, parse
from voices.messages import Choice, Question

_KEY = "\0key"
# Less than a letter in a free slot costs, so a known name is preferred to any word.
_BY_SOUND = 0.5
_PART_OF_A_NAME = 0.25


@dataclass(frozen=True)
class Meaning:
    """The key is empty for a rival: a reply that is not on offer."""

    key: str
    name: str | None = None
    number: int | None = None
    text: str = ""
    parts: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Grammar:
    """`choices`, with the names and numbers that the question gives for their slots."""

    choices: tuple[Choice, ...]
    question: Question
    #: How it comes to be listened for: after the wake phrase, after a question, or in case it is said.
    occasion: Literal["called", "asked", "unasked"] = "asked"

    @property
    def language(self) -> str:
        return self.question.language

    @cached_property
    def graph(self) -> Graph:
        question = self.question
        phrases = tuple(
            (Mark(_KEY, choice.key), *parse(phrase)) for choice in self.choices for phrase in choice.phrases
        )
        filler = Group((*((*parse(filler), " ") for filler in question.fillers), ()))
        fillings = {
            "name": tuple(self._names()),
            "number": tuple(_from_choices(question.numbers)),
            "word": tuple(self._by_sound((name, name) for name in question.vocabulary)),
        }
        tree: Tree = (filler, filler, Group(phrases), " ", filler, filler)
        return Graph(tree, fillings | {"text": fillings["word"]}, self._numerals())

    def read(self, text: str) -> list[Meaning]:
        """What the text means: nothing if it is no phrase, and several things if a name could be several."""
        return [meaning_of(path) for path in self.paths(text)]

    def paths(self, text: str) -> list[Path]:
        """Of two templates that fit equally, the first."""
        paths = self.graph.paths(text)
        return [path for path in paths if _shape(path) == _shape(paths[0])]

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
                    yield Filling(name, spellings, cost + _BY_SOUND)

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
        return Meaning("")
    firsts = dict(reversed(parts))
    number = firsts.get("number", "")
    text = firsts.get("text") or firsts.get("word", "")
    return Meaning(key, firsts.get("name"), int(number) if number.isdecimal() else None, text, tuple(parts))


def _shape(path: Path) -> tuple[str, list[str]]:
    return path.parts[0][1], [role for role, _ in path.parts]


def _from_choices(choices: Iterable[Choice]) -> Iterator[Filling]:
    return (Filling(choice.key, parse(phrase)) for choice in choices for phrase in choice.phrases)


_shared = lru_cache(maxsize=8)(Grammar)


def _slots_of(question: Question) -> Question:
    """Only what a grammar needs, so that one graph serves many questions."""
    return Question(
        0,
        question.language,
        names=question.names,
        numbers=question.numbers,
        fillers=question.fillers,
        aliases=question.aliases,
        pronunciations=question.pronunciations,
        vocabulary=question.vocabulary,
        numerals=question.numerals,
    )


def commands_of(question: Question) -> Grammar:
    return _shared(question.commands, _slots_of(question), "called")


def answers_of(question: Question) -> Grammar:
    choices = (*question.answers, Choice("", question.wrong_answers + question.interjections))
    return _shared(choices, _slots_of(question), "asked" if question.prompted else "unasked")
