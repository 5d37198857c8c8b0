"""Converts between samples at any rate and the clips that are played."""

import numpy as np
import soxr
from numpy.typing import NDArray

from voices.formats import CLIP_RATE

Samples = NDArray[np.float32]

_PEAK = 0.85
_LOUDEST_GAIN = 20
#: Quieter than this, beside the peak, is silence.
_FLOOR = 0.01
_MARGIN_BEFORE = 0.02
#: The room rings on after the last word. That falls in this margin, while the microphone is still deaf.
_MARGIN_AFTER = 0.06


def to_clip(samples: Samples, rate: int) -> bytes:
    """Trimmed of the silence round it, and as loud as every other clip. Empty if it is all silence."""
    peak = float(np.abs(samples).max(initial=0))
    if not peak > 1e-4:
        return b""
    loud = np.flatnonzero(np.abs(samples) > _FLOOR * peak)
    kept = samples[max(0, loud[0] - round(_MARGIN_BEFORE * rate)) : loud[-1] + 1]
    kept = np.pad(kept * min(_PEAK / peak, _LOUDEST_GAIN), (0, round(_MARGIN_AFTER * rate)))
    return (np.clip(_resample(kept, rate, CLIP_RATE), -1, 1) * 32767).astype(np.int16).tobytes()


def from_clip(clip: bytes, rate: int) -> Samples:
    return _resample((np.frombuffer(clip, np.int16) / 32768).astype(np.float32), CLIP_RATE, rate)


def _resample(samples: Samples, rate: int, wanted: int) -> Samples:
    return samples if rate == wanted else np.asarray(soxr.resample(samples, rate, wanted), np.float32)
