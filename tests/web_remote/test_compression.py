"""Scripts and style sheets travel without their comments and indentation, and mean the same."""

import gzip
from pathlib import Path
from unittest.mock import Mock

import web_remote
from web_remote.app import create_app
from web_remote.compression import without_layout

STATIC = Path(web_remote.__file__).parent / "static"


def test_only_indentation_and_whole_lines_of_comment_go():
    source = b'// Why.\n  /** What. */\n  go("http://a  b"); // So.\n  /* a */ stay(); /* b */\n'
    assert without_layout(source) == b'\n\ngo("http://a  b"); // So.\n/* a */ stay(); /* b */\n'


def test_no_string_or_comment_in_a_script_or_style_sheet_spans_lines():
    files = [*STATIC.rglob("*.js"), *STATIC.rglob("*.css")]
    lines = [line for file in files for line in without_layout(file.read_bytes()).splitlines()]
    assert len(lines) > 1000
    assert [line for line in lines if line.count(b"`") % 2 or line.endswith(b"\\")] == []
    assert [line for line in lines if line.startswith(b"/*")] == []


def test_a_script_is_sent_bare_with_its_lines_in_place():
    source = (STATIC / "js/dom.js").read_bytes()
    with (
        create_app(Mock())
        .test_client()
        .get("/static/js/dom.js", headers={"Accept-Encoding": "gzip"}) as reply
    ):
        sent = gzip.decompress(reply.data)
    assert b"//" in source and b"\n//" not in sent and b"\n " not in sent
    assert sent.count(b"\n") == source.count(b"\n")
