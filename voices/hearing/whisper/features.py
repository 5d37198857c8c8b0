"""The log-mel spectrogram that Whisper's encoder reads."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voices.hearing.audio.tape import RATE, Samples

_WINDOW = 400
_HOP = 160
_TAPER = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
_PEAK = 0.5
_MOST_GAIN = 3000.0


def log_mel(samples: Samples, silence: int, bands: int) -> NDArray[np.float32]:
    """The spectrogram of the samples, at a steady level, and of that many samples of silence after them."""
    gain = min(_PEAK / (float(np.abs(samples).max(initial=0)) + 1e-9), _MOST_GAIN)
    frames = sliding_window_view(np.pad(samples * gain, (_WINDOW // 2, _WINDOW)), _WINDOW)[::_HOP]
    power = np.abs(np.fft.rfft(frames * _TAPER)) ** 2
    # A matrix product would wake BLAS's threads, which then spin for longer than this takes.
    mel = np.log10(np.einsum("bf,tf->bt", _filters(bands), power.astype(np.float32)) + 1e-10)
    mel = np.pad(mel, ((0, 0), (0, silence // _HOP + len(frames) % 2)), constant_values=-10)
    return np.ascontiguousarray((np.maximum(mel, mel.max() - 8) + 4) / 4, np.float32)


@cache
def _filters(bands: int) -> NDArray[np.float32]:
    """Triangles of equal area on Slaney's scale: linear up to 1 kHz (15 mel), and logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))[:, None]
    low, middle, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = np.minimum((hertz - low) / (middle - low), (high - hertz) / (high - middle)).clip(min=0)
    return np.asarray(triangles * 2 / (high - low), np.float32)
