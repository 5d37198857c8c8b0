"""Passes a quiet room's audio on in fewer pieces. Waking the processes costs more than listening to it."""

from collections import deque

import numpy as np

from voices.speaking.samples import Samples

# In blocks. The first outlasts the longest pause that hearing waits through.
_QUIET_FOR, _TOGETHER = 40, 8
_STIR = 2.0


class Lull:
    def __init__(self) -> None:
        self._levels: deque[float] = deque(maxlen=_QUIET_FOR)
        self._held: list[Samples] = []

    def take(self, block: Samples, *, hurry: bool = False) -> Samples | None:
        """All that is due. The first stir in the room is passed on at once."""
        self._held.append(block.copy())
        self._levels.append(float(block.max() - block.min()))
        is_quiet = len(self._levels) == _QUIET_FOR and max(self._levels) <= _STIR * min(self._levels)
        if is_quiet and not hurry and len(self._held) < _TOGETHER:
            return None
        held, self._held = self._held, []
        return np.concatenate(held)
