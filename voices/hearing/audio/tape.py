"""The last stretch of microphone audio, held in memory only. Time is counted in samples."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RATE = 16_000

Samples = NDArray[np.float32]


def seconds(amount: float) -> int:
    """That many seconds, in samples."""
    return round(amount * RATE)


@dataclass(frozen=True)
class Clip:
    """A piece of the tape, and where on the tape it starts."""

    samples: Samples
    start: int = 0
    #: False where the clip stops in the middle of speech.
    whole: bool = True
    #: Stretches of the tape within it in which the speaker said nothing.
    pauses: tuple[range, ...] = ()

    @property
    def end(self) -> int:
        return self.start + len(self.samples)

    @property
    def duration(self) -> float:
        return len(self.samples) / RATE

    def without_pauses(self) -> "Clip":
        kept = np.ones(len(self.samples), bool)
        for pause in self.pauses:
            kept[max(pause.start - self.start, 0) : max(pause.stop - self.start, 0)] = False
        return Clip(self.samples[kept], self.start, self.whole)


class Tape:
    """A ring that keeps the latest `length` samples."""

    def __init__(self, length: int) -> None:
        self._ring = np.zeros(length, np.float32)
        self.now = 0

    def record(self, samples: Samples) -> None:
        first, rest = self._pieces(self.now, self.now + len(samples))
        first[:], rest[:] = samples[: len(first)], samples[len(first) :]
        self.now += len(samples)

    def clip(self, start: int, end: int, *, whole: bool = True) -> Clip:
        """A copy of as much of that span as is held."""
        start, end = max(start, self.now - len(self._ring), 0), min(end, self.now)
        return Clip(np.concatenate(self._pieces(start, max(start, end))), start, whole)

    def _pieces(self, start: int, end: int) -> tuple[Samples, Samples]:
        """Up to the end of the ring, and from its beginning."""
        first = self._ring[start % len(self._ring) :][: end - start]
        return first, self._ring[: end - start - len(first)]
