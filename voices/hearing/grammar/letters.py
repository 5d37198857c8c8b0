"""A template's words as the letters that are matched. Case, accents and punctuation are folded away."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from anyascii import anyascii

from voices.hearing.grammar.expressions import NOTHING, SPACE, Expression, either, in_turn, repeat, text, then
from voices.hearing.grammar.templates import Group, Mark, Slot, Tree

_PAST_TENSE = re.compile(r"[A-Za-z]+[^\We]ed")
_RUNS = re.compile(r"\s+|\S+")
_SWALLOWED = 0.9
#: Each kind of slot is a letter of its own, which no folded word holds. A plain `{name}` differs.
SYMBOLS = {"name": "N", "number": "#", "word": "W", "text": "T", "filler": "F"}
PLAIN_NAME = "P"


@dataclass(frozen=True)
class Filling:
    """One way to fill a slot. Of two ways to read the same words, the cheaper wins."""

    value: str
    words: Tree
    cost: float = 0.0
    #: Where `words` are all the ways to spell a sound: the words whose sound it is.
    sound_of: str = ""


@lru_cache(maxsize=8192)
def fold(written: str) -> str:
    """In a graph's letters: a to z, digits and spaces."""
    return re.sub(r"[^a-z0-9]", SPACE, anyascii(written).lower().replace("'", ""))


def symbol_of(slot: Slot) -> str:
    return PLAIN_NAME if slot.kind == slot.role == "name" else SYMBOLS[slot.kind]


class Speller:
    """Spells out the templates of one language, whoever is at the table."""

    def __init__(self, twins: Sequence[tuple[str, str]]) -> None:
        """`twins` are words that may stand for each other, such as "3" and "three"."""
        self.twins = {word: other for pair in twins for word, other in (pair, pair[::-1])}
        self.runs = lru_cache(maxsize=8192)(self._runs)
        self.options = lru_cache(maxsize=8192)(self._options)
        self.expression = lru_cache(maxsize=8192)(self._expression)

    def _runs(self, written: str) -> list[list[tuple[str, float]]]:
        """The forms of each word and space, with their costs."""
        runs = []
        for run in _RUNS.findall(written):
            letters = fold(run)
            forms = [(form, 0.0) for form in (letters, self.twins.get(letters)) if form is not None]
            # An ending is often swallowed: "ice coffee", "Ben pick Mia's".
            runs.append(
                forms + [(letters[:-cut], _SWALLOWED) for cut in (1, 2) if _PAST_TENSE.fullmatch(run)]
            )
        return runs

    def _options(self, group: Group) -> list[Expression | None]:
        return list(map(self.expression, group.options))

    def _expression(self, item: Tree | str | Slot | Mark | Group) -> Expression | None:
        match item:
            case tuple():
                return in_turn(map(self.expression, item))
            case str():
                return in_turn(either(_letters(form) for form, _ in forms) for forms in self.runs(item))
            case Slot():
                return text(symbol_of(item))
            case Group():
                once = either(self.options(item))
                return then(once, repeat(then(text(SPACE), once))) if item.repeats else once
        return NOTHING


def _letters(form: str) -> Expression | None:
    return in_turn(map(text, re.findall(r" |[^ ]+", form)))


speller_for = lru_cache(maxsize=8)(Speller)
