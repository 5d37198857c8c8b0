"""Scripts and style sheets travel small, and mean the same."""

import gzip
import re
from pathlib import Path
from unittest.mock import Mock

import web_remote
from web_remote.app import create_app

STATIC = Path(web_remote.__file__).parent / "static"


def test_no_template_literal_inside_another_holds_what_the_minifier_would_take_for_code():
    scripts = list(STATIC.rglob("*.js"))
    assert len(scripts) > 30
    at_risk = re.compile(rb"""\$\{[^}`]*`[^`]*[ /'"]""")
    assert [path.name for path in scripts if at_risk.search(path.read_bytes())] == []


def test_a_script_is_sent_bare_and_compressed_and_only_when_it_has_changed():
    client = create_app(Mock(), Mock()).test_client()
    with client.get("/static/js/page/dom.js", headers={"Accept-Encoding": "gzip"}) as reply:
        sent = gzip.decompress(reply.data)
    assert b"\n//" in (STATIC / "js/page/dom.js").read_bytes()
    assert b"export function patch" in sent and b"\n//" not in sent and b"\n " not in sent
    again = {"Accept-Encoding": "gzip", "If-None-Match": reply.headers["ETag"]}
    with client.get("/static/js/page/dom.js", headers=again) as reply:
        assert reply.status_code == 304
