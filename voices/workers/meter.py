"""How loud the microphone is, and whether it is too quiet or clips."""

import math
from collections import deque
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from voices.messages import Level

_DECIBELS = 60
#: About three seconds of readings.
_REMEMBERED = 20
#: A loud sentence may begin softly for so many.
_SOFT_START = 4
_FULL_SCALE = 0.98
_CLIPPED_SHARE = 0.005
# A sound stands out from the room by this much, and is a quiet one below that power.
_STANDS_OUT = 4.0
_QUIET = 10 ** (-45 / 20)


class LevelMeter:
    def __init__(self) -> None:
        self._loudest = self._clipped = 0.0
        self._past: deque[tuple[float, float]] = deque(maxlen=_REMEMBERED)

    def take(self, samples: NDArray[np.float32]) -> None:
        self._loudest = max(self._loudest, float(np.sqrt(np.mean(samples**2))))
        self._clipped = max(self._clipped, float(np.mean(np.abs(samples) >= _FULL_SCALE)))

    def read(self) -> Level:
        """Since the last reading."""
        self._past.append((self._loudest, self._clipped))
        value = 1 + 20 * math.log10(self._loudest + 1e-9) / _DECIBELS
        self._loudest = self._clipped = 0.0
        return Level(min(1.0, max(0.0, value)), self._trouble())

    def _trouble(self) -> Literal["quiet", "clipping"] | None:
        if any(clipped > _CLIPPED_SHARE for _, clipped in self._past):
            return "clipping"
        levels = [level for level, _ in self._past]
        if max(levels) < _QUIET and max(levels[:-_SOFT_START], default=0) > _STANDS_OUT * min(levels):
            return "quiet"
        return None
