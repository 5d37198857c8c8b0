"""Guessers, crowds, and connections that are slow, dead or not HTTP at all."""

import json
import signal
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.running import Running, wait_for
from web_remote import guards, limits
from web_remote.server import streams


@pytest.fixture
def table(tmp_path):
    with Running(tmp_path) as table:
        ana, *_ = table.seat("Ana", "Ben", "Mia")
        ana.act("start", storyteller=ana.seat)
        yield table


def connect(table, sent=b""):
    connection = socket.create_connection(("127.0.0.1", table.port), timeout=30)
    connection.sendall(sent)
    return connection


def status_from(address, table, path):
    with closing(HTTPConnection("127.0.0.1", table.port, source_address=(address, 0))) as connection:
        connection.request("GET", path)
        return connection.getresponse().status


def test_guessing_the_code_is_throttled_and_seated_players_play_on(table):
    statuses = [status_from("127.0.0.1", table, f"/api/view?code=X{n}") for n in range(30)]
    assert statuses[: guards.GUESSES_A_MINUTE] == [403] * guards.GUESSES_A_MINUTE and statuses.count(429) > 10
    assert table.phones[0].act("clue", text="still here")["clue"] == "still here"
    assert status_from("127.0.0.2", table, "/api/view?code=TEST") == 200


def test_guessing_from_many_addresses_is_throttled_too(table):
    statuses = [status_from(f"127.0.1.{n}", table, "/join/NOPE") for n in range(1, 120)]
    assert statuses.count(429) > 20
    assert table.play_round()["round"] == 2


def test_a_phone_that_floods_is_slowed_and_the_others_are_not(table):
    ana, ben, _ = table.phones
    wait_for(lambda: any(table.request("/api/view", token=ben.token)[0] == 429 for _ in range(500)), 120)
    assert ana.act("clue", text="calm")["clue"] == "calm"


def test_slow_and_silent_connections_leave_room_for_ballots(table):
    openings = (b"", b"GET /api/vi", b"POST /api/act HTTP/1.1\r\nHost: t\r\nContent-Length: 90\r\n\r\n{")
    with ExitStack() as held:
        crowd = [
            held.enter_context(connect(table, openings[n % 3])) for n in range(limits.MOST_CONNECTIONS + 50)
        ]
        for _ in range(40):
            held.enter_context(table.stream())
        assert table.play_round()["round"] == 2
        assert is_closed(crowd[0])


def is_closed(connection):
    try:
        return connection.recv(1) == b""
    except ConnectionResetError:
        return True


def test_a_seats_oldest_stream_gives_way_to_its_newest(table):
    ana = table.phones[0]
    with ExitStack() as held:
        tabs = []
        for _ in range(streams.STREAMS_FOR_A_SEAT + 1):
            tabs.append(held.enter_context(table.stream(ana.token)))
            tabs[-1].next()
        assert tabs[0].next() is None
        ana.act("clue", text="the moon")
        assert [tab.next()["clue"] for tab in tabs[1:]] == ["the moon"] * streams.STREAMS_FOR_A_SEAT


def test_a_comment_follows_each_view_soon_for_a_browser_that_holds_the_last_chunk_back(table):
    with connect(table, b"GET /api/events?code=TEST HTTP/1.1\r\nHost: t\r\n\r\n") as stream:
        # Shorter than the heartbeat.
        stream.settimeout(4)
        with stream.makefile("rb") as lines:
            events = (line[:1] for line in lines if line.startswith((b"data:", b":")))
            assert next(events) == b"d" and b":" in events


def test_what_is_not_http_is_refused_and_never_logged(table):
    token = table.phones[0].token.encode()
    for sent, status in (
        (b"\x16\x03\x01 %s\r\n\r\n" % token, b"400"),
        (b"GET /api/view HTTP/1.1\r\nAuthorization Bearer %s\r\n\r\n" % token, b"400"),
        (b"POST /api/act HTTP/1.1\r\nContent-Length: -1\r\n\r\n", b"400"),
        (b"POST /api/act HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nCookie: %s\r\n\r\n" % (token * 400), b"413"),
    ):
        with connect(table, sent) as connection, connection.makefile("rb") as reply:
            head, _, body = reply.read().partition(b"\r\n\r\n")
        assert head.split()[1] == status and json.loads(body)["message"] and token not in body
    table.stop()
    assert token.decode() not in table.output


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_streams_open(table, how):
    with table.stream(table.phones[0].token) as stream, connect(table, b"GET /"):
        stream.next()
        assert table.stop(how) == 0
        assert stream.next() is None
    assert sorted(path.name for path in table.data_dir.glob("games.sqlite3*")) == ["games.sqlite3"]
