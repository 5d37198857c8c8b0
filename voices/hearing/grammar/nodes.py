"""Turns a template's tree into nodes that each take a letter.

An option gets its nodes only when a letter that it can begin with is asked for. So a graph costs what is
searched of it, however many sentences it stands for.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from anyascii import anyascii

from voices.hearing.grammar.templates import Group, Mark, Slot, Tree

SPACE = " "
#: These stand for any letter: in a free slot, and in the name of someone who is not at the table.
ANY, STRANGE = "*", "?"
FREE_SLOTS = ("word", "text")

_PAST_TENSE = re.compile(r"[A-Za-z]+[^\We]ed")
_RUNS = re.compile(r"\s+|\S+")
#: Among the letters that a tree can begin with, this says that it may have none.
_NOTHING = ""


@dataclass(frozen=True)
class Filling:
    """One way to fill a slot. Of two ways to read the same words, the cheaper wins."""

    value: str
    words: Tree
    cost: float = 0.0


@dataclass(frozen=True)
class Trace:
    """What is recorded of a path that passes a node."""

    written: str = ""
    mark: Mark | None = None
    cost: float = 0.0
    #: Whether a slot begins here; and the role of one that ends here, with its value if that is a listed one.
    opens: bool = False
    closes: str = ""
    value: str | None = None


_SWALLOWED = Trace(cost=0.9)


@dataclass(eq=False, slots=True)
class Node:
    """Takes one letter, or none where that is empty."""

    letter: str
    onward: list["Node"]
    note: Trace | None = None
    #: For a fork: what it chooses among before it goes onward, and the nodes of each option so far.
    fork: Group | Slot | None = None
    built: dict[int, "Node"] | None = field(default=None, repr=False)


@lru_cache(maxsize=2048)
def fold_character(character: str) -> str:
    plain = anyascii(character).lower().replace("'", "")
    return re.sub(r"[^a-z0-9]", SPACE, plain)


def fold(text: str) -> str:
    """In a graph's letters: a to z, digits and spaces."""
    return "".join(map(fold_character, text))


class Linker:
    """`fillings` holds each kind of slot's values, and `spellings` other ways to write a folded word."""

    def __init__(
        self, fillings: Mapping[str, Sequence[Filling]], spellings: Mapping[str, Sequence[str]]
    ) -> None:
        self._fillings = fillings
        self._spellings = spellings
        # By the identity of a fork, since hashing a large one is slow.
        self._beginnings: dict[int, list[frozenset[str]]] = {}
        self._fitting: dict[tuple[int, str], list[int]] = {}

    def link(self, tree: Tree, then: Node) -> Node:
        """The node from which the tree leads to `then`."""
        for item in reversed(tree):
            if isinstance(item, str):
                then = self._literal(item, then)
            elif isinstance(item, Mark):
                then = Node("", [then], Trace(mark=item))
            else:
                then = _fork(item, then)
        return then

    def ways(self, node: Node, letter: str) -> list[Node]:
        """What follows the node and may go on with that letter; or may end, where the letter is empty."""
        fork, built = node.fork, node.built
        if fork is None or built is None:
            return node.onward
        fitting = self._fitting.get((id(fork), letter))
        if fitting is None:
            wanted = {letter, _NOTHING, ANY} if letter.strip() else {letter, _NOTHING}
            fitting = [index for index, first in enumerate(self._beginnings_of(fork)) if first & wanted]
            self._fitting[id(fork), letter] = fitting
        for index in fitting:
            if index not in built:
                built[index] = self._option(fork, index, node.onward[0])
        return [built[index] for index in fitting]

    def _option(self, fork: Group | Slot, index: int, then: Node) -> Node:
        if isinstance(fork, Group):
            return self.link(fork.options[index], then)
        fillings = self._fillings.get(fork.kind, ())
        if index == len(fillings):
            return _free_slot(fork, then, ANY if self._is_free(fork) else STRANGE)
        filling = fillings[index]
        closed = Node("", [then], Trace(closes=fork.role, value=filling.value))
        return Node("", [self.link(filling.words, closed)], Trace(cost=filling.cost, opens=True))

    def _is_free(self, slot: Slot) -> bool:
        """Where nobody's name is known, any word passes for a plain `{name}`."""
        return slot.kind in FREE_SLOTS or (slot == Slot("name", "name") and not self._fillings.get("name"))

    def _literal(self, text: str, then: Node) -> Node:
        for run in reversed(_RUNS.findall(text)):
            ways = [_chain(form, then) for form in self._forms(run)]
            if _PAST_TENSE.fullmatch(run):
                # Its ending is often swallowed: "ice coffee", "Ben pick Mia's".
                ways += [Node("", [_chain(fold(run)[:-cut], then)], _SWALLOWED) for cut in (1, 2)]
            then = ways[0] if len(ways) == 1 else Node("", ways)
        return Node("", [then], Trace(written=text))

    def _forms(self, run: str) -> list[str]:
        folded = fold(run)
        return [folded, *self._spellings.get(folded, ())]

    def _beginnings_of(self, fork: Group | Slot) -> list[frozenset[str]]:
        """The letters that each option can begin with."""
        if id(fork) not in self._beginnings:
            if isinstance(fork, Group):
                beginnings = [self._first_letters(option) for option in fork.options]
            else:
                beginnings = [self._first_letters(way.words) for way in self._fillings.get(fork.kind, ())]
                beginnings += [frozenset(ANY)] if fork.kind in (*FREE_SLOTS, "name") else []
            self._beginnings[id(fork)] = beginnings
        return self._beginnings[id(fork)]

    def _first_letters(self, tree: Tree) -> frozenset[str]:
        letters: set[str] = set()
        for item in tree:
            if isinstance(item, Mark):
                continue
            if isinstance(item, str):
                first = self._first_letters_of_text(item)
            else:
                first = frozenset().union(*self._beginnings_of(item))
            letters |= first - {_NOTHING}
            if _NOTHING not in first:
                return frozenset(letters)
        return frozenset({*letters, _NOTHING})

    def _first_letters_of_text(self, text: str) -> frozenset[str]:
        """A space may have been taken already, so the letter after one counts too."""
        letters = {fold(text)[:1]} - {_NOTHING}
        first_word = next((run for run in text.split() if fold(run).strip()), None)
        if first_word is None:
            return frozenset({*letters, _NOTHING})
        return frozenset({*letters, *(form.strip()[0] for form in self._forms(first_word))})


def _fork(item: Group | Slot, then: Node) -> Node:
    fork = Node("", [then], fork=item, built={})
    if isinstance(item, Group) and item.repeats:
        fork.onward = [Node("", [then, Node(SPACE, [fork], Trace(written=SPACE))])]
    return fork


def _chain(letters: str, then: Node) -> Node:
    for letter in reversed(letters):
        then = Node(letter, [then])
    return then


def _free_slot(slot: Slot, then: Node, kind: str) -> Node:
    letter = Node(kind, [])
    letter.onward += [letter, Node("", [then], Trace(closes=slot.role))]
    if slot.kind == "text":
        letter.onward.append(Node(SPACE, [letter]))
    return Node("", [letter], Trace(opens=True))
