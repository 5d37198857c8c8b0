"""The Flask app on Uvicorn, in a thread of its own."""

import asyncio
import socket
import threading
from functools import partial
from typing import Any

import uvicorn
from flask import Flask

from web_remote.connection import Connection
from web_remote.connection_limit import ConnectionLimit
from web_remote.gateway import Gateway
from web_remote.limits import DEADLINE_SECONDS, LARGEST_HEAD, MOST_CONNECTIONS
from web_remote.protocol import Companion
from web_remote.streams import Streams

_BACKLOG = 512


class Server:
    """`open` listens on the bound socket (or raises `OSError`), and serves in the background until `stop`."""

    def __init__(self, app: Flask, companion: Companion, listener: socket.socket) -> None:
        self._listener = listener
        self._loop = asyncio.new_event_loop()
        self._streams = Streams(companion, self._loop)
        self._connections = ConnectionLimit(MOST_CONNECTIONS)
        self._gateway = Gateway(app, self._streams)
        protocol: Any = partial(Connection, companion, self._connections)
        config = uvicorn.Config(
            self._gateway,
            http=protocol,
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
        self._connections.end_all()
