"""Phrases as a graph of letters, which any spelling of a sentence can be walked through.

Case, accents and punctuation are folded away. Nodes are made when a walk first reaches them, so a graph costs
what is searched of it, however many sentences it stands for.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from functools import cache, lru_cache

from anyascii import anyascii

from voices.hearing.templates import Group, Mark, Slot, Tree

SPACE = " "
#: Stands for any letter, in a free slot.
ANY = "*"

_RUNS = re.compile(r"\s+|\S+")
_MOST_TIES = 4


@dataclass(frozen=True)
class Filling:
    """One way to fill a slot. Of two ways to read the same words, the cheaper wins."""

    value: str
    words: Tree
    cost: float = 0.0


class Path(NamedTuple):
    """One way through the graph."""

    parts: tuple[tuple[str, str], ...] = ()
    #: The same, with nothing for the words in a free slot, whose spelling is anyone's guess.
    gist: tuple[tuple[str, str], ...] = ()
    #: The sentence as its template spells it.
    written: str = ""
    cost: float = 0.0
    #: How many letters went into free slots, and where in the text the open one began.
    free: int = 0
    opened: int = 0


@dataclass(eq=False, slots=True)
class Node:
    """Takes one letter, or none where that is empty."""

    letter: str = ""
    onward: Sequence["Node"] | Callable[[], Sequence["Node"]] = ()
    written: str = ""
    mark: Mark | None = None
    in_free_slot: bool = False
    cost: float = 0.0
    #: The role of a free slot that begins or ends here.
    opens: str = ""
    closes: str = ""

    def successors(self) -> Sequence["Node"]:
        if callable(self.onward):
            self.onward = self.onward()
        return self.onward


@dataclass(eq=False, slots=True)
class State:
    """Everywhere that the letters so far can have led."""

    waiting: dict[str, list[Node]]
    between_words: bool
    complete: bool
    following: dict[str, "State | None"] = field(default_factory=dict)


@lru_cache(maxsize=2048)
def _fold_character(character: str) -> str:
    plain = anyascii(character).lower().replace("'", "")
    return re.sub(r"[^a-z0-9]", SPACE, plain)


def fold(text: str) -> str:
    """In the graph's letters: a to z, digits and spaces."""
    return "".join(map(_fold_character, text))


class Graph:
    """`fillings` holds each kind of slot's values, and `spellings` other ways to write a folded word."""

    def __init__(
        self, tree: Tree, fillings: Mapping[str, Sequence[Filling]], spellings: Mapping[str, Sequence[str]]
    ) -> None:
        self._fillings = fillings
        self._spellings = spellings
        self._end = Node()
        self._first = self._link(tree, Node(SPACE, [self._end]))
        self._states: dict[tuple[frozenset[Node], bool], State] = {}
        self._ways = cache(self._ways_from)
        self.start = self._state([self._first], between_words=True)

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
        return ended is not None and ended.complete

    def paths(self, text: str) -> list[Path]:
        """The cheapest ways to read the whole text, in the order of their templates."""
        reached = [(self._first, Path())]
        between_words, position = True, 0
        for letter, index in _letters_of(text):
            waiting = self._spread(reached, text, position, between_words, letter)
            reached = _take(waiting, letter)
            between_words = letter == SPACE
            position = index if between_words else index + 1
        return self._spread(reached, text, position, between_words, "").get(self._end, [])

    def _spread(
        self, starts: list[tuple[Node, Path]], text: str, position: int, between_words: bool, letter: str
    ) -> dict[Node, list[Path]]:
        """The cheapest paths to each node that is reached with no further letter, and can go on with this one."""
        reached: dict[Node, list[Path]] = {}
        pending = starts[::-1]
        while pending:
            node, path = pending.pop()
            known = reached.setdefault(node, [])
            if known and path.cost < known[0].cost:
                known.clear()
            elif known and not _is_a_new_tie(path, known):
                continue
            known.append(path)
            if _is_passed(node, between_words):
                path = _through(node, path, text, position)
                pending += [(after, path) for after in self._ways(node, between_words, letter)]
        return reached

    def _ways_from(self, node: Node, between_words: bool, letter: str) -> list[Node]:
        """Last first."""
        onward = node.successors()
        if len(onward) == 1 or not letter:
            return list(reversed(onward))
        states = [(after, self._state([after], between_words)) for after in reversed(onward)]
        return [after for after, state in states if letter in state.waiting or ANY in state.waiting]

    def _step(self, state: State, letter: str) -> State | None:
        if letter == SPACE and state.between_words:
            return state
        takers = state.waiting.get(letter, [])
        if letter != SPACE:
            takers = takers + state.waiting.get(ANY, [])
        if not takers:
            return None
        return self._state([after for node in takers for after in node.successors()], letter == SPACE)

    def _state(self, nodes: list[Node], between_words: bool) -> State:
        key = frozenset(nodes), between_words
        if key not in self._states:
            seen: set[Node] = set()
            waiting: dict[str, list[Node]] = {}
            while nodes:
                node = nodes.pop()
                if node in seen:
                    continue
                seen.add(node)
                if _is_passed(node, between_words):
                    nodes.extend(node.successors())
                else:
                    waiting.setdefault(node.letter, []).append(node)
            self._states[key] = State(waiting, between_words, self._end in seen)
        return self._states[key]

    def _link(self, tree: Tree, then: Node) -> Node:
        """The node from which the tree leads to `then`."""
        for item in reversed(tree):
            if isinstance(item, str):
                then = self._literal(item, then)
            elif isinstance(item, Mark):
                then = Node(onward=[then], mark=item)
            elif isinstance(item, Slot):
                then = self._slot(item, then)
            else:
                then = self._group(item, then)
        return then

    def _group(self, group: Group, then: Node) -> Node:
        fork = Node()
        if group.repeats:
            then = Node(onward=[then, Node(SPACE, [fork], SPACE)])
        fork.onward = lambda: [self._link(option, then) for option in group.options]
        return fork

    def _literal(self, text: str, then: Node) -> Node:
        def spell() -> list[Node]:
            node = then
            for run in reversed(_RUNS.findall(text)):
                folded = fold(run)
                forms = [folded, *self._spellings.get(folded, ())]
                node = Node(onward=[_chain(form, node) for form in forms], written=run)
            return [node]

        return Node(onward=spell)

    def _slot(self, slot: Slot, then: Node) -> Node:
        free = slot.kind in ("word", "text")

        def fill() -> list[Node]:
            ways = []
            for filling in self._fillings.get(slot.kind, ()):
                words = self._link(filling.words, then)
                mark = Mark(slot.role, filling.value) if slot.role else None
                ways.append(Node(onward=[words], mark=mark, in_free_slot=free, cost=filling.cost))
            if free:
                ways.append(_free_slot(slot, then))
            return ways

        return Node(onward=fill)


def _chain(letters: str, then: Node) -> Node:
    for letter in reversed(letters):
        then = Node(letter, [then])
    return then


def _free_slot(slot: Slot, then: Node) -> Node:
    letter = Node(ANY, cost=1.0)
    onward = [letter, Node(onward=[then], closes=slot.role)]
    if slot.kind == "text":
        onward.append(Node(SPACE, [letter]))
    letter.onward = onward
    return Node(onward=[letter], opens=slot.role)


def _is_passed(node: Node, between_words: bool) -> bool:
    """Spaces in a row count as one."""
    return not node.letter or (node.letter == SPACE and between_words)


def _letters_of(text: str) -> Iterator[tuple[str, int]]:
    """With one space after each word, and each letter's place in the text."""
    previous = SPACE
    for index, character in enumerate(text + SPACE):
        for letter in _fold_character(character):
            if (previous, letter) != (SPACE, SPACE):
                yield letter, index
            previous = letter


def _take(reached: dict[Node, list[Path]], letter: str) -> list[tuple[Node, Path]]:
    taken = []
    for node, paths in reached.items():
        free = node.letter == ANY and letter != SPACE
        if free or node.letter == letter:
            for path in paths:
                longer = path._replace(cost=path.cost + node.cost, free=path.free + 1) if free else path
                taken += [(after, longer) for after in node.successors()]
    return taken


def _is_a_new_tie(path: Path, known: list[Path]) -> bool:
    if path.cost > known[0].cost or len(known) >= _MOST_TIES:
        return False
    return all(path.parts != other.parts for other in known)


def _through(node: Node, path: Path, text: str, position: int) -> Path:
    if not (node.written or node.mark or node.opens or node.closes):
        return path
    parts, gist, written = path.parts, path.gist, path.written + node.written
    if node.mark:
        parts += ((node.mark.role, node.mark.value),)
        gist += ((node.mark.role, "" if node.in_free_slot else node.mark.value),)
    if node.closes:
        words = re.sub(r"^\W+", "", text[path.opened : position])
        parts += ((node.closes, words),)
        gist += ((node.closes, ""),)
        written += words
    opened = position if node.opens else path.opened
    return Path(parts, gist, written, path.cost + node.cost, path.free, opened)
