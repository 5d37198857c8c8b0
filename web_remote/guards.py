"""Who is let in, and how often."""

import hmac
import threading
import time
from collections import OrderedDict

from web_remote.protocol import Companion, Refused

GUESSES_A_MINUTE = 10
GUESSES_A_MINUTE_IN_ALL = 60
REQUESTS_A_SECOND = 100
REQUESTS_IN_A_BURST = 600
_MOST_REMEMBERED = 4096


class _Buckets:
    """A token bucket for each key."""

    def __init__(self, size: float, per_second: float) -> None:
        self._size, self._rate = size, per_second
        self._levels: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def level(self, key: str) -> float:
        level, then = self._levels.get(key, (self._size, time.monotonic()))
        return min(self._size, level + (time.monotonic() - then) * self._rate)

    def take(self, key: str) -> None:
        self._levels[key] = (self.level(key) - 1, time.monotonic())
        self._levels.move_to_end(key)
        if len(self._levels) > _MOST_REMEMBERED:
            self._levels.popitem(last=False)


class Guards:
    """A token is never held to the limits on guessing, so a guesser cannot lock a player out."""

    def __init__(self, companion: Companion) -> None:
        self._companion = companion
        self._lock = threading.Lock()
        self._requests = _Buckets(REQUESTS_IN_A_BURST, REQUESTS_A_SECOND)
        self._guesses = _Buckets(GUESSES_A_MINUTE, GUESSES_A_MINUTE / 60)
        self._all_guesses = _Buckets(GUESSES_A_MINUTE_IN_ALL, GUESSES_A_MINUTE_IN_ALL / 60)
        self._admitted: set[str] = set()

    def pace(self, who: str) -> None:
        with self._lock:
            if self._requests.level(who) < 1:
                raise Refused(429, "too_many_requests", limit=REQUESTS_A_SECOND)
            self._requests.take(who)

    def admit(self, code: str, address: str) -> None:
        """Past the limit even the right code is refused; otherwise the guessing could simply go on."""
        given = code.strip().upper().encode(errors="replace")
        with self._lock:
            crowded = self._all_guesses.level("") < 1 and address not in self._admitted
            if self._guesses.level(address) < 1:
                raise Refused(429, "too_many_guesses", limit=GUESSES_A_MINUTE)
            if crowded:
                raise Refused(429, "too_many_guesses", limit=GUESSES_A_MINUTE_IN_ALL)
            if not hmac.compare_digest(given, self._companion.invitation().code.encode()):
                self._guesses.take(address)
                self._all_guesses.take("")
                raise Refused(403, "wrong_code")
            if len(self._admitted) < _MOST_REMEMBERED:
                self._admitted.add(address)
