"""Making replies small, for a dozen phones that all load the page from a Pi's Wi-Fi at once."""

import gzip
import re

from flask import Response

_SMALLEST_WORTH_IT = 500
#: Indentation, and a comment that has its line to itself. Both are safe to drop while no string spans
#: lines, which a test sees to. Each line keeps its number, so a browser's errors still point at the source.
_FOR_READERS = re.compile(rb"^ *(?://.*|/\*(?:(?!\*/).)*\*/$)?", re.MULTILINE)


def compress(response: Response, *, is_source: bool) -> None:
    """`is_source` is for our own scripts and style sheets, whose comments should cost a player nothing."""
    if not _is_whole_text(response):
        return
    response.direct_passthrough = False
    body = response.get_data()
    if len(body) <= _SMALLEST_WORTH_IT:
        return
    if is_source:
        body = without_layout(body)
    response.set_data(gzip.compress(body, 6, mtime=0))
    response.headers["Content-Encoding"] = "gzip"
    response.vary.add("Accept-Encoding")


def without_layout(source: bytes) -> bytes:
    return _FOR_READERS.sub(b"", source)


def _is_whole_text(response: Response) -> bool:
    """A reply of unknown length is a stream or an export, which must not be gathered in memory."""
    if response.content_length is None or response.status_code in (206, 304):
        return False
    kind = response.mimetype or ""
    return kind.startswith("text/") or kind.endswith(("json", "xml", "script"))
