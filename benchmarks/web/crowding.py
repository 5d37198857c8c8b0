"""What one greedy client costs the others. Each flood has a fixed size, and goes only to the program here."""

import socket
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from multiprocessing import Process

from benchmarks.web.programs import CODE, Program

READERS = 32
UPLOADS = 8
_PAGES_EACH = 300
_UPLOAD_BYTES = 24_000_000


@contextmanager
def flood_of_pages(program: Program) -> Iterator[None]:
    """From a process of its own, so that it does not slow whoever measures."""
    flood = Process(target=_flood, args=(program.port,))
    flood.start()
    try:
        yield
    finally:
        flood.terminate()
        flood.join()


def _flood(port: int) -> None:
    def read(_: int) -> None:
        with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
            for _ in range(_PAGES_EACH):
                connection.request("GET", f"/table/{CODE}")
                connection.getresponse().read()

    with ThreadPoolExecutor(READERS) as readers:
        readers.map(read, range(READERS))


@contextmanager
def unread_exports(program: Program) -> Iterator[None]:
    with ExitStack() as unread:
        for _ in range(READERS):
            reader = unread.enter_context(socket.create_connection(("127.0.0.1", program.port)))
            reader.sendall(f"GET /export/{CODE}/games.json HTTP/1.1\r\nHost: table\r\n\r\n".encode())
        yield


def burst_of_uploads(program: Program, tokens: list[str]) -> None:
    body = bytes(_UPLOAD_BYTES)
    path = f"/api/pictures/photo?step={program.call(f'/api/view?code={CODE}')['step']}"

    def upload(token: str) -> None:
        with closing(HTTPConnection("127.0.0.1", program.port, timeout=30)) as connection, suppress(OSError):
            connection.request("POST", path, body, {"Authorization": f"Bearer {token}"})
            connection.getresponse().read()

    with ThreadPoolExecutor(UPLOADS) as senders:
        list(senders.map(upload, tokens[:UPLOADS]))
