"""A browser as the loudspeaker: it fetches each speech as a WAV file."""

import io
import wave
from array import array
from collections.abc import Iterator
from contextlib import contextmanager

from voices.formats import CLIP_RATE, gain

_KEPT = 4


class Screen:
    def __init__(self) -> None:
        self.wanted = False
        self.playing = False
        #: By the id of the speech. Replaced and never changed, so any thread may read it.
        self.recordings: dict[int, bytes] = {}

    @contextmanager
    def offering(self, speech: int, clip: bytes, volume: float) -> Iterator[None]:
        earlier = list(self.recordings.items())[1 - _KEPT :]
        self.recordings = dict([*earlier, (speech, _wav(clip, gain(volume)))])
        self.playing = True
        try:
            yield
        finally:
            self.playing = False


def _wav(clip: bytes, factor: float) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, CLIP_RATE, 0, "NONE", ""))
        writer.writeframes(array("h", [int(sample * factor) for sample in array("h", clip)]))
    return file.getvalue()
