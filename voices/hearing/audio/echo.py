"""Takes the narrator's own voice out of the microphone's sound, so that it can be interrupted."""

from collections import deque
from dataclasses import dataclass
from math import inf, log10

import numpy as np

from voices.hearing.audio.activity import FRAME
from voices.hearing.audio.tape import Samples
from voices.messages import Echo

# Times are in frames. The filter spans the way from loudspeaker to microphone, and the room's ringing.
_SPAN = 20
# How much of the room stays the same from one frame to the next.
_STEADINESS = 0.9995
_FIRST_UNCERTAINTY = 0.3
# A played sound reaches the microphone within so many frames, and then dies away by this much in each.
_ARRIVAL = 7
_RINGING = 0.5
_ENOUGH_TO_MEASURE = 30
_REMEMBERED = 150
# Someone is talking when there is this many times the power that the narrator usually leaves.
_SOMEONE = 6.0
_ABOVE_THE_ROOM = 4.0
# What is left comes in bursts, so the canceller is not trusted to leave less than this share of the echo.
_BEST_BELIEVED = 0.02
# Subtracting the prediction adds this much power only where the prediction is wrong.
_MADE_WORSE = 1.5
_GOES_ON = 8
# A device cancels its own voice if that raises the room's noise by less than this, in decibels.
_UNNOTICED = 3.0
_SILENCE = 1e-12


@dataclass(frozen=True)
class Cleaned:
    samples: Samples
    #: Whether the narrator sounds, and whether nobody can be made out beside it.
    narrated: bool = False
    only_echo: bool = False


class EchoControl:
    def __init__(self) -> None:
        self._canceller = _Canceller()
        self._played = deque([0.0] * _SPAN, maxlen=_SPAN)
        self._room = deque([_SILENCE], maxlen=_REMEMBERED)
        # For each frame in which the narrator was loud: the microphone's power, and the shares of what
        # was played that came back, and that were left after cancelling.
        self._came: deque[float] = deque(maxlen=_REMEMBERED)
        self._heard: deque[float] = deque(maxlen=_REMEMBERED)
        self._left: deque[float] = deque(maxlen=_REMEMBERED)
        self._loudest = 0.0
        self._talking = 0

    @property
    def measured(self) -> Echo | None:
        if len(self._heard) < _ENOUGH_TO_MEASURE:
            return None
        decibels = 10 * log10(_median(self._heard) / _median(self._room))
        return Echo(round(max(decibels, 0.0), 1), cancelled=decibels < _UNNOTICED)

    def clean(self, heard: Samples, played: Samples) -> Cleaned:
        """One frame of the microphone, and what was played just ahead of it."""
        self._played.append(float(played @ played))
        if not any(self._played):
            self._room.append(_power(heard))
            return Cleaned(heard)
        rest = self._canceller.cancel(heard, played)
        if self._canceller.has_slipped():
            self._left.clear()
        echo = self._echo_to_expect()
        self._loudest = max(self._loudest * 0.99, echo)
        narrated = any(list(self._played)[-_ARRIVAL:])
        if narrated and echo > self._loudest / 10:
            self._heard.append(_power(heard))
            self._came.append(_power(heard) / echo)
            self._left.append(_power(rest) / echo)
        measured = self.measured
        if measured and measured.cancelled:
            return Cleaned(heard, narrated)
        if len(self._left) >= _ENOUGH_TO_MEASURE:
            usual = max(_median(self._left), _BEST_BELIEVED * _median(self._came)) * echo
        else:
            usual = inf if narrated else 0.0
        room = _median(self._room)
        someone = _power(rest) > _SOMEONE * usual + _ABOVE_THE_ROOM * room
        self._talking = _GOES_ON if someone else max(self._talking - 1, 0)
        if _power(rest) > _MADE_WORSE * _power(heard) + room:
            self._talking = 0
        if not narrated and usual < room:
            return Cleaned(rest)
        if self._talking:
            return Cleaned(rest, narrated)
        # Only turned down, it would still be understood.
        buried = _power(rest) <= _ABOVE_THE_ROOM * room
        return Cleaned(rest if buried else np.zeros_like(rest), narrated, only_echo=True)

    def _echo_to_expect(self) -> float:
        ages = range(_SPAN - 1, -1, -1)
        return max(
            power * _RINGING ** max(age - _ARRIVAL, 0) for age, power in zip(ages, self._played, strict=True)
        )


class _Canceller:
    """A Kalman filter for each frequency. It learns slowly while someone talks, and never distorts them."""

    def __init__(self) -> None:
        shape = _SPAN, FRAME + 1
        self._spectra = np.zeros(shape, np.complex64)
        self._room = np.zeros(shape, np.complex64)
        self._uncertainty = np.zeros(shape, np.float32)
        self._noise = np.zeros(FRAME + 1, np.float32)
        self._previous = np.zeros(FRAME, np.float32)
        # How well the prediction has matched the microphone of late, and its power.
        self._match = self._predicted = 0.0
        self._start_learning()

    def cancel(self, heard: Samples, played: Samples) -> Samples:
        self._spectra = np.roll(self._spectra, 1, axis=0)
        self._spectra[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        predicted = np.fft.irfft((self._room * self._spectra).sum(axis=0))[FRAME:]
        rest = np.asarray(heard - predicted, np.float32)
        self._match = 0.9 * self._match + float(heard @ predicted)
        self._predicted = 0.9 * self._predicted + float(predicted @ predicted)
        self._learn(rest)
        return rest

    def has_slipped(self) -> bool:
        """After a glitch in either stream, or once the box is moved, the prediction is of no use."""
        if self._match >= 0.3 * self._predicted:
            return False
        self._start_learning()
        return True

    def _start_learning(self) -> None:
        self._room[:] = 0
        self._match = self._predicted = 0.0
        self._uncertainty[:] = _FIRST_UNCERTAINTY * 0.7 ** (np.arange(_SPAN) - _ARRIVAL).clip(min=0)[:, None]

    def _learn(self, rest: Samples) -> None:
        error = np.fft.rfft(np.pad(rest, (FRAME, 0)))
        powers = np.abs(self._spectra) ** 2
        self._noise = 0.5 * self._noise + 0.5 * np.abs(error) ** 2
        step = self._uncertainty / ((self._uncertainty * powers).sum(axis=0) + 2 * self._noise + _SILENCE)
        change = np.fft.irfft(step * self._spectra.conj() * error, axis=1)
        self._room += np.fft.rfft(change[:, :FRAME], 2 * FRAME, axis=1)
        self._uncertainty *= _STEADINESS * (1 - 0.5 * step * powers)
        self._uncertainty += (1 - _STEADINESS) * np.abs(self._room) ** 2


def _power(samples: Samples) -> float:
    return float(samples @ samples) + _SILENCE


def _median(values: deque[float]) -> float:
    return sorted(values)[len(values) // 2]
