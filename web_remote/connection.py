"""Uvicorn's HTTP protocol, with what it lacks: a deadline, a fair cap on connections, and our refusals."""

import asyncio
import json
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any, cast

from uvicorn.protocols.http.h11_impl import H11Protocol

from web_remote.connection_limit import ConnectionLimit
from web_remote.limits import DEADLINE_SECONDS, LARGEST_HEAD
from web_remote.protocol import Companion, Refused

#: The key in a request's ASGI state under which its connection is found.
CONNECTION = "web_remote.connection"
_STREAM_SEND_BUFFER = 65_536


class Connection(H11Protocol):
    def __init__(
        self, companion: Companion, limit: ConnectionLimit, *, app_state: dict[str, Any], **rest: Any
    ) -> None:
        super().__init__(app_state=app_state | {CONNECTION: self}, **rest)
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._companion = companion
        self._limit = limit
        self._address = ""
        self._timer: asyncio.TimerHandle | None = None
        self._received = 0
        #: Nothing more may be written.
        self.hung_up = False
        self._unreadable = False
        self._reply_owed = False
        self._client_finished = False

    def close_in(self, seconds: float | None) -> None:
        """Set the deadline anew, or with `None` lift it."""
        if self._timer:
            self._timer.cancel()
        if seconds is not None and not self.closed.done():
            self._timer = asyncio.get_running_loop().call_later(seconds, self.transport.abort)

    def request_arrived(self) -> None:
        self._reply_owed = True
        self.close_in(None)

    def reply_sent(self) -> None:
        self._reply_owed = False
        self._received = 0
        self.close_in(DEADLINE_SECONDS)
        if self._client_finished:
            self.transport.close()

    def hang_up(self) -> None:
        """Close only our half. Closing on unread bytes would reset the connection, and lose the reply."""
        self.hung_up = True
        self._reply_owed = False
        with suppress(OSError):
            self.transport.write_eof()
        if self._client_finished:
            self.transport.close()

    def become_stream(self, stalled_seconds: int) -> None:
        """Streams have caps of their own. And a phone that has lost its Wi-Fi never says goodbye."""
        self._reply_owed = False
        self._limit.remove(self._address, self.transport.abort)
        if self._client_finished or self.transport.is_closing():
            self.transport.close()
            return
        self._set_option(socket.SOL_SOCKET, socket.SO_SNDBUF, _STREAM_SEND_BUFFER)
        if hasattr(socket, "TCP_USER_TIMEOUT"):
            self._set_option(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, stalled_seconds * 1000)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(cast(asyncio.Transport, transport))
        self._address = self.client[0] if self.client else ""
        self._set_option(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.close_in(DEADLINE_SECONDS)
        self._limit.add(self._address, self.transport.abort)

    def data_received(self, data: bytes) -> None:
        self._received += len(data)
        if not self._unreadable:
            super().data_received(data)

    def eof_received(self) -> bool:  # type: ignore[override]
        """A script may close its own half once it has asked, and still wants the answer."""
        self._client_finished = True
        return self._reply_owed

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.close_in(None)
        self._limit.remove(self._address, self.transport.abort)
        self.closed.set_result(None)

    def send_400_response(self, msg: str) -> None:
        self._unreadable = True
        in_request = self.cycle is not None and not self.cycle.response_complete
        if in_request and (self._reply_owed or self.cycle.response_started):
            # What came after a good request is no reason to spoil its reply.
            self._client_finished = True
            return
        refused = Refused(400, "bad_request")
        if not in_request and self._received > LARGEST_HEAD:
            refused = Refused(413, "too_large", limit=LARGEST_HEAD)
        message = self._companion.explain(refused, next(iter(self._companion.languages())))
        body = json.dumps({"error": refused.code, "message": message})
        status = f"{refused.status} {HTTPStatus(refused.status).phrase}"
        head = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.transport.write(f"HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}".encode())
        self.hang_up()

    def _set_option(self, level: int, option: int, value: int) -> None:
        self.transport.get_extra_info("socket").setsockopt(level, option, value)
