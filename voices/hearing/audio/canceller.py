"""Predicts the narrator's echo from what was played, and subtracts it.

WebRTC's canceller is not used, since it also turns down whoever talks over the narrator. With the two equally
loud, `benchmarks/barge_in.py` heard "stop" 0 times in 10 through it, and 6 times through this.
"""

import numpy as np

from voices.hearing.audio.activity import FRAME, VOICE
from voices.hearing.audio.drift import Drift
from voices.hearing.audio.tape import Samples

# Times are in frames. The filter spans the way from loudspeaker to microphone, and the room's ringing.
SPAN = 20
#: A played sound reaches the microphone within so many frames.
ARRIVAL = 7

# How much of the room stays the same from one frame to the next.
_STEADINESS = 0.9995
_FIRST_UNCERTAINTY = 0.3
_TURNS = 2j * np.pi * np.fft.rfftfreq(SPAN * FRAME)
#: A prediction that fails may only have slipped, and `Drift` has this long to find it again.
_LOST_FOR_GOOD = 28
#: A prediction that is one sample out leaves about this share of a voice.
_MISS_OF_A_SAMPLE = 0.15
#: After a glitch, or a move of the box, the prediction adds to the echo.
_WORST_MISS = 4.0
_SILENCE = 1e-12


class Canceller:
    """A Kalman filter for each frequency. It learns slowly while someone talks, and never distorts them."""

    def __init__(self) -> None:
        #: The `voice_power` that the last frame was bound to keep, for what is not yet known of the room.
        self.unlearnt = 0.0
        self._drift = Drift()
        self._spectra = np.zeros((SPAN, FRAME + 1), np.complex64)
        self._noise = np.zeros(FRAME + 1, np.float32)
        self._previous = np.zeros(FRAME, np.float32)
        # How well the prediction has matched the microphone of late, and the power of each.
        self._match = self._predicted = self._heard = 0.0
        self._lost_for = 0
        self._start_learning()

    @property
    def likely_miss(self) -> float:
        """How much may be left, as a share of the echo's usual power."""
        return _WORST_MISS if self._lost_for else min(_WORST_MISS, _MISS_OF_A_SAMPLE * self._drift.variance)

    @property
    def is_new(self) -> bool:
        """Whether it has just begun to learn the room afresh."""
        return not self._taps.any()

    def wait(self) -> None:
        """A frame goes by in which nothing is played."""
        self._drift.wait()

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        self._spectra = np.roll(self._spectra, 1, axis=0)
        self._spectra[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        self._delay(self._drift.follow(heard, played))
        room = np.fft.rfft(self._taps, 2 * FRAME)
        predicted = np.fft.irfft((room * self._spectra).sum(axis=0))[FRAME:]
        rest = np.asarray(heard - predicted, np.float32)
        self._learn(rest, np.abs(room) ** 2)
        self._match = 0.9 * self._match + float(heard @ predicted)
        self._predicted = 0.9 * self._predicted + float(predicted @ predicted)
        self._heard = 0.9 * self._heard + float(heard @ heard)
        # A prediction that has shrunk to nothing is no longer wrong, but it is not found again either.
        needed = 0.3 * (max(self._predicted, self._heard) if self._lost_for else self._predicted)
        self._lost_for = self._lost_for + 1 if self._match < needed else 0
        if self._lost_for > _LOST_FOR_GOOD:
            self._start_learning()
        return rest

    def _start_learning(self) -> None:
        #: The room's answer to a click, a frame to a row.
        self._taps = np.zeros((SPAN, FRAME), np.float32)
        by_age = _FIRST_UNCERTAINTY * 0.7 ** (np.arange(SPAN) - ARRIVAL).clip(min=0)
        self._uncertainty = np.outer(by_age, np.ones(FRAME + 1)).astype(np.float32)
        self._match = self._predicted = self._heard = 0.0
        self._lost_for = 0

    def _delay(self, samples: float) -> None:
        later = np.fft.irfft(np.fft.rfft(self._taps.ravel()) * np.exp(-_TURNS * samples))
        self._taps[:] = later.reshape(SPAN, FRAME)
        if abs(samples) > 1:
            self._match = self._predicted = self._heard = 0.0

    def _learn(self, rest: Samples, room_powers: Samples) -> None:
        error = np.fft.rfft(np.pad(rest, (FRAME, 0)))
        powers = np.abs(self._spectra) ** 2
        self._noise = 0.5 * self._noise + 0.5 * np.abs(error) ** 2
        unknown = (self._uncertainty * powers).sum(axis=0)
        # These spectra are of two frames, and have twice the bins.
        self.unlearnt = float(unknown[2 * VOICE.start : 2 * VOICE.stop].sum()) / 4
        step = self._uncertainty / (unknown + 2 * self._noise + _SILENCE)
        self._taps += np.fft.irfft(step * self._spectra.conj() * error, axis=1)[:, :FRAME]
        self._uncertainty *= _STEADINESS * (1 - 0.5 * step * powers)
        self._uncertainty += (1 - _STEADINESS) * room_powers
