"""Photos wait here, in memory, while someone checks the numbers of their cards."""

import secrets
import threading
from dataclasses import dataclass

from companion.game.refusal import Refusal
from companion.live.pictures.deals import Deal

MOST_PHOTOS = 4
MOST_BYTES = 30_000_000
HOLD_SECONDS = 600


@dataclass(frozen=True)
class HeldPhoto:
    data: bytes
    deal: Deal
    #: The token of whoever sent it.
    sender: str | None


class HeldPhotos:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._photos: dict[str, tuple[HeldPhoto, threading.Timer]] = {}

    def hold(self, photo: HeldPhoto) -> str:
        """It replaces its seat's earlier photo. Past a limit, the oldest is forgotten."""
        key = secrets.token_hex(16)
        timer = threading.Timer(HOLD_SECONDS, self.forget, (key,))
        timer.daemon = True
        with self._lock:
            for other, (held, _) in list(self._photos.items()):
                if photo.sender is not None and held.sender == photo.sender:
                    self.forget(other)
            self._photos[key] = (photo, timer)
            while self._too_much():
                self.forget(next(iter(self._photos)))
            timer.start()
        return key

    def get(self, key: str) -> HeldPhoto:
        with self._lock:
            if key not in self._photos:
                raise Refusal("photo_gone")
            return self._photos[key][0]

    def forget(self, key: str) -> None:
        with self._lock:
            if key in self._photos:
                _, timer = self._photos.pop(key)
                timer.cancel()

    def _too_much(self) -> bool:
        size = sum(len(photo.data) for photo, _ in self._photos.values())
        return len(self._photos) > MOST_PHOTOS or size > MOST_BYTES
