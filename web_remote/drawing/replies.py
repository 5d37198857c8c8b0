"""What all pages share: the reader's language, and the kinds of reply."""

from flask import Response, request

from web_remote.drawing import rendering
from web_remote.protocol import Companion


def table_language(companion: Companion) -> str:
    return next(iter(companion.languages()))


def reader_language(companion: Companion) -> str:
    """The one in the address, or else the browser's best, or else the table's."""
    known = companion.languages()
    for wish in (request.args.get("lang", ""), *request.accept_languages.values()):
        language = wish.lower().partition("-")[0]
        if language in known:
            return language
    return table_language(companion)


def page(companion: Companion, template: str, status: int = 200, /, **context: object) -> Response:
    language = reader_language(companion)
    html = rendering.render(template, companion.words(language), language, **context)
    return Response(html, status)


def standalone(html: str, status: int = 200) -> Response:
    """A page that carries its own style sheet."""
    return Response(html, status, {"Content-Security-Policy": rendering.standalone_policy(html)})


def download(response: Response, name: str) -> Response:
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
