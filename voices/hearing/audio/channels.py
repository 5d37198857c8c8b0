"""Makes one channel of several."""

import numpy as np

from voices.hearing.audio.tape import Samples

_HALF_LIFE_SECONDS = 2.0
# Two channels of unrelated sound keep half of their power in the mean. Less than this is cancelling.
_LEAST_KEPT = 0.4


class Channels:
    """Their mean; or the strongest alone, where they cancel each other or one is dead."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._powers = np.zeros(1)
        self._power_of_mean = 0.0

    def mono(self, block: Samples) -> Samples:
        """`block` has a column for each channel."""
        if block.shape[1] == 1:
            return block[:, 0]
        mean: Samples = block.mean(axis=1)
        kept = 0.5 ** (len(block) / self._rate / _HALF_LIFE_SECONDS)
        self._powers = kept * self._powers + np.square(block).sum(axis=0)
        self._power_of_mean = kept * self._power_of_mean + float(np.square(mean).sum())
        if self._power_of_mean >= _LEAST_KEPT * self._powers.max():
            return mean
        return np.ascontiguousarray(block[:, self._powers.argmax()])
