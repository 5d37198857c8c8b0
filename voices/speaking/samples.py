"""Converts between samples at any rate and the clips that are played."""

from collections.abc import Iterable, Iterator

import numpy as np
import soxr
from numpy.typing import NDArray

from voices.formats import CLIP_RATE

Samples = NDArray[np.float32]

_PEAK = 0.85
_LOUDEST_GAIN = 20
#: Quieter than this, beside the peak, is silence.
_FLOOR = 0.01
_SILENCE = 1e-4
#: A sudden change of gain would click.
_FADE = 0.005
_MARGIN_BEFORE = 0.02
#: The room rings on after the last word. That falls in this margin, while the microphone is still deaf.
_MARGIN_AFTER = 0.06


def to_clip(samples: Samples, rate: int) -> bytes:
    """Trimmed of the silence round it, and as loud as every other clip. Empty if it is all silence."""
    return b"".join(clip_in_pieces([samples], rate))


def clip_in_pieces(sounds: Iterable[Samples], rate: int, peak: float = 0.0) -> Iterator[bytes]:
    """The same for a sound that is still being made. It is taken to have that `peak` until it is louder."""
    resampler = soxr.ResampleStream(rate, CLIP_RATE, 1)
    quiet, gain = np.zeros(0, np.float32), 0.0
    for sound in sounds:
        peak = max(peak, float(np.abs(sound).max(initial=0)))
        held = np.concatenate([quiet, sound])
        loud = np.flatnonzero(np.abs(held) > max(_FLOOR * peak, _SILENCE))
        if not len(loud):
            quiet = held
            continue
        first = 0 if gain else max(0, loud[0] - round(_MARGIN_BEFORE * rate))
        kept, quiet = held[first : loud[-1] + 1], held[loud[-1] + 1 :]
        before, gain = gain, min(_PEAK / peak, _LOUDEST_GAIN)
        gains = np.interp(np.arange(len(kept)), (0, _FADE * rate), (before or gain, gain))
        yield _as_bytes(resampler.resample_chunk((kept * gains).astype(np.float32)))
    if gain:
        yield _as_bytes(
            resampler.resample_chunk(np.zeros(round(_MARGIN_AFTER * rate), np.float32), last=True)
        )


def from_clip(clip: bytes, rate: int) -> Samples:
    samples = (np.frombuffer(clip, np.int16) / 32768).astype(np.float32)
    return samples if rate == CLIP_RATE else np.asarray(soxr.resample(samples, CLIP_RATE, rate), np.float32)


def _as_bytes(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes()
