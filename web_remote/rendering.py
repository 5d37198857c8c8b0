"""Templates filled with one language's words. Needs no running app."""

import base64
import datetime
import hashlib
import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from web_remote.protocol import Json

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
#: Games that were stored with these in a name or a clue would have the rest of the line turned round.
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


class _Listed(str):
    """Names that are each isolated. Isolating the list too would lay it out from the right."""


class Wording:
    """A language's words, with its plurals, lists and dates. Babel is slow to load, so it loads late."""

    def __init__(self, words: Json) -> None:
        self._words = words
        self._locale = words["locale"].replace("-", "_")

    def __call__(self, key: str, /, **values: Any) -> Any:
        found: Any = self._words
        for part in key.split("."):
            found = found[part]
        if isinstance(found, dict) and "other" in found:
            from babel import Locale

            found = found.get(Locale.parse(self._locale).plural_form(values["count"]), found["other"])
        if not isinstance(found, str):
            return found
        return re.sub(r"\{(\w+)\}", lambda match: _isolated(values[match[1]]), found)

    def list(self, items: Iterable[object]) -> str:
        from babel.lists import format_list

        return _Listed(format_list([_isolated(item) for item in items], locale=self._locale))

    def date(self, iso: str) -> str:
        from babel.dates import format_date

        return format_date(datetime.datetime.fromisoformat(iso), "long", locale=self._locale)


def render(template: str, words: Json, language: str, /, **context: object) -> str:
    page = _environment().get_template(template)
    return page.render(t=Wording(words), words=words, language=language, **context)


def standalone_policy(html: str) -> str:
    """A Content-Security-Policy for a page that carries its own style sheet."""
    sheet = html.partition("<style>")[2].partition("</style>")[0]
    digest = base64.b64encode(hashlib.sha256(sheet.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self'; style-src 'sha256-{digest}'; img-src 'self' data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


def _plain(text: str) -> str:
    return _OVERRIDES.sub("", text)


def _isolated(value: object) -> str:
    """Keeps a right-to-left name from reordering the sentence around it."""
    if isinstance(value, _Listed):
        return value
    text = _plain(str(value))
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def _style_sheet(name: str) -> Markup:
    return Markup((files("web_remote") / "static" / "css" / name).read_text(encoding="utf-8"))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("web_remote"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["plain"] = _plain
    environment.globals["style_sheet"] = _style_sheet
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment
