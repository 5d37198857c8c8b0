"""One request and its reply, over ASGI."""

from dataclasses import dataclass
from typing import Any

from werkzeug import Response
from werkzeug.http import http_date

from web_remote import limits
from web_remote.server.connection import Connection

EVENT_STREAM = "text/event-stream"


class Gone(Exception):
    """The connection has closed, so nobody is left to answer."""


@dataclass
class Exchange:
    scope: Any
    receive: Any
    send: Any
    connection: Connection
    more_to_read: bool = True

    @property
    def head_size(self) -> int:
        """Uvicorn limits only a head that comes in several pieces."""
        headers = sum(len(name) + len(b": \r\n") + len(value) for name, value in self.scope["headers"])
        return headers + len(self.scope["raw_path"] + self.scope["query_string"] + b"GET  HTTP/1.1\r\n")

    def check_open(self) -> None:
        if self.connection.hung_up or self.connection.closed.done():
            raise Gone

    async def read(self) -> bytes:
        message = await self.receive()
        if message["type"] == "http.disconnect":
            raise Gone
        self.more_to_read = message["more_body"]
        return bytes(message["body"])

    async def start(self, response: Response) -> None:
        self.connection.close_in(limits.STALLED_SECONDS)
        response.headers.setdefault("Date", http_date())
        if self.more_to_read or response.mimetype == EVENT_STREAM:
            response.headers["Connection"] = "close"
        headers = [(name.encode(), value.encode("latin-1")) for name, value in response.headers]
        await self.send({"type": "http.response.start", "status": response.status_code, "headers": headers})

    async def write(self, piece: bytes) -> None:
        """Waits while the reader is behind."""
        await self.send({"type": "http.response.body", "body": piece, "more_body": True})
        self.check_open()

    async def finish(self) -> None:
        if self.more_to_read:
            self.connection.hang_up()
            raise Gone
        await self.send({"type": "http.response.body"})
        self.connection.reply_sent()
