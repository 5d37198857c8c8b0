"""Who is let in, and how often."""

import hmac
import threading
from urllib.parse import urlsplit

from limits import RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from werkzeug import Request

from web_remote.limits import BURST_SECONDS, requests_a_second
from web_remote.protocol import Companion, Refused

GUESSES_A_MINUTE = 10
GUESSES_A_MINUTE_IN_ALL = 60
_GUESSES = RateLimitItemPerMinute(GUESSES_A_MINUTE)
_ALL_GUESSES = RateLimitItemPerMinute(GUESSES_A_MINUTE_IN_ALL)
_MOST_REMEMBERED = 4096


class Guards:
    """A token is never held to the limits on guessing, so a guesser cannot lock a player out."""

    def __init__(self, companion: Companion) -> None:
        self._companion = companion
        self._guessing = threading.Lock()
        self._rates = MovingWindowRateLimiter(MemoryStorage())
        self._admitted: set[str] = set()

    def client(self, request: Request) -> str:
        """Whose share of the server a request uses: its seat's, or else its address's."""
        return self._companion.seat_of(_bearer(request) or "") or request.remote_addr or ""

    def pace(self, client: str, path: str) -> None:
        rate = requests_a_second(path)
        if not self._rates.hit(RateLimitItemPerSecond(rate * BURST_SECONDS, BURST_SECONDS), client):
            raise Refused(429, "too_many_requests", limit=rate)

    def asker(self, request: Request) -> str | None:
        """The seat's token, or `None` for someone who has the table code."""
        token = _bearer(request)
        if token is None:
            self.admit(request, request.args.get("code"))
        elif self._companion.seat_of(token) is None:
            raise Refused(401, "bad_token")
        return token

    def admit(self, request: Request, code: object) -> None:
        """Past the limit even the right code is refused; otherwise the guessing could simply go on."""
        if code is None:
            raise Refused(401, "no_pass")
        if not isinstance(code, str):
            raise Refused(400, "bad_field", field="code")
        given = code.strip().upper().encode(errors="replace")
        address = request.remote_addr or ""
        with self._guessing:
            if not self._rates.test(_GUESSES, address):
                raise Refused(429, "too_many_guesses", limit=GUESSES_A_MINUTE)
            if address not in self._admitted and not self._rates.test(_ALL_GUESSES):
                raise Refused(429, "too_many_guesses", limit=GUESSES_A_MINUTE_IN_ALL)
            if not hmac.compare_digest(given, self._companion.invitation().code.encode()):
                self._rates.hit(_GUESSES, address)
                self._rates.hit(_ALL_GUESSES)
                raise Refused(403, "wrong_code")
            if len(self._admitted) < _MOST_REMEMBERED:
                self._admitted.add(address)


def from_another_site(request: Request) -> bool:
    origin = request.headers.get("Origin")
    if origin == "null":
        # Any site can hide its origin, as some browsers hide ours. It cannot send JSON without asking first.
        return not request.is_json or request.headers.get("Sec-Fetch-Site") == "cross-site"
    try:
        return origin is not None and urlsplit(origin).netloc != request.headers.get("Host")
    except ValueError:
        return True


def _bearer(request: Request) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    return token.strip()
