"""The microphone's sound, a frame at a time: with the narrator taken out, on the tape, and judged."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

import numpy as np

from voices.hearing.audio.activity import FRAME, Activity, Frame
from voices.hearing.audio.echo import EchoControl
from voices.hearing.audio.tape import Samples, Tape, seconds

_REMEMBERED = seconds(32)


class Ear:
    def __init__(self) -> None:
        #: What was heard, and what was played meanwhile.
        self.tape, self.played = Tape(_REMEMBERED), Tape(_REMEMBERED)
        self.echo = EchoControl()
        self.narrated_until = -inf
        self._activity = Activity()
        # What was heard and what was played, short of a whole frame.
        self._spare = np.zeros((2, 0), np.float32)

    @property
    def lacking(self) -> int:
        """How many more samples would complete a frame."""
        return int(-self._spare.shape[1] % FRAME)

    def frames(self, samples: Samples, played: Samples | None) -> Iterator[Frame]:
        """Each is on the tape by the time it is given."""
        samples = np.where(np.isfinite(samples), samples, 0).clip(-1, 1).astype(np.float32)
        both = np.stack([samples, np.zeros_like(samples) if played is None else played])
        both = np.concatenate([self._spare, both], axis=1)
        whole = both.shape[1] - both.shape[1] % FRAME
        self._spare = both[:, whole:].copy()
        for start in range(0, whole, FRAME):
            heard, narration = both[:, start : start + FRAME]
            self.played.record(narration)
            cleaned = self.echo.clean(heard, narration)
            self.tape.record(cleaned.samples)
            frame = self._activity.judge(cleaned.samples, masked=cleaned.only_echo)
            if cleaned.narrated:
                self.narrated_until = self.tape.now
            yield replace(frame, speech=False, loud=False) if cleaned.only_echo else frame

    def reset(self) -> None:
        """The audio has a gap."""
        self._spare = self._spare[:, :0]
        self._activity.reset()
