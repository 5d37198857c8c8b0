"""Filling a language's templates. The pages and the narrator both do it here.

An entry is a template with `{names}` in it, or a table of plural forms of one.
"""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from babel import Locale
from babel.lists import format_list

#: Games that were stored with these in a name or a clue would have the rest of the line turned round.
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = ("R", "AL", "AN")


class _Listed(str):
    """Names that are each isolated. Isolating the list too would lay it out from the right."""


class Wording(dict[str, Any]):
    """A language's words as the web side is handed them, which fill themselves: `t("round", number=3)`."""

    def __call__(self, key: str, /, **values: Any) -> Any:
        """A list or a section comes back as it is."""
        entry = look_up(self, key)
        is_plural = isinstance(entry, dict) and "other" in entry
        if not (is_plural or isinstance(entry, str)):
            return entry
        texts = {name: _shown(value) for name, value in values.items()}
        return fill(entry, texts, values.get("count"), self["locale"])

    def list(self, items: Iterable[object]) -> str:
        return _Listed(listed([_shown(item) for item in items], self["locale"]))

    def date(self, iso: str) -> str:
        from babel.dates import format_date  # Slow to load, and only the history needs it.

        return format_date(datetime.datetime.fromisoformat(iso), "long", locale=_parsed(self["locale"]))

    @staticmethod
    def plain(text: str) -> str:
        return _OVERRIDES.sub("", text)


def look_up(words: Mapping[str, Any], key: str) -> Any:
    """`key` is a path, such as `reveal.card`."""
    found: Any = words
    for part in key.split("."):
        found = found[part]
    return found


def fill(entry: str | Mapping[str, str], texts: Mapping[str, str], count: int | None, locale: str) -> str:
    """Players' text is only ever among the `texts`, so it is never read as a template."""
    if not isinstance(entry, str):
        if count is None:
            raise KeyError("count")
        entry = entry.get(_parsed(locale).plural_form(count), entry["other"])
    return entry.format_map(texts)


def listed(texts: Sequence[str], locale: str) -> str:
    return format_list(texts, locale=_parsed(locale))


def isolated(text: str) -> str:
    """Keeps a right-to-left name from reordering the sentence around it."""
    text = Wording.plain(text)
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in text):
        return f"\u2068{text}\u2069"
    return text


def _shown(value: object) -> str:
    if isinstance(value, _Listed):
        return value
    return isolated(str(value))


@cache
def _parsed(locale: str) -> Locale:
    return Locale.parse(locale.replace("-", "_"))
