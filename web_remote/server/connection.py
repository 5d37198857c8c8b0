"""What Uvicorn lacks: deadlines, a fair cap on connections, and our own refusals.

A `Connection` stands between the socket and Uvicorn's protocol, and uses only asyncio's interface to either.
"""

import asyncio
import json
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any, cast

from web_remote import limits
from web_remote.protocol import Companion, Refused
from web_remote.server.connection_limit import ConnectionLimit

#: Left to itself the system takes megabytes at once, and a slow reader then looks like a stalled one.
_SEND_BUFFER = 65_536
#: asyncio would read 256 KB from each of hundreds of connections before any could be refused.
_READ_BYTES = 32_768


class Connections:
    def __init__(self, companion: Companion) -> None:
        self.companion = companion
        self.limit = ConnectionLimit(limits.MOST_CONNECTIONS)
        self.buffer = memoryview(bytearray(_READ_BYTES))
        #: By the host and port of the client and of the server, as in an ASGI scope.
        self.by_ends: dict[tuple[Any, ...], Connection] = {}


class _Outlet:
    """The transport as Uvicorn has it. All that it writes while it parses is a refusal, in plain English."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self.parsing = False
        self.refused = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        self.refused |= self.parsing
        if not self.refused:
            self._transport.write(data)

    def close(self) -> None:
        if not self.parsing:
            self._transport.close()


class Connection(asyncio.BufferedProtocol):
    def __init__(self, http: asyncio.Protocol, among: Connections) -> None:
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        #: Nothing more may be written.
        self.hung_up = False
        self._http = http
        self._among = among
        self._timer: asyncio.TimerHandle | None = None
        #: The size so far of the next request's head, or `None` once that is whole.
        self._head_bytes: int | None = 0
        self._answering = False
        self._streaming = False
        self._sent_early = b""
        self._client_finished = False

    def close_in(self, seconds: float | None) -> None:
        """Set the deadline anew, or with `None` lift it."""
        if self._timer:
            self._timer.cancel()
        if seconds is not None and not self.closed.done():
            self._timer = asyncio.get_running_loop().call_later(seconds, self.abort)

    def abort(self) -> None:
        self._transport.abort()

    def head_arrived(self) -> None:
        self._head_bytes = None

    def request_arrived(self) -> None:
        self._answering = True
        self.close_in(None)

    def reply_sent(self) -> None:
        self._answering = False
        self._head_bytes = 0
        self.close_in(limits.DEADLINE_SECONDS)
        if self._client_finished:
            self._transport.close()
        elif self._sent_early and not self._transport.is_closing():
            early, self._sent_early = self._sent_early, b""
            self._transport.resume_reading()
            self._parse(early)

    def hang_up(self) -> None:
        """Close only our half. Closing on unread bytes would reset the connection, and lose the reply."""
        self.hung_up = True
        self.close_in(limits.DEADLINE_SECONDS)
        self._transport.resume_reading()
        with suppress(OSError):
            self._transport.write_eof()
        if self._client_finished:
            self._transport.close()

    def become_stream(self, stalled_seconds: int) -> None:
        """Streams have caps of their own. And a phone that has lost its Wi-Fi never says goodbye."""
        self._streaming = True
        self._among.limit.remove(self.address, self.abort)
        if self._client_finished or self._transport.is_closing():
            self._transport.close()
        elif hasattr(socket, "TCP_USER_TIMEOUT"):
            self._set_option(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, stalled_seconds * 1000)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._outlet = _Outlet(self._transport)
        self._http.connection_made(cast(asyncio.Transport, self._outlet))
        client = transport.get_extra_info("peername") or ("", 0)
        self.address: str = client[0]
        self._ends = (*client[:2], *transport.get_extra_info("sockname")[:2])
        self._among.by_ends[self._ends] = self
        self._among.limit.add(self.address, self.abort)
        self.close_in(limits.DEADLINE_SECONDS)
        # So a reply has ended only when the system has all of it, and no deadline cuts its tail off.
        self._transport.set_write_buffer_limits(0)
        self._set_option(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        self._set_option(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._among.buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self.hung_up:
            return
        data = bytes(self._among.buffer[:nbytes])
        if self._answering:
            # Whatever comes after a good request is no reason to spoil its reply.
            self._sent_early += data
            self._transport.pause_reading()
        else:
            self._parse(data)

    def eof_received(self) -> bool:
        """A script may close its own half once it has asked, and still wants the answer."""
        self._client_finished = True
        return self._answering and not (self._streaming or self.hung_up)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._http.connection_lost(exc)
        self.close_in(None)
        self._among.limit.remove(self.address, self.abort)
        self._among.by_ends.pop(self._ends, None)
        self.closed.set_result(None)

    def _parse(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        self._outlet.parsing = True
        self._http.data_received(data)
        self._outlet.parsing = False
        if self._outlet.refused:
            self._refuse()

    def _refuse(self) -> None:
        refused = Refused(400, "bad_request")
        if (self._head_bytes or 0) > limits.LARGEST_HEAD:
            refused = Refused(413, "too_large", limit=limits.LARGEST_HEAD)
        companion = self._among.companion
        message = companion.explain(refused, next(iter(companion.languages())))
        body = json.dumps({"error": refused.code, "message": message})
        status = f"{refused.status} {HTTPStatus(refused.status).phrase}"
        head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self._transport.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}".encode())
        self.hang_up()

    def _set_option(self, level: int, option: int, value: int) -> None:
        with suppress(OSError):  # The client has gone already.
            self._transport.get_extra_info("socket").setsockopt(level, option, value)
