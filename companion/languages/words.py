"""Each language's words, and a `Phrase` as a sentence in one of them.

An entry is a template, a table of plural forms chosen by `count`, or a list of either to vary between.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from companion.languages import phrases, wording
from companion.languages.catalogue import catalogue


@dataclass(frozen=True)
class Name:
    """A name that may be said otherwise than it is written."""

    shown: str
    said: str = ""


@dataclass(frozen=True)
class Phrase:
    """`key` is a file and a path in it, such as `narration.reveal.card`."""

    key: str
    params: Mapping[str, "Value"] = field(default_factory=dict)
    variant: int = 0


@dataclass(frozen=True)
class Series:
    """Clauses with only commas between them."""

    items: tuple["Value", ...]


#: A tuple is read as a list ("Ana, Ben and Mia").
Value = str | int | Name | Phrase | Series | tuple["Value", ...]


def own_name(language: str) -> str:
    return str(catalogue(language, "narration")["language"])


@cache
def page_words(language: str, spoken: str | None = None, wake: str | None = None) -> wording.Wording:
    """What the pages show, with the wake phrase and an example of each command in the `spoken` language."""
    spoken = spoken or language
    return wording.Wording(
        catalogue(language, "pages"),
        locale=_locale(language).replace("_", "-"),
        wake=wake or phrases.default_wake(spoken),
        say=phrases.examples(spoken),
        report=phrases.examples(spoken)["report"],
    )


@cache
def in_edition(key: str, edition: str) -> str:
    """The narration's key for a line. An edition may have its own wording, under `own.<edition>`."""
    own = f"own.{edition}.{key}"
    try:
        wording.look_up(catalogue("en", "narration"), own)
    except KeyError:
        return f"narration.{key}"
    return f"narration.{own}"


def render(value: Value, language: str, *, aloud: bool = False) -> str:
    match value:
        case Name():
            text = value.shown
            if aloud and value.said:
                text = value.said
            return render(text, language, aloud=aloud)
        case str():
            return value if aloud else wording.isolated(value)
        case tuple():
            items = [render(item, language, aloud=aloud) for item in value]
            return wording.listed(items, _locale(language))
        case Series():
            return ", ".join(render(item, language, aloud=aloud) for item in value.items)
        case Phrase():
            texts = {name: render(item, language, aloud=aloud) for name, item in value.params.items()}
            return wording.fill(_entry(value, language), texts, _count(value), _locale(language))
    return str(value)


def sentences(words: Iterable[Phrase], language: str, *, aloud: bool = False) -> str:
    return " ".join(render(phrase, language, aloud=aloud) for phrase in words)


def _entry(phrase: Phrase, language: str) -> Any:
    file, _, path = phrase.key.partition(".")
    entry = wording.look_up(catalogue(language, file), path)
    if isinstance(entry, list):
        return entry[phrase.variant % len(entry)]
    return entry


def _count(phrase: Phrase) -> int | None:
    """What a plural goes by: `count`, or else how many `names` there are."""
    count = phrase.params.get("count", phrase.params.get("names"))
    if isinstance(count, tuple):
        return len(count)
    if str(count).lstrip("-").isdecimal():
        return int(str(count))
    return None


def _locale(language: str) -> str:
    return str(catalogue(language, "narration")["locale"])
