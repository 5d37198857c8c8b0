"""Lets Whisper's encoder take a few seconds, at that much of the cost of its usual thirty.

Trained on thirty seconds alone, the model finds the end of speech by the silence that follows it, and repeats
itself when the window is simply cut short. Attention knows a frame's place only by its position code, though.
So a few frames of silence carry codes from all over the rest of the window, and attention counts each of them
for the many that it stands in for.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voices.hearing.audio.tape import Samples, seconds
from voices.hearing.whisper.features import log_mel

_FRAME = seconds(0.02)
_FRAMES = 1500
_LONGEST = seconds(27.7)
# These keep the model's probabilities closest to what it gives for a whole window.
_SILENCE_AFTER = seconds(0.7)
_STAND_INS = 60
_FIRST_STAND_IN = 300
_EMPHASIS = 0.7


@dataclass(frozen=True)
class Window:
    mel: NDArray[np.float32]
    #: For each frame that the encoder makes of it: its place, and what is added to its attention scores.
    positions: NDArray[np.intp]
    emphasis: NDArray[np.float32]


def window(samples: Samples, bands: int) -> Window:
    mel = log_mel(samples[-_LONGEST:], _SILENCE_AFTER + _STAND_INS * _FRAME, bands)
    frames = (mel.shape[1] + 1) // 2
    first = max(_FIRST_STAND_IN, frames - _STAND_INS)
    positions = np.arange(frames)
    positions[-_STAND_INS:] = np.linspace(first, _FRAMES - 1, _STAND_INS)
    emphasis = np.zeros(frames, np.float32)
    emphasis[-_STAND_INS:] = _EMPHASIS * np.log((_FRAMES - first) / _STAND_INS)
    return Window(mel[None], positions, emphasis)
