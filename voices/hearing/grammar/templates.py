"""Reads a phrase template into a tree.

(this|that)  [perhaps]  (once or more)+  (any number of times)*
{name} {number} {word} {text}    slots; `{name:voter}` reports its value under that role
{verb=found}                     takes no words, and reports that role and value
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import inf

FREE_SLOTS = ("word", "text")
SLOTS = ("name", "number", *FREE_SLOTS)
MOST_NESTING = 50

_PIECE = re.compile(r"\{[^{}]*\}|[)\]][+*]?|[(\[|{}]|[^(){}\[\]|]+")
_CLOSER = {"(": ")", "[": "]"}


class TemplateError(ValueError):
    """The template is not well formed."""


@dataclass(frozen=True)
class Slot:
    kind: str
    role: str


@dataclass(frozen=True)
class Mark:
    role: str
    value: str


@dataclass(frozen=True, eq=False)
class Group:
    """One of the options. An empty option makes the group optional. `group` makes equal ones one object."""

    options: tuple["Tree", ...]
    repeats: bool = False


Tree = tuple[str | Slot | Mark | Group, ...]


group = lru_cache(maxsize=16_384)(Group)


@lru_cache(maxsize=4096)
def parse(template: str) -> Tree:
    pieces = iter(_PIECE.findall(template))
    options, _ = _options(pieces, closer="", depth=0)
    if len(options) == 1:
        return options[0]
    return (group(options),)


def literal_runs(tree: Tree) -> Iterator[str]:
    """Each stretch of plain words."""
    for item in tree:
        if isinstance(item, str):
            yield item
        elif isinstance(item, Group):
            for option in item.options:
                yield from literal_runs(option)


@lru_cache(maxsize=4096)
def most_words(tree: Tree) -> float:
    """In its longest sentence, with a slot as one word."""
    total = 0.0
    for item in tree:
        if isinstance(item, str):
            total += len(item.split())
        elif isinstance(item, Slot):
            total += 1
        elif isinstance(item, Group):
            total += inf if item.repeats else max(map(most_words, item.options))
    return total


def every_sentence(tree: Tree) -> Iterator[str]:
    """For a template of plain words. What is optional is first left out."""
    choices = (
        [item] if isinstance(item, str) else _every_option(item)
        for item in tree
        if isinstance(item, str | Group)
    )
    return map("".join, product(*choices))


def _every_option(group: Group) -> list[str]:
    return [sentence for option in sorted(group.options, key=bool) for sentence in every_sentence(option)]


def plainest(tree: Tree) -> str:
    """The sentence that takes each first option and leaves out all that it may. Slots stand as `{kind}`."""
    pieces = []
    for item in tree:
        if isinstance(item, str):
            pieces.append(item)
        elif isinstance(item, Slot):
            pieces.append(f"{{{item.kind}}}")
        elif isinstance(item, Group) and () not in item.options:
            pieces.append(plainest(item.options[0]))
    return "".join(pieces)


def _options(pieces: Iterator[str], closer: str, depth: int) -> tuple[tuple[Tree, ...], str]:
    """The options up to the closing bracket, and the sign that follows it."""
    if depth > MOST_NESTING:
        raise TemplateError(f"its brackets are nested more than {MOST_NESTING} deep")
    options: list[Tree] = [()]
    for piece in pieces:
        if piece[0] == closer:
            return tuple(options), piece[1:]
        if piece == "|":
            options.append(())
        elif piece in _CLOSER:
            options[-1] += (_group(pieces, piece, depth),)
        elif piece[0] in ")]}" or piece == "{":
            raise TemplateError(f"its {piece[0]} has no partner")
        elif piece[0] == "{":
            options[-1] += (_slot_or_mark(piece[1:-1]),)
        else:
            options[-1] += (piece,)
    if closer:
        raise TemplateError(f"a {closer} is missing")
    return tuple(options), ""


def _group(pieces: Iterator[str], opener: str, depth: int) -> Group:
    options, sign = _options(pieces, _CLOSER[opener], depth + 1)
    if opener == "[" or sign == "*":
        options += ((),)
    return group(options, bool(sign))


def _slot_or_mark(inside: str) -> Slot | Mark:
    role, equals, value = inside.partition("=")
    if equals:
        return Mark(role, value)
    kind, _, role = inside.partition(":")
    if kind not in SLOTS:
        raise TemplateError(f"there is no slot called {{{kind}}}")
    return Slot(kind, role or kind)
