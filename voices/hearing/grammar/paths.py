"""Reads a whole sentence by a template, and finds what fills its slots."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from voices.hearing.grammar.expressions import SPACE, Expression
from voices.hearing.grammar.letters import SYMBOLS, Filling, Speller, fold, symbol_of
from voices.hearing.grammar.phonetics import WORD
from voices.hearing.grammar.templates import Group, Mark, Slot, Tree

#: The role of the mark that says which meaning a path has.
KEY = "\0key"
#: These stand for any letter: in a free slot, and in the name of someone who is not at the table.
ANY, STRANGE = "*", "?"
_MOST_TIES = 4
_FREE_LETTER = 1.0


class Slots(NamedTuple):
    """By their symbols: what fills them, and which kind of free letters they also take."""

    listed: Mapping[str, Sequence[Filling]]
    free: Mapping[str, str]


class Found(NamedTuple):
    """A slot or a mark on a path."""

    role: str
    value: str
    #: The words that fill a slot. For a mark it is empty, and lies after the words that come before.
    words: range
    #: Whether the value is one of those that the slot was given.
    is_listed: bool = False
    #: As in the `Filling`.
    sound_of: str = ""


class Path(NamedTuple):
    parts: tuple[Found, ...] = ()
    #: The sentence as its template spells it.
    written: str = ""
    #: How many letters it has read, and at what cost.
    end: int = 0
    cost: float = 0.0

    @property
    def key(self) -> str:
        return next(part.value for part in self.parts if part.role == KEY)

    @property
    def shape(self) -> list[str]:
        return [self.key, *(part.role for part in self.parts)]

    def then(self, other: "Path") -> "Path":
        return Path(self.parts + other.parts, self.written + other.written, other.end, self.cost + other.cost)


def paths_through(
    tree: Tree,
    sentence: str,
    slots: Slots,
    speller: Speller,
    is_strange: Callable[[str], bool],
    is_hesitation: Callable[[str], bool],
) -> list[Path]:
    reader = _Reader(sentence, slots, speller, is_strange, is_hesitation)
    return [path for path in reader.tree(tree, 0) if path.end == len(reader.letters)]


class _Reader:
    """Each method gives the cheapest paths from a letter to every place that can be reached from it."""

    def __init__(
        self,
        sentence: str,
        slots: Slots,
        speller: Speller,
        is_strange: Callable[[str], bool],
        is_hesitation: Callable[[str], bool],
    ) -> None:
        self._sentence, self._slots, self._speller = sentence, slots, speller
        self._known: dict[tuple[Group, int], list[Path]] = {}
        self._filled: dict[tuple[str, int], list[Path]] = {}
        self._fitting: dict[tuple[Expression, int], bool] = {}
        self._symbols = frozenset(slots.listed)
        self.letters = ""
        #: For each letter: its place in the sentence, and the kinds of free slot that may take it.
        self._places: list[int] = []
        self._free: list[str] = []
        words = list(WORD.finditer(sentence))
        self._starts, self._ends = [word.start() for word in words], [word.end() for word in words]
        for word in (word for word in words if not is_hesitation(word[0])):
            free = ANY + STRANGE * is_strange(word[0])
            for place, character in enumerate(word[0] + SPACE, word.start()):
                for letter in fold(character):
                    if letter != SPACE or self.letters[-1:].strip():
                        self.letters += letter
                        self._places.append(place)
                        self._free.append(free * (letter != SPACE))
        self._places.append(len(sentence))
        self._free.append("")

    def tree(self, tree: Tree, start: int) -> list[Path]:
        paths = [Path(end=start)]
        for item in tree:
            paths = _cheapest(path.then(more) for path in paths for more in self._item(item, path.end))
            if not paths:
                break
        return paths

    def _item(self, item: str | Slot | Mark | Group, start: int) -> list[Path]:
        if isinstance(item, str):
            return self._literal(item, start)
        if isinstance(item, Mark):
            begun = bisect_left(self._starts, self._places[start])
            return [Path((Found(item.role, item.value, range(begun, begun)),), end=start)]
        if isinstance(item, Slot):
            filled = self._fills(symbol_of(item), start)
            return [path._replace(parts=(path.parts[0]._replace(role=item.role),)) for path in filled]
        if (item, start) not in self._known:
            self._known[item, start] = _cheapest(self._group(item, start))
        return self._known[item, start]

    def _literal(self, written: str, start: int) -> list[Path]:
        reached = [(start, 0.0)]
        for forms in self._speller.runs(written):
            ends = ((self._past(form, at), cost + more) for at, cost in reached for form, more in forms)
            reached = [(end, cost) for end, cost in ends if end is not None]
            if not reached:
                break
        return [Path((), written, end, cost) for end, cost in reached]

    def _past(self, form: str, at: int) -> int | None:
        for letter in form:
            if self.letters.startswith(letter, at):
                at += 1
            elif letter != SPACE or (at and self.letters[at - 1] != SPACE):
                return None
        return at

    def _group(self, group: Group, start: int) -> Iterator[Path]:
        paths = self._options(group, start)
        while paths:
            yield from paths
            spaced = [
                path.then(space)
                for path in paths
                for space in self._literal(SPACE, path.end)
                if group.repeats
            ]
            longer = ((path, more) for path in spaced for more in self._options(group, path.end))
            paths = _cheapest(path.then(more) for path, more in longer if more.end > path.end)

    def _options(self, group: Group, start: int) -> list[Path]:
        options = zip(group.options, self._speller.options(group), strict=True)
        fitting = (tree for tree, expression in options if self._may_begin(expression, start))
        return _cheapest(path for tree in fitting for path in self.tree(tree, start))

    def _may_begin(self, expression: Expression | None, start: int) -> bool:
        """Whether it fits some stretch from there on. That is far quicker to tell than how it does."""
        if expression is None:
            return False
        key = expression, start
        if key not in self._fitting:
            self._fitting[key] = self._fits(expression, start)
        return self._fitting[key]

    def _fits(self, expression: Expression, at: int) -> bool:
        rest: Expression | None = expression
        while rest:
            between_words = not at or self.letters[at - 1] == SPACE
            if rest.ends_here or (between_words and rest.ends_between_words):
                return True
            if at == len(self.letters):
                return False
            for symbol in rest.first & self._symbols:
                ends = {path.end for path in self._fills(symbol, at)}
                if any(self._may_begin(rest.after(symbol, between_words), end) for end in ends):
                    return True
            rest, at = rest.after(self.letters[at], between_words), at + 1
        return False

    def _fills(self, symbol: str, start: int) -> list[Path]:
        if (symbol, start) not in self._filled:
            self._filled[symbol, start] = _cheapest(self._slot(symbol, start))
        return self._filled[symbol, start]

    def _slot(self, symbol: str, start: int) -> Iterator[Path]:
        """With no role yet."""
        first = bisect_right(self._ends, self._places[start])
        for filling in self._slots.listed[symbol]:
            fits = self._may_begin(self._speller.expression(filling.words), start)
            for path in self.tree(filling.words, start) if fits else ():
                found = Found("", filling.value, self._words(first, path.end), True, filling.sound_of)
                yield Path((found,), path.written, path.end, path.cost + filling.cost)
        kind, letters = self._slots.free.get(symbol), 0
        for at in range(start, len(self.letters)) if kind else ():
            if kind and kind in self._free[at]:
                letters += 1
                words = re.sub(r"^\W+|\W+$", "", self._sentence[self._places[start] : self._places[at + 1]])
                yield Path(
                    (Found("", words, self._words(first, at + 1)),),
                    words,
                    at + 1,
                    letters * _FREE_LETTER,
                )
            elif symbol != SYMBOLS["text"] or not letters:
                return

    def _words(self, first: int, end: int) -> range:
        return range(first, bisect_right(self._starts, self._places[end - 1]))


def _cheapest(paths: Iterable[Path]) -> list[Path]:
    """For each place that is reached, a few that report different things at the same cost, in their order."""
    found = list(paths)
    if len(found) < 2:
        return found
    least: dict[int, float] = {}
    for path in found:
        least[path.end] = min(path.cost, least.get(path.end, path.cost))
    kept: list[Path] = []
    ties: dict[int, list[tuple[Found, ...]]] = {end: [] for end in least}
    for path in found:
        known = ties[path.end]
        if path.cost <= least[path.end] + 1e-9 and len(known) < _MOST_TIES and path.parts not in known:
            known.append(path.parts)
            kept.append(path)
    return kept
