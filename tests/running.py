"""The real program in a process of its own, and a small client for its API.

with Running(tmp_path) as table:
    ana, ben, mia = table.seat("Ana", "Ben", "Mia")
    ana.act("start", storyteller=ana.seat)
    table.play_round()
"""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from tests.needs import need

SILENT = ("--mic", "none", "--speaker", "none")
COMMAND = (sys.executable, "-m", "companion")


class Refused(AssertionError):
    def __init__(self, status, body):
        super().__init__(f"{status} {body}")
        self.status, self.error, self.message, self.body = status, body["error"], body["message"], body


def wait_for(find, seconds=30, what="it"):
    """The first true result of `find`. The limit is only there to end a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, f"never saw {what() if callable(what) else what}"
        time.sleep(0.02)
    return found


def game_of(view):
    """The part of a view that is stored."""
    return {key: value for key, value in view.items() if key not in ("version", "caption", "status")}


class Running:
    """`options` go to `play`. With `sound`, the microphone and the speaker are left on."""

    def __init__(self, folder, *options, sound=False, env=None, code="TEST", prefix=()):
        self.folder, self.code, self.port = Path(folder), code, 0
        self.data_dir = self.folder / "data"
        self.phones = []
        self.process = None
        self._command = [*prefix, *COMMAND, "play", "--host", "127.0.0.1", "--code", code]
        self._command += ["--data-dir", str(self.data_dir), *(() if sound else SILENT), *options]
        self._env = os.environ | {"XDG_CONFIG_HOME": str(self.folder / "config")} | (env or {})
        self._log = self.folder / "output.txt"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.output and 'File "' not in self.output, self.output

    @property
    def output(self):
        return self._log.read_text()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def launch(self, *options):
        """As `start`, without waiting for it."""
        need("the time to start the whole program")
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port), *options],
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def start(self, *options):
        """Start, or start again on the same port and data."""
        self.launch(*options)
        try:
            wait_for(self._answers, 300, lambda: f"the program start: {self.output}")
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def request(self, path, body=None, token=None, headers=None, method=None):
        """The status and the body, which is decoded if it is JSON. A `body` in bytes is sent as it is."""
        sent = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
            connection.request(
                method or ("GET" if body is None else "POST"), path, data, sent | (headers or {})
            )
            response = connection.getresponse()
            raw = response.read()
            is_json = response.getheader("Content-Type", "").startswith("application/json")
            return response.status, json.loads(raw) if is_json and raw else raw

    def call(self, path, body=None, token=None):
        status, answer = self.request(path, body, token)
        if status >= 400:
            raise Refused(status, answer)
        return answer

    def view(self):
        return self.call(f"/api/view?code={self.code}")

    def act(self, action, **fields):
        """Act with the table code alone."""
        return self.call(
            f"/api/act?code={self.code}", {"action": action, "step": self.view()["step"], **fields}
        )

    def until(self, holds, seconds=30):
        """The first public view of which `holds` is true."""
        return wait_for(
            lambda: view if holds(view := self.view()) else None,
            seconds,
            lambda: f"that view. The last was {self.view()}\n{self.output[-3000:]}",
        )

    def join(self, name, **fields):
        self.phones.append(
            Phone(self, name, **self.call("/api/join", {"code": self.code, "name": name, **fields}))
        )
        return self.phones[-1]

    def adopt(self, name, token):
        """A seat that a browser has taken."""
        self.phones.append(Phone(self, name, token, self.call("/api/view", token=token)["you"]["seat"]))
        return self.phones[-1]

    def seat(self, *names):
        return [self.join(name) for name in names]

    def stream(self, token=None):
        return Stream(self.port, token, self.code)

    def play_round(self, finders=1, clue="a long way home"):
        """One standard round from the phones. The first `finders` after the storyteller find the card."""
        view = self.view()
        playing = {player["seat"] for player in view["players"] if player["playing"]}
        phones = [phone for phone in self.phones if phone.seat in playing]
        first = next(i for i, phone in enumerate(phones) if phone.seat == view["storyteller"])
        teller, *voters = phones[first:] + phones[:first]
        if view["clue"] is None:
            teller.act("clue", text=clue)
        teller.act("ballot", cards=[1], votes=[])
        each = view["rules"]["decoys"]
        for index, voter in enumerate(voters):
            cards = [2 + index * each + extra for extra in range(each)]
            vote = 1 if index < finders else 2 if index else 2 + each
            view = voter.act("ballot", cards=cards, votes=[vote])
        return view

    def _answers(self):
        assert self.process.poll() is None, f"the program stopped: {self.output}"
        if not self.port and (
            found := re.search(r"(?:http://127\.0\.0\.1:|Serving on port )(\d+)\D", self.output)
        ):
            self.port = int(found[1])
        try:
            return self.port and self.request(f"/api/view?code={self.code}")[0] == 200
        except OSError:
            return False


class Phone:
    def __init__(self, table, name, token, seat):
        self.table, self.name, self.token, self.seat = table, name, token, seat

    def view(self):
        return self.table.call("/api/view", token=self.token)

    def act(self, action, **fields):
        """`step` and `seq` are filled in unless they are given."""
        view = self.view()
        request = {"action": action, "step": view["step"], "seq": (view["you"]["seq"] or 0) + 1}
        return self.table.call("/api/act", request | fields, self.token)


class Stream:
    """Server-sent events, one view at a time. `next` gives `None` once the server has ended the stream."""

    def __init__(self, port, token, code):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        asker = f" HTTP/1.1\r\nAuthorization: Bearer {token}" if token else f"?code={code} HTTP/1.1"
        self.socket.sendall(f"GET /api/events{asker}\r\nHost: table\r\n\r\n".encode())
        self._lines = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def next(self):
        try:
            return next((json.loads(line[5:]) for line in self._lines if line.startswith(b"data:")), None)
        except ConnectionResetError:
            return None

    def close(self):
        self._lines.close()
        self.socket.close()
