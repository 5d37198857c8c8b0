"""The HTML templates, rendered in one language. Needs no running app."""

import base64
import hashlib
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from web_remote.words import Words


def render(template: str, words: Words, language: str, /, **context: object) -> str:
    page = _environment(words.plain).get_template(template)
    return page.render(t=words, words=words, language=language, **context)


def standalone_policy(html: str) -> str:
    """A Content-Security-Policy for a page that carries its own style sheet."""
    sheet = html.partition("<style>")[2].partition("</style>")[0]
    digest = base64.b64encode(hashlib.sha256(sheet.encode()).digest()).decode()
    return (
        f"default-src 'none'; script-src 'self'; style-src 'sha256-{digest}'; img-src 'self' data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


def _style_sheet(name: str) -> Markup:
    return Markup((files("web_remote") / "static" / "css" / name).read_text(encoding="utf-8"))


@cache
def _environment(plain: Callable[[str], str]) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("web_remote"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["plain"] = plain
    environment.globals["style_sheet"] = _style_sheet
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment
