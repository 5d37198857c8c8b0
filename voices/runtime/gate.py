"""Keeps from the recogniser those lines of the narrator's whose echo it could not cancel."""

import time
from collections import deque
from collections.abc import Callable

from voices.wire import Audio, Gap, Narrating

#: Word of a line's end can trail the sound that follows it, so this much is kept while the gate is shut.
_KEPT_SECONDS = 1.5
#: The question that a line leads to is asked just after the line, and the first syllable belongs to it.
_GRACE_SECONDS = 0.25


class Gate:
    """Passes on the microphone's audio, except what was captured while such a speech was sounding."""

    def __init__(self, forward: Callable[[Audio | Gap | Narrating], None]) -> None:
        self._forward = forward
        self._kept: deque[Audio] = deque()
        self._sounding: set[int] = set()
        self._open_from = 0.0
        self._held_until = 0.0

    def announce(self, text: str) -> None:
        """These words will sound with the gate open."""
        self._forward(Narrating(text))

    def shut(self, number: int) -> None:
        if not self._sounding:
            self._forward(Gap())
        self._sounding.add(number)

    def open(self, number: int, at: float) -> None:
        """The last sound of that speech is in the room at the time `at`."""
        if number in self._sounding:
            self._sounding.remove(number)
            self._open_from = max(self._open_from, at)
            self._held_until = self._open_from + _GRACE_SECONDS

    def open_all(self, at: float) -> None:
        for number in tuple(self._sounding):
            self.open(number, at)

    def take(self, audio: Audio) -> None:
        self._kept.append(audio)
        while self._kept[0].end < audio.start - _KEPT_SECONDS:
            self._kept.popleft()
        if not self._sounding and time.monotonic() >= self._held_until:
            while self._kept:
                heard = self._kept.popleft().since(self._open_from)
                if heard.samples:
                    self._forward(heard)
