"""Phrases as a graph of letters, which any spelling of a sentence can be walked through.

Case, accents and punctuation are folded away.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from voices.hearing.grammar.nodes import ANY, SPACE, STRANGE, Filling, Linker, Node, Trace, fold
from voices.hearing.grammar.phonetics import WORD
from voices.hearing.grammar.templates import Tree

#: The role of the mark that says which meaning a path has.
KEY = "\0key"
_MOST_TIES = 4
_FREE_LETTER = 1.0
_REMEMBERED_BEGINNINGS = 200


class Found(NamedTuple):
    """A slot or a mark on a path."""

    role: str
    value: str
    #: The words that fill a slot. For a mark it is empty, and lies after the words that come before.
    words: range
    #: Whether the value is one of those that the slot was given.
    is_listed: bool = False


class Path(NamedTuple):
    """One way through the graph."""

    parts: tuple[Found, ...]
    #: The sentence as its template spells it.
    written: str

    @property
    def key(self) -> str:
        return next(part.value for part in self.parts if part.role == KEY)

    @property
    def shape(self) -> list[str]:
        return [self.key, *(part.role for part in self.parts)]


@dataclass(eq=False, slots=True)
class State:
    """Everywhere that the letters so far can have led."""

    nodes: frozenset[Node]
    between_words: bool
    following: dict[str, "State | None"] = field(default_factory=dict)
    complete: bool | None = None


class _Trail(NamedTuple):
    """A path in the making. Its notes are chained last to first, each with its place in the text."""

    cost: float = 0.0
    notes: "tuple[Trace, int, object] | None" = None
    #: Tells trails apart that differ in what they report.
    fingerprint: int = 0


_Reached = list[tuple[Node, _Trail]]


class Graph:
    def __init__(
        self,
        tree: Tree,
        fillings: Mapping[str, Sequence[Filling]],
        spellings: Mapping[str, Sequence[str]],
        is_strange: Callable[[str], bool] = lambda word: False,
        hesitations: Collection[str] = (),
    ) -> None:
        """`is_strange` says whether a word may be the name of someone who is not listed."""
        self.is_strange = is_strange
        self._hesitations = hesitations
        self._linker = Linker(fillings, spellings)
        self._end = Node("", [])
        self._first = self._linker.link(tree, Node(SPACE, [self._end]))
        self._states: dict[tuple[frozenset[Node], bool], State] = {}
        self._beginnings: dict[str, _Reached] = {}
        self.start = self._state([self._first], between_words=True)

    @property
    def size(self) -> int:
        """How many states it has grown to."""
        return len(self._states)

    def is_hesitation(self, word: str) -> bool:
        """Those may stand anywhere, and are passed over."""
        return word.lower() in self._hesitations

    def walk(self, state: State, letters: str, free: str = "") -> State | None:
        """Where these folded letters lead, if anywhere. Only the `free` kinds of slot take just any."""
        for letter in letters:
            key = letter + free
            if key not in state.following:
                state.following[key] = self._step(state, letter, free)
            following = state.following[key]
            if following is None:
                return None
            state = following
        return state

    def may_end(self, state: State) -> bool:
        ended = self.walk(state, SPACE)
        if ended and ended.complete is None:
            ended.complete = self._end in self._closure(ended, "")
        return bool(ended and ended.complete)

    def paths(self, text: str) -> list[Path]:
        """The cheapest ways to read the whole text, in the order of their templates."""
        if len(self._beginnings) > _REMEMBERED_BEGINNINGS:
            self._beginnings.clear()
        reached: _Reached = [(self._first, _Trail())]
        words = list(WORD.finditer(text))
        for word in (word for word in words if not self.is_hesitation(word[0])):
            # The guesses at one utterance mostly begin alike.
            beginning = text[: word.end()]
            if beginning not in self._beginnings:
                self._beginnings[beginning] = self._read(reached, word)
            reached = self._beginnings[beginning]
        trails = self._spread(reached, len(text), True, "").get(self._end, [])
        return [_path_of(trail, text, words) for trail in trails]

    def _read(self, reached: _Reached, word: re.Match[str]) -> _Reached:
        free = ANY + STRANGE * self.is_strange(word[0])
        for count, (letter, position) in enumerate(_letters_of(word)):
            waiting = self._spread(reached, position, count == 0, letter)
            reached = []
            for node, trails in waiting.items():
                if node.letter and node.letter in free and letter != SPACE:
                    trails = [trail._replace(cost=trail.cost + _FREE_LETTER) for trail in trails]
                elif node.letter != letter:
                    continue
                if node.note:
                    trails = [_noted(trail, node.note, position) for trail in trails]
                reached += [(after, trail) for trail in trails for after in node.onward]
        return reached

    def _spread(
        self, starts: _Reached, position: int, between_words: bool, letter: str
    ) -> dict[Node, list[_Trail]]:
        """The cheapest trails to each node that is reached with no further letter."""
        reached: dict[Node, list[_Trail]] = {}
        pending = starts[::-1]
        while pending:
            node, trail = pending.pop()
            known = reached.get(node)
            if known is None or trail.cost < known[0].cost:
                reached[node] = [trail]
            elif _is_a_new_tie(trail, known):
                known.append(trail)
            else:
                continue
            if not node.letter or (between_words and node.letter == SPACE):
                if node.note:
                    trail = _noted(trail, node.note, position)
                pending += [(after, trail) for after in reversed(self._linker.ways(node, letter))]
        return reached

    def _step(self, state: State, letter: str, free: str) -> State | None:
        if letter == SPACE and state.between_words:
            return state
        taken = (letter,) if letter == SPACE else (letter, *free)
        nodes = [
            after for node in self._closure(state, letter) if node.letter in taken for after in node.onward
        ]
        return self._state(nodes, letter == SPACE) if nodes else None

    def _closure(self, state: State, letter: str) -> set[Node]:
        """The nodes that are reached with no further letter. Spaces in a row count as one."""
        seen: set[Node] = set()
        pending = list(state.nodes)
        while pending:
            node = pending.pop()
            if node not in seen:
                seen.add(node)
                if not node.letter or (state.between_words and node.letter == SPACE):
                    pending += self._linker.ways(node, letter)
        return seen

    def _state(self, nodes: list[Node], between_words: bool) -> State:
        key = frozenset(nodes), between_words
        return self._states.setdefault(key, State(*key))


def _letters_of(word: re.Match[str]) -> Iterator[tuple[str, int]]:
    """Its letters and the space after it, with their places in the text."""
    for index, character in enumerate(word[0], word.start()):
        for letter in fold(character):
            yield letter, index
    yield SPACE, word.end()


def _is_a_new_tie(trail: _Trail, known: list[_Trail]) -> bool:
    if trail.cost > known[0].cost or len(known) >= _MOST_TIES:
        return False
    return all(trail.fingerprint != other.fingerprint for other in known)


def _noted(trail: _Trail, note: Trace, position: int) -> _Trail:
    fingerprint = trail.fingerprint
    if note.mark:
        fingerprint = hash((fingerprint, note.mark.role, note.mark.value))
    elif note.closes:
        fingerprint = hash((fingerprint, note.closes, note.value or position))
    return _Trail(trail.cost + note.cost, (note, position, trail.notes), fingerprint)


def _path_of(trail: _Trail, text: str, words: list[re.Match[str]]) -> Path:
    notes = []
    link: object = trail.notes
    while isinstance(link, tuple):
        note, position, link = link
        notes.append((note, position))
    starts, ends = [word.start() for word in words], [word.end() for word in words]
    parts, written, opened = [], "", 0
    for note, position in reversed(notes):
        written += note.written
        begun = bisect_left(starts, position)
        if note.mark:
            parts.append(Found(note.mark.role, note.mark.value, range(begun, begun)))
        if note.opens:
            opened = position
        if note.closes:
            free = re.sub(r"^\W+|\W+$", "", text[opened:position])
            written += free if note.value is None else ""
            span = range(bisect_right(ends, opened), begun)
            parts.append(Found(note.closes, note.value or free, span, note.value is not None))
    return Path(tuple(parts), written)
