"""Server-sent events. The event loop writes them all, so a stream costs no worker."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

from web_remote.protocol import Companion, Refused
from web_remote.server.connection import Connection
from web_remote.server.connection_limit import ConnectionLimit

#: The key in the WSGI environment of the call that turns a reply into a stream.
SUBSCRIBE = "web_remote.subscribe"
STREAMS_FOR_A_SEAT = 4
STREAMS_FOR_SCREENS = 128
_HEARTBEAT_SECONDS = 5
#: Safari can hold a chunk back until the next one, so a comment follows each view this soon.
_NUDGE_SECONDS = 0.1
_STALLED_SECONDS = 15
#: For a stream that we end to take its last bytes.
_GOODBYE_SECONDS = 0.2
Write = Callable[[bytes], Awaitable[None]]


@dataclass(frozen=True)
class Subscriber:
    token: str | None
    language: str
    address: str


class _Stream:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.due = asyncio.Event()
        self.ended = False
        connection.become_stream(_STALLED_SECONDS)
        connection.closed.add_done_callback(lambda _: self.end())

    def end(self) -> None:
        self.ended = True
        self.due.set()
        self.connection.close_in(_GOODBYE_SECONDS)


class Streams:
    def __init__(self, companion: Companion, loop: asyncio.AbstractEventLoop) -> None:
        self._companion = companion
        self._loop = loop
        self._screens = ConnectionLimit(STREAMS_FOR_SCREENS)
        self._seats: dict[str, ConnectionLimit] = {}
        self._open: dict[_Stream, None] = {}
        companion.on_change(self._wake)

    async def serve(self, subscriber: Subscriber, connection: Connection, write: Write) -> None:
        """Write views until the reader goes, stalls or loses its seat."""
        seat = subscriber.token and self._companion.seat_of(subscriber.token)
        limit = self._screens
        if seat:
            limit = self._seats.setdefault(seat, ConnectionLimit(STREAMS_FOR_A_SEAT))
        stream = _Stream(connection)
        self._open[stream] = None
        limit.add(subscriber.address, stream.end)
        try:
            with self._companion.watching(subscriber.token), suppress(Refused):
                await self._write_views(subscriber, stream, write)
        finally:
            limit.remove(subscriber.address, stream.end)
            del self._open[stream]

    def end_all(self) -> None:
        for stream in self._open:
            stream.end()

    async def _write_views(self, subscriber: Subscriber, stream: _Stream, write: Write) -> None:
        """A slow reader skips to the latest."""
        sent = b""
        while not stream.ended:
            stream.due.clear()
            stream.connection.close_in(_STALLED_SECONDS)
            view = self._companion.view(subscriber.token, subscriber.language)
            if view == sent:
                await write(b": still here\n\n")
            else:
                await write(b"data: %s\n\n" % view)
            quiet_for = _HEARTBEAT_SECONDS if view == sent else _NUDGE_SECONDS
            sent = view
            heartbeat = self._loop.call_later(quiet_for, stream.due.set)
            await stream.due.wait()
            heartbeat.cancel()

    def _wake(self) -> None:
        with suppress(RuntimeError):  # The loop has closed: the server is stopping.
            self._loop.call_soon_threadsafe(self._mark_due)

    def _mark_due(self) -> None:
        for stream in self._open:
            stream.due.set()
