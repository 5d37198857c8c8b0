"""The server's limits for each route, around a small app that shows what reaches it."""

import json
import mimetypes
import socket
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection
from unittest.mock import Mock

import pytest
from flask import Response, request

from companion.pictures.messages import MOST_BYTES
from tests.running import wait_for
from web_remote import limits
from web_remote.app import create_app
from web_remote.server.running import Server

PHOTO = "/api/pictures/photo"


class Site:
    """The real app's limits and refusals, with every request then answered by `reply`."""

    def __init__(self):
        companion = Mock()
        companion.languages.return_value = {"en": "English"}
        companion.seat_of = lambda token: token or None
        companion.explain = lambda refused, _: f"limit {refused.details.get('limit')}"
        self.reply = lambda: {"size": len(request.get_data())}
        app = create_app(companion, Mock())
        app.before_request(lambda: None if request.endpoint == "static" else self.reply())
        listener = socket.create_server(("127.0.0.1", 0))
        self.address = listener.getsockname()
        self.server = Server(app, companion, listener)

    def ask(self, path, body=None, headers=None, seat="ana"):
        headers = {"Authorization": f"Bearer {seat}"} | (headers or {})
        with closing(HTTPConnection(*self.address, timeout=30)) as client:
            client.request("GET" if body is None else "POST", path, body, headers)
            response = client.getresponse()
            return response.status, response.read(), response.headers

    def post(self, path, body, seat="ana"):
        status, answer, _ = self.ask(path, body, seat=seat)
        return status, json.loads(answer)

    def begin(self, path, length, sent=b"", seat="ana"):
        client = socket.create_connection(self.address, timeout=30)
        head = f"POST {path} HTTP/1.1\r\nHost: t\r\nConnection: close\r\nContent-Length: {length}\r\n"
        client.sendall(f"{head}Authorization: Bearer {seat}\r\n\r\n".encode() + sent)
        return client


@pytest.fixture
def site(caplog):
    site = Site()
    site.server.open()
    yield site
    site.server.stop()
    assert not caplog.get_records("call")


def rest_of(client):
    with client, client.makefile("rb") as reply:
        return reply.read()


@pytest.mark.parametrize(("path", "limit"), [(PHOTO, MOST_BYTES), ("/api/act", 16_384)])
@pytest.mark.parametrize("framed", [bytes, lambda size: iter([bytes(size)])], ids=["length", "chunks"])
def test_each_route_takes_a_body_up_to_its_own_limit(site, path, limit, framed):
    assert site.post(path, framed(limit)) == (200, {"size": limit})
    assert site.post(path, framed(limit + 1)) == (413, {"error": "too_large", "message": f"limit {limit}"})


def test_a_body_that_is_too_large_is_refused_before_it_is_sent(site):
    assert rest_of(site.begin(PHOTO, 10**12)).startswith(b"HTTP/1.1 413")


def test_slow_and_cut_off_uploads_hold_no_worker_and_never_reach_the_app(site):
    sizes = []
    site.reply = lambda: sizes.append(len(request.get_data())) or {}
    with ExitStack() as held:
        for _ in range(40):
            held.enter_context(site.begin(PHOTO, 1000, b"half"))
        assert site.post("/api/act", b"1")[0] == site.post(PHOTO, b"22")[0] == 200
    assert site.post(PHOTO, b"333")[0] == 200
    assert sizes == [1, 2, 3]


def test_a_strangers_upload_is_refused_before_it_is_sent(site):
    assert rest_of(site.begin(PHOTO, 1000, seat="")).startswith(b"HTTP/1.1 401")


@pytest.mark.parametrize("stalled", [["ben"], ["mia", "leo"]], ids=["its own", "two others'"])
def test_a_stalled_upload_gives_way_to_a_photo(site, monkeypatch, stalled):
    monkeypatch.setattr(limits, "MOST_UPLOADED_BYTES", 1000)
    with ExitStack() as held:
        uploads = [held.enter_context(site.begin(PHOTO, 500, bytes(490), seat)) for seat in stalled]
        site.post("/api/act", b"")
        assert site.post(PHOTO, bytes(100), "ben") == (200, {"size": 100})
        assert b"too_many_uploads" in rest_of(uploads[0])
    assert site.post(PHOTO, bytes(500), stalled[0])[0] == 200


def test_photos_that_wait_for_work_take_at_most_half_the_memory_for_one_client(site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UPLOADED_BYTES", 1000)
    working, release = threading.Event(), threading.Event()
    site.reply = lambda: {"released": request.content_length == 499 and (working.set() or release.wait(60))}
    first = site.begin(PHOTO, 499, bytes(499))
    try:
        assert working.wait(30)
        second = site.begin(PHOTO, 500, bytes(500))
        assert site.post(PHOTO, bytes(500), "ben")[0] == 200
    finally:
        release.set()
    assert rest_of(first).startswith(b"HTTP/1.1 200") and b"too_many_uploads" in rest_of(second)


def test_an_upload_outlasts_the_usual_deadline_but_not_its_own(site, monkeypatch):
    monkeypatch.setattr(limits, "DEADLINE_SECONDS", 1)
    upload = site.begin(PHOTO, 2, b"1")
    assert rest_of(site.begin("/api/act", 2, b"1")) == b""
    upload.sendall(b"2")
    assert rest_of(upload).startswith(b"HTTP/1.1 200")
    monkeypatch.setattr(limits, "PHOTO", replace(limits.PHOTO, upload_seconds=0.1))
    assert rest_of(site.begin(PHOTO, 2, b"1")) == b""


@pytest.mark.parametrize("slow", ["/api/history", "/export/TEST/games.csv", "/api/pictures/crop", PHOTO, "/"])
def test_slow_work_never_takes_a_ballots_worker(site, slow):
    release = threading.Event()
    site.reply = lambda: {"released": request.path == slow and release.wait(60)}
    waiting = [site.begin(slow, 0, seat=f"s{n}") for n in range(20)]
    try:
        assert site.post("/api/act", b"") == (200, {"released": False})
    finally:
        release.set()
    assert all(b'"released":true' in rest_of(client) for client in waiting)


def test_one_clients_crowd_of_requests_leaves_workers_for_the_others(site):
    release = threading.Event()
    site.reply = lambda: {"released": request.path == "/api/history" and release.wait(60)}
    waiting = [site.begin("/api/history", 0) for _ in range(20)]
    try:
        assert site.post("/api/regulars", b"", "ben") == (200, {"released": False})
    finally:
        release.set()
    assert all(b'"released":true' in rest_of(client) for client in waiting)


def test_unread_exports_hold_no_worker_and_the_oldest_gives_way(site):
    site.reply = lambda: Response(bytes(50_000) for _ in range(100)) if "export" in request.path else {}
    with ExitStack() as held:
        exports = []
        for _ in range(limits.MOST_DOWNLOADS + 1):
            exports.append(held.enter_context(site.begin("/export/TEST/games.csv", 0)))
            assert exports[-1].recv(12) == b"HTTP/1.1 200"
        assert site.post("/api/regulars", b"") == (200, {})
        assert len(rest_of(exports[0])) < 5_000_000 < len(rest_of(exports[1]))


def test_a_download_lasts_as_long_as_it_moves(site, monkeypatch):
    monkeypatch.setattr(limits, "STALLED_SECONDS", 1)
    monkeypatch.setattr(limits, "DEADLINE_SECONDS", 1)
    site.reply = lambda: Response(bytes(6_000_000))
    stalled, taken = site.begin("/keepsake/TEST/1", 0), 0
    with site.begin("/keepsake/TEST/1", 0) as slow:
        while piece := slow.recv(60_000):
            taken += len(piece)
            time.sleep(0.02)
    assert len(rest_of(stalled)) < 6_000_000 < taken


def test_a_flood_of_pages_is_refused_and_its_address_plays_on(site):
    site.reply = lambda: {}
    wait_for(lambda: any(site.ask("/nowhere", seat="")[0] == 429 for _ in range(200)))
    assert site.post("/api/act", b"", "")[0] == site.ask("/static/js/page/dom.js", seat="")[0] == 200


def test_a_reply_of_unknown_length_is_made_only_as_it_is_read(site):
    made, ended = [], threading.Event()

    def pieces():
        try:
            for number in range(10_000):
                made.append(number)
                yield bytes(100_000)
        finally:
            ended.set()

    site.reply = lambda: Response(pieces(), mimetype="text/csv")
    with closing(HTTPConnection(*site.address, timeout=30)) as client:
        client.request("GET", "/export/TEST/games.csv", headers={"Accept-Encoding": "gzip"})
        with client.getresponse() as response:
            assert response.read(1_000_000) == bytes(1_000_000)
    assert ended.wait(30) and len(made) < 1000


def test_a_script_that_closes_its_half_still_gets_its_answer(site):
    client = site.begin("/api/act", 2, b"{}")
    client.shutdown(socket.SHUT_WR)
    assert rest_of(client).endswith(b'{"size":2}\n')


@pytest.mark.parametrize(("framing", "replies"), [("keep-alive", 2), ("close", 1)])
def test_what_is_sent_while_a_request_is_answered_waits_its_turn(site, framing, replies):
    working, release = threading.Event(), threading.Event()
    site.reply = lambda: {"released": working.set() or release.wait(60)}
    client = socket.create_connection(site.address, timeout=30)
    client.sendall(f"GET /api/view HTTP/1.1\r\nHost: t\r\nConnection: {framing}\r\n\r\n".encode())
    assert working.wait(30)
    client.sendall(b"GET /api/view HTTP/1.1\r\nHost: t\r\nConnection: close\r\n\r\n")
    site.ask("/static/js/page/dom.js")
    release.set()
    assert rest_of(client).count(b'{"released":true}') == replies


def test_a_broken_chunk_is_refused(site):
    client = socket.create_connection(site.address, timeout=30)
    client.sendall(b"POST /api/act HTTP/1.1\r\nHost: t\r\nTransfer-Encoding: chunked\r\n\r\nxyz\r\n")
    assert rest_of(client).startswith(b"HTTP/1.1 400")


def test_a_head_past_the_limit_is_refused_with_the_limit(site):
    status, answer, _ = site.ask("/api/view", headers={"Cookie": "x" * 17_000})
    assert (status, json.loads(answer)["message"]) == (413, "limit 16384")


def test_no_header_can_claim_another_address(site):
    site.reply = lambda: request.remote_addr
    assert site.ask("/", headers={"X-Forwarded-For": "127.0.0.9"})[1] == b"127.0.0.1"


@pytest.mark.parametrize(
    ("file", "kind"), [("js/page/dom.js", "text/javascript"), ("css/base.css", "text/css")]
)
def test_scripts_and_styles_keep_their_type_whatever_the_registry_says(site, monkeypatch, file, kind):
    mimetypes.init()
    for suffix in (".js", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type(file)[0] == "text/plain"
    status, _, headers = site.ask(f"/static/{file}")
    assert (status, headers["Content-Type"]) == (200, f"{kind}; charset=utf-8")
    status, _, headers = site.ask(f"/static/{file}", headers={"If-None-Match": headers["ETag"]})
    assert (status, headers["Content-Type"]) == (304, None)
