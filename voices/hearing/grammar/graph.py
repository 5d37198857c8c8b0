"""Phrases as a graph of letters, which any spelling of a sentence can be walked through.

Case, accents and punctuation are folded away.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from voices.hearing.grammar.nodes import ANY, SPACE, Filling, Linker, Node, Trace, fold_character
from voices.hearing.grammar.templates import Tree

_MOST_TIES = 4
_FREE_LETTER = 1.0
_REMEMBERED_BEGINNINGS = 200


class Path(NamedTuple):
    """One way through the graph."""

    parts: tuple[tuple[str, str], ...] = ()
    #: The same, with nothing for the words in a free slot, whose spelling is anyone's guess.
    gist: tuple[tuple[str, str], ...] = ()
    #: The sentence as its template spells it.
    written: str = ""
    #: How many letters went into free slots.
    free: int = 0


@dataclass(eq=False, slots=True)
class State:
    """Everywhere that the letters so far can have led."""

    nodes: frozenset[Node]
    between_words: bool
    #: Whether only a free slot took the last letter.
    in_free_slot: bool = False
    following: dict[str, "State | None"] = field(default_factory=dict)
    complete: bool | None = None


class _Trail(NamedTuple):
    """A path in the making. Its notes are chained last to first, each with its place in the text."""

    cost: float = 0.0
    free: int = 0
    notes: "tuple[Trace, int, object] | None" = None
    #: Tells trails apart that differ in what they report.
    fingerprint: int = 0


_Reached = list[tuple[Node, _Trail]]


class Graph:
    def __init__(
        self, tree: Tree, fillings: Mapping[str, Sequence[Filling]], spellings: Mapping[str, Sequence[str]]
    ) -> None:
        self._tree = tree
        self._linker = Linker(fillings, spellings)
        self._end = Node("", [])
        self._first = self._linker.link(tree, Node(SPACE, [self._end]))
        self._states: dict[tuple[frozenset[Node], bool, bool], State] = {}
        self._beginnings: dict[str, _Reached] = {}
        self.start = self._state([self._first], between_words=True)

    @property
    def size(self) -> int:
        """How many states it has grown to."""
        return len(self._states)

    def walk(self, state: State, letters: str) -> State | None:
        """Where these folded letters lead, if anywhere."""
        for letter in letters:
            if letter not in state.following:
                state.following[letter] = self._step(state, letter)
            following = state.following[letter]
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
        position = 0
        for word in _words_of(text):
            # The guesses at one utterance mostly begin alike.
            beginning = text[: word[-1][1] + 1]
            if beginning not in self._beginnings:
                self._beginnings[beginning] = self._read(reached, word, position)
            reached, position = self._beginnings[beginning], word[-1][1]
        trails = self._spread(reached, position, True, "").get(self._end, [])
        return [_path_of(trail, text) for trail in trails]

    def _read(self, reached: _Reached, word: list[tuple[str, int]], position: int) -> _Reached:
        for count, (letter, index) in enumerate(word):
            waiting = self._spread(reached, position, count == 0, letter)
            reached = []
            for node, trails in waiting.items():
                if node.letter == ANY and letter != SPACE:
                    trails = [
                        trail._replace(cost=trail.cost + _FREE_LETTER, free=trail.free + 1)
                        for trail in trails
                    ]
                elif node.letter != letter:
                    continue
                if node.note:
                    trails = [_noted(trail, node.note, position) for trail in trails]
                reached += [(after, trail) for trail in trails for after in node.onward]
            position = index + 1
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

    def _step(self, state: State, letter: str) -> State | None:
        if letter == SPACE and state.between_words:
            return state
        taken = (letter,) if letter == SPACE else (letter, ANY)
        takers = [node for node in self._closure(state, letter) if node.letter in taken]
        nodes = [after for node in takers for after in node.onward]
        in_free_slot = all(node.letter == ANY for node in takers)
        return self._state(nodes, letter == SPACE, in_free_slot) if nodes else None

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

    def _state(self, nodes: list[Node], between_words: bool, in_free_slot: bool = False) -> State:
        key = frozenset(nodes), between_words, in_free_slot
        return self._states.setdefault(key, State(*key))


def _words_of(text: str) -> Iterator[list[tuple[str, int]]]:
    """Each word's letters and the space after it, with their places in the text."""
    word: list[tuple[str, int]] = []
    for index, character in enumerate(text + SPACE):
        for letter in fold_character(character):
            if letter != SPACE:
                word.append((letter, index))
            elif word:
                yield [*word, (SPACE, index)]
                word = []


def _is_a_new_tie(trail: _Trail, known: list[_Trail]) -> bool:
    if trail.cost > known[0].cost or len(known) >= _MOST_TIES:
        return False
    return all(trail.fingerprint != other.fingerprint for other in known)


def _noted(trail: _Trail, note: Trace, position: int) -> _Trail:
    fingerprint = trail.fingerprint
    if note.mark:
        fingerprint = hash((fingerprint, note.mark.role, note.mark.value))
    elif note.closes:
        fingerprint = hash((fingerprint, position))
    return _Trail(trail.cost + note.cost, trail.free, (note, position, trail.notes), fingerprint)


def _path_of(trail: _Trail, text: str) -> Path:
    notes = []
    link: object = trail.notes
    while isinstance(link, tuple):
        note, position, link = link
        notes.append((note, position))
    parts, gist, written, opened = [], [], "", 0
    for note, position in reversed(notes):
        written += note.written
        if note.mark:
            parts.append((note.mark.role, note.mark.value))
            gist.append((note.mark.role, "" if note.in_free_slot else note.mark.value))
        if note.opens:
            opened = position
        if note.closes:
            words = re.sub(r"^\W+", "", text[opened:position])
            parts.append((note.closes, words))
            gist.append((note.closes, ""))
            written += words
    return Path(tuple(parts), tuple(gist), written, trail.free)
