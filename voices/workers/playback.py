"""What the speaker has played, lined up with the microphone's audio for the echo canceller.

Both streams count their samples. Their clocks wobble, so these only say how the two counts are related.
"""

from collections import deque
from statistics import median

import numpy as np
import soxr

from voices.formats import HEARING_RATE
from voices.speaking.samples import Samples
from voices.wire import Audio, Played

# In samples. The playback is taken this early, so that it is ahead of its echo whatever the clocks' error.
_LEAD = HEARING_RATE * 96 // 1000
#: Once the counts have drifted this far from the clocks, they are lined up afresh.
WOBBLE = HEARING_RATE * 64 // 1000
_KEPT = HEARING_RATE * 8
_CLOCK_READINGS = 25


class Tap:
    """On the speaker's side: its blocks at the rate of hearing, counted as if its silences were sent too."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._resampler = soxr.ResampleStream(rate, HEARING_RATE, 1)
        self._taken = self._given = 0

    def played(self, index: int, at: float, block: Samples) -> Played:
        """`block` begins at that index of the speaker's stream, and is heard at the time `at`."""
        seconds, rest = divmod(index - self._taken, self._rate)
        self._given += seconds * HEARING_RATE
        self._taken = index + len(block)
        samples = self._resampler.resample_chunk(np.pad(block, (rest, 0)))
        first, self._given = self._given, self._given + len(samples)
        return Played(first, at - index / self._rate, samples.tobytes())


class Playback:
    """On the recogniser's side."""

    def __init__(self) -> None:
        self._pieces: deque[tuple[int, Samples]] = deque()
        self._speaker_zeros: deque[float] = deque(maxlen=_CLOCK_READINGS)
        self._microphone_zeros: deque[float] = deque(maxlen=_CLOCK_READINGS)
        #: The speaker's count less the microphone's.
        self._offset: int | None = None

    def add(self, played: Played) -> None:
        if self._pieces and played.index < self._pieces[-1][0]:
            # The speaker has been started again.
            self._pieces.clear()
            self._speaker_zeros.clear()
        self._speaker_zeros.append(played.zero)
        self._pieces.append((played.index, np.frombuffer(played.samples, np.float32)))
        while self._pieces[0][0] < played.index - _KEPT:
            self._pieces.popleft()

    def note(self, audio: Audio) -> None:
        zero = audio.start - audio.index / HEARING_RATE
        if self._microphone_zeros and abs(zero - self._microphone_zeros[-1]) > 1:
            self._microphone_zeros.clear()
        self._microphone_zeros.append(zero)
        if self._speaker_zeros:
            offset = round((median(self._microphone_zeros) - median(self._speaker_zeros)) * HEARING_RATE)
            if self._offset is None or abs(offset - self._offset) > WOBBLE:
                self._offset = offset

    def is_awaited(self, audio: Audio) -> bool:
        """Whether the narrator was sounding, and what it played during this audio has yet to come."""
        if self._offset is None or not self._pieces:
            return False
        index, samples = self._pieces[-1]
        return bool(samples.any()) and index + len(samples) < self._start_of(audio) + audio.length

    def during(self, audio: Audio) -> Samples:
        played = np.zeros(audio.length, np.float32)
        if self._offset is None:
            return played
        start = self._start_of(audio)
        for index, samples in reversed(self._pieces):
            if index + len(samples) <= start:
                break
            first, after = max(index, start), min(index + len(samples), start + len(played))
            if first < after:
                played[first - start : after - start] = samples[first - index : after - index]
        return played

    def _start_of(self, audio: Audio) -> int:
        return audio.index + (self._offset or 0) + _LEAD
