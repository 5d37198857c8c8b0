"""Sends a quiet room's audio in fewer pieces. Waking the processes costs more than listening to it."""

from collections import deque

from voices.formats import HEARING_RATE
from voices.speaking.samples import Samples
from voices.wire import Audio

# In blocks. The first outlasts the longest pause that hearing waits through.
_QUIET_FOR, _TOGETHER = 40, 5
_STIR = 2.0


class Lull:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_QUIET_FOR)
        self._held: list[bytes] = []
        self._index = 0

    def take(self, samples: Samples, end: float) -> Audio | None:
        """All that is due, up to the time `end`. The first stir in the room is passed on at once."""
        self._held.append(samples.tobytes())
        self._levels.append(float(samples.std()) if len(samples) else 0.0)
        is_quiet = len(self._levels) == _QUIET_FOR and max(self._levels) <= _STIR * min(self._levels)
        if is_quiet and len(self._held) < _TOGETHER:
            return None
        held, self._held = b"".join(self._held), []
        length = len(held) // samples.itemsize
        audio = Audio(end - length / HEARING_RATE, held, self._index)
        self._index += length
        return audio
