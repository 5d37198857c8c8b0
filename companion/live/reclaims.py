"""Asking for a seat from another phone, which a phone that is still alive must agree to."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from companion.game.refusal import Refusal
from companion.game.state import Seat

#: A phone that was seen this lately is taken to be asleep in a pocket, not dead.
_ASLEEP_SECONDS = 60
#: After a restart, the time that phones need to find the server again.
_RECONNECT_SECONDS = 10
#: A request lapses when its phone has stopped asking for this long.
_LAPSE_SECONDS = 30


@dataclass
class _Request:
    token: str
    asked: float
    denied: bool = False


class Reclaims:
    """`seen` and `watching` may be called without the session's lock."""

    def __init__(self) -> None:
        self._opened = time.monotonic()
        self._seen: dict[Seat, float] = {}
        self._streams: Counter[Seat] = Counter()
        self._requests: dict[Seat, _Request] = {}

    def seen(self, seat: Seat) -> None:
        self._seen[seat] = time.monotonic()

    @contextmanager
    def watching(self, seat: Seat) -> Iterator[None]:
        self._streams[seat] += 1
        try:
            yield
        finally:
            self._streams[seat] -= 1
            self.seen(seat)

    def needs_consent(self, seat: Seat, phones: set[Seat]) -> bool:
        now = time.monotonic()
        others = phones - {seat}
        if others and now - self._opened < _RECONNECT_SECONDS:
            return True
        lately = any(other in self._seen and now - self._seen[other] < _ASLEEP_SECONDS for other in others)
        return lately or any(self._streams[phone] for phone in phones)

    def ask(self, seat: Seat, token: str) -> bool:
        """Note the request, and say whether it is a new one."""
        known = self._current().get(seat)
        if known and known.token == token:
            if known.denied:
                raise Refusal("reclaim_denied")
            known.asked = time.monotonic()
            return False
        if known and not known.denied:
            raise Refusal("reclaim_pending")
        self.withdraw(token)
        self._requests[seat] = _Request(token, time.monotonic())
        return True

    def withdraw(self, token: str) -> None:
        """That phone is no longer asking, so there is nothing left to allow."""
        self._requests = {seat: request for seat, request in self._requests.items() if request.token != token}

    def token_asking_for(self, seat: Seat) -> str:
        if seat not in self.pending():
            raise Refusal("no_reclaim")
        return self._requests[seat].token

    def deny(self, seat: Seat) -> None:
        self.token_asking_for(seat)
        self._requests[seat].denied = True

    def settle(self, seat: Seat) -> None:
        self._requests.pop(seat, None)

    def pending(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, request in self._current().items() if not request.denied)

    def _current(self) -> dict[Seat, _Request]:
        now = time.monotonic()
        self._requests = {s: r for s, r in self._requests.items() if now - r.asked < _LAPSE_SECONDS}
        return self._requests
