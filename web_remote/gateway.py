"""From Uvicorn's event loop to the Flask app. A worker sees a request only once it is whole."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.http import http_date
from werkzeug.wrappers import Response

from web_remote import limits
from web_remote.connection import CONNECTION, Connection
from web_remote.limits import RouteLimits
from web_remote.protocol import Refused
from web_remote.streams import SUBSCRIBE, Streams, Subscriber

#: The key in the WSGI environment of a refusal that the app is to put into words.
REFUSAL = "web_remote.refusal"
_EVENT_STREAM = "text/event-stream"


class _Gone(Exception):
    """The connection has closed, so nobody is left to answer."""


class _Reply(Response):
    """What the app answered, with no header added."""

    default_mimetype = None


@dataclass
class _Exchange:
    """One request and its reply, over ASGI."""

    scope: Any
    receive: Any
    send: Any
    connection: Connection
    more_to_read: bool = True

    async def read(self) -> bytes:
        message = await self.receive()
        if message["type"] == "http.disconnect":
            raise _Gone
        self.more_to_read = message["more_body"]
        return bytes(message["body"])

    async def start(self, response: Response) -> None:
        self.connection.close_in(limits.DEADLINE_SECONDS)
        if self.connection.hung_up:
            raise _Gone
        response.headers.setdefault("Date", http_date())
        if self.more_to_read or response.mimetype == _EVENT_STREAM:
            response.headers["Connection"] = "close"
        headers = [(name.encode(), value.encode("latin-1")) for name, value in response.headers]
        await self.send({"type": "http.response.start", "status": response.status_code, "headers": headers})

    async def write(self, piece: bytes) -> None:
        """Waits while the reader is behind."""
        await self.send({"type": "http.response.body", "body": piece, "more_body": True})
        if self.connection.closed.done():
            raise _Gone

    async def finish(self) -> None:
        if self.more_to_read:
            self.connection.hang_up()
            while True:
                await self.read()
        await self.send({"type": "http.response.body"})
        self.connection.reply_sent()


class Gateway:
    """The ASGI application."""

    def __init__(self, app: Flask, streams: Streams) -> None:
        self._app = app
        self._streams = streams
        self._pools: dict[RouteLimits, ThreadPoolExecutor] = {}
        #: The bytes so far of each upload that is arriving or being worked on.
        self._uploads: dict[io.BytesIO, int] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        exchange = _Exchange(scope, receive, send, scope["state"][CONNECTION])
        try:
            subscriber = await self._answer(exchange)
            if subscriber:
                await self._streams.serve(subscriber, exchange.connection, exchange.write)
            await exchange.finish()
        except _Gone:
            await exchange.connection.closed

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)

    async def _answer(self, exchange: _Exchange) -> Subscriber | None:
        """Send the app's reply, and say who subscribed if that began an event stream."""
        route = limits.for_route(exchange.scope["method"], exchange.scope["path"])
        if route not in self._pools:
            self._pools[route] = ThreadPoolExecutor(route.workers, "web")
        loop = asyncio.get_running_loop()
        body = io.BytesIO()
        subscribers: list[Subscriber] = []
        try:
            environ = await self._read_request(exchange, route, body)
            environ[SUBSCRIBE] = subscribers.append
            exchange.connection.request_arrived()
            response = await loop.run_in_executor(self._pools[route], self._work, environ, exchange, loop)
        finally:
            self._uploads.pop(body, None)
        if response is not None:
            await exchange.start(response)
            await exchange.write(response.get_data())
        return subscribers[0] if subscribers else None

    async def _read_request(
        self, exchange: _Exchange, route: RouteLimits, body: io.BytesIO
    ) -> dict[str, Any]:
        environ: dict[str, Any] = dict(build_environ(exchange.scope, body))  # type: ignore[arg-type]
        try:
            if _head_size(exchange.scope) > limits.LARGEST_HEAD:
                raise Refused(413, "too_large", limit=limits.LARGEST_HEAD)
            size = int(environ.get("CONTENT_LENGTH", 0))
            if size <= route.largest_body:
                size = await self._read_body(exchange, route, body)
            # The app refuses a body that is too large by its length, once it knows who is asking.
            environ["CONTENT_LENGTH"] = str(size)
        except Refused as refused:
            environ[REFUSAL] = refused.with_traceback(None)
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        return environ

    async def _read_body(self, exchange: _Exchange, route: RouteLimits, body: io.BytesIO) -> int:
        if route.upload_seconds:
            exchange.connection.close_in(route.upload_seconds)
        size = 0
        while exchange.more_to_read and size <= route.largest_body:
            size += body.write(await exchange.read())
            if route.upload_seconds:
                self._count_upload(body, size)
        body.seek(0)
        return size

    def _count_upload(self, body: io.BytesIO, size: int) -> None:
        self._uploads[body] = size
        if sum(self._uploads.values()) > limits.MOST_UPLOADED_BYTES:
            del self._uploads[body]
            body.close()
            raise Refused(429, "too_many_uploads", limit=limits.MOST_UPLOADED_BYTES // 1_000_000)

    def _work(
        self, environ: dict[str, Any], exchange: _Exchange, loop: asyncio.AbstractEventLoop
    ) -> Response | None:
        """In a worker: the whole reply, or `None` after sending one of unknown length piece by piece."""
        with closing(_Reply.from_app(self._app, environ)) as response:
            if response.content_length is not None or response.mimetype == _EVENT_STREAM:
                response.make_sequence()
                return response
            timeout = 2 * limits.DEADLINE_SECONDS
            asyncio.run_coroutine_threadsafe(exchange.start(response), loop).result(timeout)
            for piece in response.iter_encoded():
                loop.call_soon_threadsafe(exchange.connection.close_in, limits.DEADLINE_SECONDS)
                asyncio.run_coroutine_threadsafe(exchange.write(piece), loop).result(timeout)
        return None


def _head_size(scope: Any) -> int:
    """Uvicorn limits only a head that comes in several pieces."""
    headers = sum(len(name) + len(b": \r\n") + len(value) for name, value in scope["headers"])
    return headers + len(scope["raw_path"]) + len(scope["query_string"]) + len(b"GET  HTTP/1.1\r\n")
