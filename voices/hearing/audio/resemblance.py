"""Whether a sound is the echo of what was played, however it was delayed, coloured or cut about.

A room or a failed canceller changes a voice's loudness in each band, but not where its harmonics lie.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voices.hearing.audio.tape import RATE, Samples

_WINDOW, _HOP = 1024, 256
_HARMONICS = slice(100 * _WINDOW // RATE, 2500 * _WINDOW // RATE)
# In bins: wider than the gap between two harmonics.
_COLOURING = 19
_TINY = 1e-9


def resemblance(heard: Samples, played: Samples) -> float:
    """From 0 to 1. Both end together, and `played` is longer by the most that the echo may be late."""
    if len(heard) < _WINDOW:
        return 0.0
    spectra = _spectra(heard)
    alike = _ripple(spectra) @ _ripple(_spectra(played)).T
    weights = np.linalg.norm(spectra, axis=1)
    delays = range(alike.shape[1] - alike.shape[0] + 1)
    best = max(float(weights @ alike.diagonal(delay)) for delay in delays)
    return best / (float(weights.sum()) + _TINY)


def _spectra(samples: Samples) -> Samples:
    frames = sliding_window_view(samples, _WINDOW)[::_HOP] * np.hanning(_WINDOW)
    return np.asarray(np.abs(np.fft.rfft(frames))[:, _HARMONICS], np.float32)


def _ripple(spectra: Samples) -> Samples:
    """Each spectrum less its smooth shape, at a length of one."""
    flattened = np.sqrt(spectra)
    smooth = sliding_window_view(flattened, _COLOURING, axis=1).mean(axis=2)
    ripple = flattened[:, _COLOURING // 2 : -(_COLOURING // 2)] - smooth
    return np.asarray(ripple / (np.linalg.norm(ripple, axis=1, keepdims=True) + _TINY), np.float32)
