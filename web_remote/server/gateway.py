"""From Uvicorn's event loop to the Flask app.

A worker sees a request only once it is whole, and never waits for a reader. Each client has one worker of a
kind at a time, so a crowd of its requests stands only in its own way.
"""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug import Request, Response

from web_remote import limits
from web_remote.guards import Guards
from web_remote.limits import RouteLimits
from web_remote.protocol import Refused
from web_remote.server.connection import Connections
from web_remote.server.connection_limit import ConnectionLimit
from web_remote.server.exchange import EVENT_STREAM, Exchange, Gone
from web_remote.server.streams import SUBSCRIBE, Streams, Subscriber
from web_remote.server.uploads import Upload, Uploads

#: The key in the WSGI environment of a refusal that the app is to put into words.
REFUSAL = "web_remote.refusal"
_PIECE_BYTES = 65_536
#: A refusal costs nearly as much as an answer, so a flood that was refused at once would go on as fast.
_TOO_FAST_PAUSE_SECONDS = 0.02
_Result = TypeVar("_Result")


class _Reply(Response):
    """What the app answered, with no header added."""

    default_mimetype = None


@dataclass
class _Turn:
    """One client's way to one kind of worker."""

    lock: asyncio.Lock
    pool: ThreadPoolExecutor

    async def run(self, work: Callable[[], _Result], exchange: Exchange, pause: float = 0) -> _Result:
        async with self.lock:
            exchange.check_open()
            if pause:
                await asyncio.sleep(pause)
            return await asyncio.get_running_loop().run_in_executor(self.pool, work)


class Gateway:
    """The ASGI application."""

    def __init__(self, app: Flask, streams: Streams, connections: Connections) -> None:
        self._app = app
        self._guards: Guards = app.extensions["guards"]
        self._streams = streams
        self._connections = connections
        self._uploads = Uploads()
        self._downloads = ConnectionLimit(limits.MOST_DOWNLOADS)
        self._pools: dict[RouteLimits, ThreadPoolExecutor] = {}
        self._turns: WeakValueDictionary[tuple[RouteLimits, str], _Turn] = WeakValueDictionary()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        connection = self._connections.by_ends.get((*(scope["client"] or ("", 0)), *scope["server"]))
        if connection is None:
            return
        connection.head_arrived()
        exchange = Exchange(scope, receive, send, connection)
        try:
            subscriber = await self._answer(exchange)
            if subscriber:
                await self._streams.serve(subscriber, connection, exchange.write)
            await exchange.finish()
        except Gone:
            await connection.closed

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)

    async def _answer(self, exchange: Exchange) -> Subscriber | None:
        """Send the app's reply, and say who subscribed if that began an event stream."""
        environ: dict[str, Any] = dict(build_environ(exchange.scope, None))  # type: ignore[arg-type]
        request = Request(environ, populate_request=False, shallow=True)
        route = limits.for_route(request.method, exchange.scope["path"])
        upload = Upload(self._guards.client(request))
        turn = self._turn(route, upload.client)
        subscribers: list[Subscriber] = []
        environ |= {"wsgi.input": upload.body, SUBSCRIBE: subscribers.append}
        pause = 0.0
        try:
            try:
                await self._read(exchange, request, route, upload)
                self._guards.pace(upload.client, request.path)
            except Refused as refused:
                environ[REFUSAL] = refused.with_traceback(None)
                pause = _TOO_FAST_PAUSE_SECONDS
            environ.pop("HTTP_TRANSFER_ENCODING", None)
            exchange.connection.request_arrived()
            response = await turn.run(partial(self._work, environ), exchange, pause)
        finally:
            self._uploads.release(upload)
        with closing(response):
            await self._send(exchange, response, turn)
        return subscribers[0] if subscribers else None

    def _turn(self, route: RouteLimits, client: str) -> _Turn:
        if route not in self._pools:
            self._pools[route] = ThreadPoolExecutor(route.workers, "web")
        return self._turns.setdefault((route, client), _Turn(asyncio.Lock(), self._pools[route]))

    async def _read(self, exchange: Exchange, request: Request, route: RouteLimits, upload: Upload) -> None:
        if exchange.head_size > limits.LARGEST_HEAD:
            raise Refused(413, "too_large", limit=limits.LARGEST_HEAD)
        if route.upload_seconds:
            # No memory is set aside for a stranger.
            self._guards.asker(request)
            exchange.connection.close_in(route.upload_seconds)
        if int(request.environ.get("CONTENT_LENGTH", 0)) > route.largest_body:
            # The app refuses it by its length, once it knows who is asking.
            return
        try:
            async with asyncio.timeout(None) as patience:
                upload.give_up = partial(patience.reschedule, 0)
                while exchange.more_to_read and upload.size <= route.largest_body:
                    piece = await exchange.read()
                    if upload.body.closed:
                        break
                    upload.size += upload.body.write(piece)
                    if route.upload_seconds and upload.size <= route.largest_body:
                        self._uploads.grown(upload)
        except TimeoutError:
            pass
        upload.give_up = None
        if upload.body.closed:
            raise Refused(429, "too_many_uploads", limit=limits.MOST_UPLOADED_BYTES // 1_000_000)
        upload.body.seek(0)
        request.environ["CONTENT_LENGTH"] = str(upload.size)

    def _work(self, environ: dict[str, Any]) -> Response:
        response = _Reply.from_app(self._app, environ)
        if response.content_length is not None or response.mimetype == EVENT_STREAM:
            response.make_sequence()
        return response

    async def _send(self, exchange: Exchange, response: Response, turn: _Turn) -> None:
        """A reply of unknown length is made only as it is read."""
        connection = exchange.connection
        pieces = _in_pieces(response)
        await exchange.start(response)
        if not response.is_sequence or (response.content_length or 0) > _PIECE_BYTES:
            self._downloads.add(connection.address, connection.abort)
        take = partial(next, pieces, b"")
        try:
            while piece := take() if response.is_sequence else await turn.run(take, exchange):
                connection.close_in(limits.STALLED_SECONDS)
                await exchange.write(piece)
        finally:
            self._downloads.remove(connection.address, connection.abort)


def _in_pieces(response: Response) -> Iterator[bytes]:
    for part in response.iter_encoded():
        for start in range(0, len(part), _PIECE_BYTES):
            yield part[start : start + _PIECE_BYTES]
