"""Turning a key and its parameters into a sentence in one language.

An entry is a template, a table of plural forms chosen by `count`, or a list of either to vary between.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale
from babel.lists import format_list

from companion.languages import phrases

_FOLDER = Path(__file__).parent
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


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


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in _FOLDER.glob("*/narration.toml")))


@cache
def catalogue(language: str, file: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / language / f"{file}.toml").read_text(encoding="utf-8"))


def own_name(language: str) -> str:
    return str(catalogue(language, "narration")["language"])


@cache
def page_words(language: str, spoken: str | None = None) -> dict[str, Any]:
    """What the pages show, with the wake phrase and an example of each command in the `spoken` language."""
    spoken = spoken or language
    return catalogue(language, "pages") | {
        "locale": catalogue(language, "narration")["locale"].replace("_", "-"),
        "wake": phrases.default_wake(spoken),
        "say": phrases.examples(spoken),
        "report": phrases.examples(spoken)["report"],
    }


def render(value: Value, language: str, *, aloud: bool = False) -> str:
    """Players' text is only ever a parameter, so it is never read as a template."""
    match value:
        case Name():
            return (value.said or value.shown) if aloud else _isolated(value.shown)
        case str():
            return value if aloud else _isolated(value)
        case tuple():
            items = [render(item, language, aloud=aloud) for item in value]
            return _listed(items, language)
        case Series():
            return ", ".join(render(item, language, aloud=aloud) for item in value.items)
        case Phrase():
            params = {key: render(item, language, aloud=aloud) for key, item in value.params.items()}
            return _template(value, language).format_map(params)
    return str(value)


def sentences(words: Iterable[Phrase], language: str, *, aloud: bool = False) -> str:
    return " ".join(render(phrase, language, aloud=aloud) for phrase in words)


def _isolated(text: str) -> str:
    """Right-to-left text must not reorder the sentence around it."""
    text = _DIRECTION_MARKS.sub("", text)
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in text):
        return f"\u2068{text}\u2069"
    return text


def _listed(items: list[str], language: str) -> str:
    return format_list(items, locale=_locale(language)) if len(items) > 1 else "".join(items)


def _template(phrase: Phrase, language: str) -> str:
    entry = _entry(language, phrase.key)
    if isinstance(entry, list):
        entry = entry[phrase.variant % len(entry)]
    if isinstance(entry, dict):
        count = phrase.params.get("count", phrase.params.get("names"))
        form = _locale(language).plural_form(len(count) if isinstance(count, tuple) else int(str(count)))
        entry = entry.get(form, entry["other"])
    return str(entry)


def _entry(language: str, key: str) -> Any:
    file, *path = key.split(".")
    entry: Any = catalogue(language, file)
    for part in path:
        entry = entry[part]
    return entry


@cache
def _locale(language: str) -> Locale:
    return Locale.parse(catalogue(language, "narration")["locale"])
