"""What the speaker plays next, worked out block by block inside the device's callback."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from voices.formats import gain
from voices.speaking.samples import Samples
from voices.wire import Sounded

_FADE_SECONDS = 0.008


@dataclass
class _Piece:
    number: int
    samples: Samples
    last: bool


class Mixer:
    def __init__(self, rate: int, report: Callable[[Sounded], None]) -> None:
        self.volume = 1.0
        self._rate, self._report = rate, report
        self._pieces: deque[_Piece] = deque()
        self._overlay: Samples = np.zeros(0, np.float32)
        self._sounding: int | None = None
        self._lock = threading.Lock()

    def play(self, number: int, samples: Samples, last: bool) -> None:
        with self._lock:
            self._pieces.append(_Piece(number, samples, last))

    def overlay(self, samples: Samples) -> None:
        with self._lock:
            self._overlay = samples

    def cut(self, number: int) -> None:
        """End the speech with a short fade, since a sudden stop clicks."""
        with self._lock:
            rest = self._pieces[0].samples if self._pieces else np.zeros(0, np.float32)
            rest = rest[: round(_FADE_SECONDS * self._rate)]
            ends = [_Piece(piece.number, rest[:0], True) for piece in self._pieces if piece.number != number]
            fade = rest * np.linspace(1, 0, len(rest), dtype=np.float32)
            self._pieces = deque([*ends, _Piece(number, fade, True)])

    def fill(self, out: Samples, at: float) -> Samples | None:
        """Write the next block, of shape (frames, channels), which will be heard at the time `at`.

        Returns the narrator's share of it, if there is any.
        """
        out.fill(0)
        if not self._pieces and not len(self._overlay):
            return None
        with self._lock:
            done = 0
            while self._pieces and done < len(out):
                done += self._pour(self._pieces[0], out[done:], at + done / self._rate)
            over, self._overlay = self._overlay[: len(out)], self._overlay[len(out) :]
        narration = out[:, 0] * gain(self.volume) if done else None
        out[: len(over)] += over[:, None]
        np.clip(out * gain(self.volume), -1, 1, out=out)
        return narration

    def _pour(self, piece: _Piece, out: Samples, at: float) -> int:
        if piece.number != self._sounding:
            self._sounding = piece.number
            self._report(Sounded(piece.number, at, last=False))
        now, piece.samples = piece.samples[: len(out)], piece.samples[len(out) :]
        out[: len(now)] = now[:, None]
        if not len(piece.samples):
            self._pieces.popleft()
            if piece.last:
                self._report(Sounded(piece.number, at + len(now) / self._rate, last=True))
        return len(now)
