"""The server's limits for each route, around a small app that shows what reaches it."""

import json
import mimetypes
import socket
import threading
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection
from unittest.mock import Mock

import pytest
from flask import Response, request

from companion.pictures.messages import MOST_BYTES
from tests.running import wait_for
from web_remote import connection, limits
from web_remote.app import create_app
from web_remote.server import Server

PHOTO = "/api/pictures/photo"


class Site:
    """The real app's limits and refusals, with every request then answered by `reply`."""

    def __init__(self):
        companion = Mock()
        companion.languages.return_value = {"en": "English"}
        companion.explain = lambda refused, _: f"limit {refused.details.get('limit')}"
        self.reply = lambda: {"size": len(request.get_data())}
        app = create_app(companion)
        app.before_request(lambda: None if request.endpoint == "static" else self.reply())
        listener = socket.create_server(("127.0.0.1", 0))
        self.address = listener.getsockname()
        self.server = Server(app, companion, listener)

    def ask(self, path, body=None, headers=None):
        with closing(HTTPConnection(*self.address, timeout=30)) as client:
            client.request("GET" if body is None else "POST", path, body, headers or {})
            response = client.getresponse()
            return response.status, response.read(), response.headers

    def post(self, path, body):
        status, answer, _ = self.ask(path, body)
        return status, json.loads(answer)

    def begin(self, path, length, sent=b""):
        client = socket.create_connection(self.address, timeout=30)
        head = f"POST {path} HTTP/1.1\r\nHost: t\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n"
        client.sendall(head.encode() + sent)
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


def test_uploads_share_one_cap_on_memory_and_give_it_back(site, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UPLOADED_BYTES", 1000)
    site.reply = lambda: {}
    with site.begin(PHOTO, 901, bytes(600)):
        site.post("/api/act", b"")
        wait_for(lambda: site.post(PHOTO, bytes(600))[1].get("error") == "too_many_uploads")
        assert site.post("/api/act", bytes(2000))[0] == 200
    wait_for(lambda: site.post(PHOTO, bytes(1000))[0] == 200)


def test_an_upload_outlasts_the_usual_deadline_but_not_its_own(site, monkeypatch):
    monkeypatch.setattr(connection, "DEADLINE_SECONDS", 1)
    upload = site.begin(PHOTO, 2, b"1")
    assert rest_of(site.begin("/api/act", 2, b"1")) == b""
    upload.sendall(b"2")
    assert rest_of(upload).startswith(b"HTTP/1.1 200")
    monkeypatch.setattr(limits, "PHOTO", replace(limits.PHOTO, upload_seconds=0.1))
    assert rest_of(site.begin(PHOTO, 2, b"1")) == b""


@pytest.mark.parametrize("slow", ["/api/history", "/export/TEST/games.csv", "/api/pictures/crop", PHOTO])
def test_slow_work_never_takes_a_ballots_worker(site, slow):
    release = threading.Event()
    site.reply = lambda: {"released": request.path == slow and release.wait(60)}
    waiting = [site.begin(slow, 0) for _ in range(20)]
    try:
        assert site.post("/api/act", b"") == (200, {"released": False})
    finally:
        release.set()
    assert all(b'"released":true' in rest_of(client) for client in waiting)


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


@pytest.mark.parametrize(("file", "kind"), [("js/dom.js", "text/javascript"), ("css/base.css", "text/css")])
def test_scripts_and_styles_keep_their_type_whatever_the_registry_says(site, monkeypatch, file, kind):
    mimetypes.init()
    for suffix in (".js", ".css"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    assert mimetypes.guess_type(file)[0] == "text/plain"
    status, _, headers = site.ask(f"/static/{file}")
    assert (status, headers["Content-Type"]) == (200, f"{kind}; charset=utf-8")
    status, _, headers = site.ask(f"/static/{file}", headers={"If-None-Match": headers["ETag"]})
    assert (status, headers["Content-Type"]) == (304, None)
