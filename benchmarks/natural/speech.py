"""A line as someone says it at the table: "Ben found it, (1.2 s) and [Mia] picked Leo's."

A time in round brackets is a pause. A word in square brackets is lost under a clatter of dishes.
"""

import re
import zlib
from functools import cache

import numpy as np

from benchmarks.hearing import corpus
from benchmarks.natural import kokoro
from voices.hearing.audio.tape import Samples, seconds

_PAUSE = re.compile(r" \((\d\.\d) s\) ")
_COVERED = re.compile(r"(.*)\[(.+)\](\S*)(.*)")
#: Kokoro sounds each symbol about this long before the time that it gives for it.
_EARLY = seconds(0.05)
_CLATTERS = 12


def say(line: str, voice: str, language: str = "en") -> Samples:
    """Dry, from the first word to the last."""
    pieces = _PAUSE.split(line)
    return np.concatenate(
        [
            np.zeros(seconds(float(piece)), np.float32) if place % 2 else _breath(piece, voice, language)
            for place, piece in enumerate(pieces)
        ]
    )


def in_living_room(line: str, voice: str, language: str = "en") -> Samples:
    """A line always gets the same stretch of the same noise, which begins before it and outlasts it."""
    samples = np.pad(say(line, voice, language), (0, seconds(0.4)))
    return corpus.in_living_room(samples, zlib.crc32(f"{voice} {line}".encode()), before=seconds(0.6))


def _breath(text: str, voice: str, language: str) -> Samples:
    covered = _COVERED.fullmatch(text)
    if not covered:
        return kokoro.speak(text, voice, language)
    before, word, after = (
        kokoro.phonemes(words, voice, language) for words in (covered[1], covered[2], covered[4])
    )
    head = f"{before} {word}".strip()
    samples, starts = kokoro.pronounce(f"{head}{covered[3]} {after}".strip(), voice)
    start = max(0, starts[len(before)] - _EARLY)
    end = starts[len(head)] - _EARLY if after and not covered[3] else starts[len(head) + len(covered[3])]
    clatter = _clatters()[zlib.crc32(text.encode()) % _CLATTERS][: end - start]
    samples[start:end] = clatter * 0.6 / np.abs(clatter).max()
    return samples


@cache
def _clatters() -> list[Samples]:
    """The sound from each of the loudest moments of the washing up."""
    noise = corpus.recorded("noise", prefix="kitchen")[0].samples
    stretches = noise[: len(noise) // seconds(2) * seconds(2)].reshape(-1, seconds(2))[1:-1]
    peaks = np.abs(stretches).argmax(axis=1) + seconds(2) * np.arange(1, len(stretches) + 1)
    loudest = peaks[np.argsort(-np.abs(noise[peaks]), kind="stable")[:_CLATTERS]]
    return [noise[peak - seconds(0.03) : peak + seconds(2)] for peak in loudest]
