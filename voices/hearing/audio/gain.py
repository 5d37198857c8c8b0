"""Brings a quiet microphone up to the level at which the voice detector works."""

from collections import deque
from math import sqrt

from voices.hearing.audio.tape import Samples

_PEAK = 0.1
# The room's own noise is raised no further than this, so hiss stays hiss.
_NOISE = 0.004
_MOST = 300.0
# In frames: about ten seconds for the peak to halve, and three in which there is a moment of quiet.
_DECAY = 0.5 ** (1 / 300)
_REMEMBERED = 100


class Gain:
    def __init__(self) -> None:
        self._peak = 0.0
        self._levels: deque[float] = deque(maxlen=_REMEMBERED)

    def for_frame(self, frame: Samples) -> float:
        """Falls at once for a louder sound, and rises slowly. A microphone that is loud enough gets 1."""
        self._peak = max(float(frame.max() - frame.min()) / 2, self._peak * _DECAY)
        varying = frame - frame.sum() / len(frame)
        self._levels.append(sqrt(varying @ varying / len(frame)))
        wanted = min(_PEAK / (self._peak + 1e-9), _NOISE / (min(self._levels) + 1e-9))
        return min(max(wanted, 1.0), _MOST)
