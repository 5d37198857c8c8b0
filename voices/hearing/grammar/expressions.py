"""Regular expressions over letters, walked by taking derivatives.

Equal expressions are one object, which remembers its derivatives. So a rule that a hundred templates use is
worked out once, and a graph costs what is searched of it, however many sentences it stands for.
"""

from collections.abc import Iterable
from weakref import WeakValueDictionary

SPACE = " "


class Expression:
    """A space fits a word's end, and also nothing where a word has just ended."""

    __slots__ = (
        "__weakref__",
        "_after",
        "_items",
        "_kind",
        "_text",
        "ends_between_words",
        "ends_here",
        "first",
    )

    def __init__(self, kind: str, items: tuple["Expression", ...], text: str) -> None:
        self._kind, self._items, self._text = kind, items, text
        self._after: dict[tuple[str, bool], Expression | None] = {}
        #: The letters that it may begin with.
        self.first: frozenset[str] = frozenset(text[:1])
        self.ends_here: bool = kind == "repeat" or (kind == "text" and not text)
        self.ends_between_words: bool = self.ends_here or text == SPACE
        if kind == "then":
            head, tail = items
            self.first = head.first | tail.first if head.ends_between_words else head.first
            self.ends_here = head.ends_here and tail.ends_here
            self.ends_between_words = head.ends_between_words and tail.ends_between_words
        elif items:
            self.first = frozenset().union(*(item.first for item in items))
            self.ends_here |= any(item.ends_here for item in items)
            self.ends_between_words |= any(item.ends_between_words for item in items)

    def after(self, letter: str, between_words: bool) -> "Expression | None":
        """What is left of it once the letter is taken."""
        if letter not in self.first:
            return None
        key = letter, between_words
        if key not in self._after:
            self._after[key] = self._derivative(letter, between_words)
        return self._after[key]

    def _derivative(self, letter: str, between_words: bool) -> "Expression | None":
        if self._kind == "text":
            return text(self._text[1:])
        if self._kind == "either":
            return either(item.after(letter, between_words) for item in self._items)
        if self._kind == "repeat":
            return then(self._items[0].after(letter, between_words), self)
        ways, rest = [], self
        while rest._kind == "then":
            head, rest = rest._items
            ways.append(then(head.after(letter, between_words), rest))
            if not (head.ends_between_words if between_words else head.ends_here):
                return either(ways)
        return either([*ways, rest.after(letter, between_words)])


_known: WeakValueDictionary[object, Expression] = WeakValueDictionary()


def _one(key: object, kind: str, items: tuple[Expression, ...] = (), letters: str = "") -> Expression:
    known = _known.get(key)
    if known is None:
        known = _known[key] = Expression(kind, items, letters)
    return known


def text(letters: str) -> Expression:
    """With no space, unless that is all of it."""
    return _one(letters, "text", letters=letters)


NOTHING = text("")


def then(head: Expression | None, tail: Expression | None) -> Expression | None:
    if head is None or tail is None:
        return None
    if NOTHING in (head, tail):
        return tail if head is NOTHING else head
    return _one((id(head), id(tail)), "then", (head, tail))


def either(ways: Iterable[Expression | None]) -> Expression | None:
    items = {item for way in ways if way for item in (way._items if way._kind == "either" else (way,))}
    if len(items) < 2:
        return next(iter(items), None)
    return _one(frozenset(map(id, items)), "either", tuple(items))


def repeat(item: Expression | None) -> Expression:
    """Any number of times."""
    return _one(id(item), "repeat", (item,)) if item else NOTHING


def in_turn(items: Iterable[Expression | None]) -> Expression | None:
    whole: Expression | None = NOTHING
    for item in reversed(list(items)):
        whole = then(item, whole)
    return whole
