"""Plain sentences for each request, and the words that fill them, for going by the meaning."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from companion.languages.catalogue import catalogue
from voices.hearing.grammar.templates import Group, Mark, Slot, Tree, parse
from voices.messages import Choice

#: Rules whose words are picked out of a sentence. In a sample each is a slot.
_TERMS = ("amount", "colour", "box", "place")
_SLOTS = {rule: f"{{word:{rule}}}" for rule in _TERMS} | {
    "people": "{name}",
    "anyone": "{name}",
    "newcomer": "{name}",
}
#: Their templates hold too many names and too few words to show a meaning.
_NOT_SAMPLED = ("report", "numbers", "spell")
_MOST_OF_A_TEMPLATE = 3
#: Marks that say how a template is read, and not what it means.
_NO_MEANING = ("join", "loose", "bare", "withdraw")


@cache
def of(language: str) -> tuple[Choice, ...]:
    """Each key is a request's, followed by any marks: "rule topic=hand". Other talk has none."""
    data = catalogue(language, "listening")
    found: dict[str, dict[str, None]] = {}
    for key, tree, turns in _sources(data):
        for turn in turns:
            words, marks = _sentence(tree, turn)
            found.setdefault(" ".join((key, *marks)), {})[words] = None
    return tuple(Choice(key, tuple(sentences)) for key, sentences in found.items())


@cache
def terms(language: str) -> tuple[Choice, ...]:
    """Each key is "role=value"."""
    data = catalogue(language, "listening")
    found: dict[str, list[str]] = {}
    templates = [f"<{rule}>" for rule in _TERMS]
    templates += [f"{template} {{{mark}}}" for mark, template in data["terms"].items()]
    for template in templates:
        tree = parse(_written_out(template, data["rules"]))
        for turn in range(_width(tree)):
            words, (mark,) = _sentence(tree, turn)
            found.setdefault(mark, []).append(words)
    # "One" is more often no number at all, so a language lists it under a role of its own.
    del found["amount=1"]
    for word in f"{data['names']['family']} {data['names']['parents']}".split():
        found[f"word={word.capitalize()}"] = [word]
    return tuple(Choice(mark, tuple(words)) for mark, words in found.items())


@cache
def words(language: str) -> frozenset[str]:
    """All that the samples are made of, which is a small dictionary of everyday words."""
    sentences = " ".join(sentence for choice in of(language) for sentence in choice.phrases)
    return frozenset(re.findall(r"\w+", sentences.casefold()))


def _sources(data: dict[str, Any]) -> Iterator[tuple[str, Tree, Iterable[int]]]:
    rules = data["rules"] | _SLOTS
    for key, lines in data["samples"].items():
        for line in lines:
            tree = parse(_written_out(line, rules))
            yield key.removeprefix("other_talk"), tree, range(_width(tree))
    for key, command in data["commands"].items():
        for template in () if key in _NOT_SAMPLED else command["say"]:
            tree = parse(_written_out(template, rules))
            width = _width(tree)
            yield key, tree, range(0, width, -(-width // _MOST_OF_A_TEMPLATE))


def _written_out(template: str, rules: dict[str, Any]) -> str:
    def body(use: re.Match[str]) -> str:
        rule = rules[use[1]]
        return f"({_written_out(rule if isinstance(rule, str) else '|'.join(rule), rules)})"

    return re.sub(r"<(\w+)>", body, template)


def _width(tree: Tree) -> int:
    """How many sentences it takes to use every option once."""
    return max((sum(map(_width, item.options)) for item in tree if isinstance(item, Group)), default=1)


def _sentence(tree: Tree, turn: int) -> tuple[str, tuple[str, ...]]:
    items = list(_items(tree, turn))
    words = "".join(_as_words(item) for item in items if not isinstance(item, Mark))
    marks = (
        f"{item.role}={item.value}"
        for item in items
        if isinstance(item, Mark) and item.role not in _NO_MEANING
    )
    return " ".join(words.split()), tuple(marks)


def _as_words(item: str | Slot) -> str:
    if isinstance(item, str):
        return item
    if item.kind == "number":
        return "{amount}"
    return f"{{{item.role if item.role in _TERMS else 'name'}}}"


def _items(tree: Tree, turn: int) -> Iterator[str | Slot | Mark]:
    for item in tree:
        if not isinstance(item, Group):
            yield item
            continue
        choices = [(option, inner) for option in item.options for inner in range(_width(option))]
        yield from _items(*choices[turn % len(choices)])
