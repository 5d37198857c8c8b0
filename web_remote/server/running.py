"""The Flask app on Uvicorn, in a thread of its own."""

import asyncio
import socket
import sys
import threading
from typing import Any

import uvicorn
from flask import Flask

from web_remote.limits import DEADLINE_SECONDS, LARGEST_HEAD
from web_remote.protocol import Companion
from web_remote.server.connection import Connection, Connections
from web_remote.server.gateway import Gateway
from web_remote.server.streams import Streams
from web_remote.server.uploads import give_large_blocks_back

_BACKLOG = 512
if sys.platform == "win32":
    _SystemLoop = asyncio.ProactorEventLoop
else:
    _SystemLoop = asyncio.SelectorEventLoop


class _Loop(_SystemLoop):
    """Puts a `Connection` in front of each protocol that Uvicorn asks for."""

    def __init__(self, connections: Connections) -> None:
        super().__init__()
        self._connections = connections

    async def create_server(self, protocol_factory: Any, *args: Any, **options: Any) -> asyncio.Server:
        def connect() -> Connection:
            return Connection(protocol_factory(), self._connections)

        return await super().create_server(connect, *args, **options)


class Server:
    """`open` listens on the bound socket (or raises `OSError`), and serves in the background until `stop`."""

    def __init__(self, app: Flask, companion: Companion, listener: socket.socket) -> None:
        self._listener = listener
        self._connections = Connections(companion)
        self._loop = _Loop(self._connections)
        self._streams = Streams(companion, self._loop)
        self._gateway = Gateway(app, self._streams, self._connections)
        config = uvicorn.Config(
            self._gateway,
            http="h11",
            ws="none",
            lifespan="off",
            interface="asgi3",
            workers=1,
            backlog=_BACKLOG,
            h11_max_incomplete_event_size=LARGEST_HEAD,
            timeout_keep_alive=DEADLINE_SECONDS,
            timeout_graceful_shutdown=1,
            # The limits go by address, so no header may claim another one.
            proxy_headers=False,
            server_header=False,
            date_header=False,
            # A path holds the table code.
            access_log=False,
            log_config=None,
            log_level="error",
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._serve, name="web", daemon=True)

    def open(self) -> None:
        give_large_blocks_back()
        self._listener.listen(_BACKLOG)
        self._thread.start()

    def stop(self) -> None:
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._hang_up)
            self._thread.join()
        self._gateway.close()
        self._loop.close()

    def _serve(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._uvicorn.serve([self._listener]))

    def _hang_up(self) -> None:
        """Uvicorn would wait for every stream and half-sent request."""
        self._uvicorn.should_exit = True
        self._streams.end_all()
        self._connections.limit.end_all()
