"""The four chimes, worked out from sines and noise. Plain Python, so that the program needs no numpy."""

import math
import random
from array import array
from functools import cache

from voices.formats import CLIP_RATE
from voices.messages import Chime

#: For each note: when it begins, its pitch in hertz, and how long it rings.
_TUNES = {
    "listening": ((0.0, 1047, 0.10), (0.07, 1568, 0.13)),
    "heard": ((0.0, 1319, 0.14), (0.09, 1047, 0.2)),
    "fanfare": (
        (0.0, 523, 0.25),
        (0.13, 659, 0.25),
        (0.26, 784, 0.25),
        (0.42, 1047, 0.75),
        (0.42, 784, 0.75),
        (0.42, 659, 0.75),
    ),
}
#: The first two sound while people speak, and must not drown them.
_PEAKS = {"listening": 0.12, "heard": 0.18, "drum_roll": 0.55, "fanfare": 0.55}
_ROLL_SECONDS = 0.72
_STROKES_A_SECOND = 25


@cache
def clip(chime: Chime) -> bytes:
    samples: list[float] = []
    if chime == "drum_roll":
        stroke = _drum(0.08)
        strokes = round(_ROLL_SECONDS * _STROKES_A_SECOND)
        for index in range(strokes):
            _mix(
                samples, index / _STROKES_A_SECOND, stroke, 0.25 + 0.45 * index / strokes - 0.08 * (index % 2)
            )
        _mix(samples, _ROLL_SECONDS, _drum(1 - _ROLL_SECONDS), 1.0)
    else:
        for start, pitch, length in _TUNES[chime]:
            _mix(samples, start, _bell(pitch, length), 1.0)
    scale = 32767 * _PEAKS[chime] / max(map(abs, samples))
    return array("h", [round(sample * scale) for sample in samples]).tobytes()


def _bell(pitch: float, length: float) -> list[float]:
    step = 2 * math.pi * pitch / CLIP_RATE
    return _struck(
        [math.sin(step * i) + 0.25 * math.sin(2 * step * i) for i in range(int(length * CLIP_RATE))]
    )


def _drum(length: float) -> list[float]:
    snares, step = random.Random(0), 2 * math.pi * 185 / CLIP_RATE
    return _struck([0.7 * math.sin(step * i) + snares.uniform(-1, 1) for i in range(int(length * CLIP_RATE))])


def _struck(tone: list[float]) -> list[float]:
    """A quick rise and a fall to nothing, so that neither end clicks."""
    rise = 0.003 * CLIP_RATE
    return [sample * min(1, i / rise) * (1 - i / len(tone)) ** 2 for i, sample in enumerate(tone)]


def _mix(samples: list[float], start: float, sound: list[float], gain: float) -> None:
    first = round(start * CLIP_RATE)
    samples += [0.0] * (first + len(sound) - len(samples))
    for index, sample in enumerate(sound, first):
        samples[index] += gain * sample
