"""Takes the narrator's own voice out of the microphone's sound, so that it can be interrupted."""

from collections import deque
from dataclasses import dataclass
from math import inf, log10

import numpy as np

from voices.hearing.audio.activity import voice_power
from voices.hearing.audio.canceller import ARRIVAL, SPAN, Canceller
from voices.hearing.audio.tape import Samples
from voices.messages import Echo

# Times are in frames. Once a played sound has reached the microphone, it dies away by this much in each.
_RINGING = 0.5
_ENOUGH_TO_MEASURE = 30
_REMEMBERED = 150
# Someone is talking when there is more than so many times the power that the narrator usually leaves, that
# of its sounds that the canceller has yet to learn, and the room's.
_SOMEONE, _UNLEARNT, _ABOVE_THE_ROOM = 6.0, 2.0, 4.0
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
        self._canceller = Canceller()
        self._played = deque([0.0] * SPAN, maxlen=SPAN)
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
        self._played.append(voice_power(played) if played.any() else 0.0)
        if not any(self._played):
            self._room.append(_power(heard))
            self._canceller.wait()
            return Cleaned(heard)
        rest = self._canceller.cancel(heard, played)
        if self._canceller.is_new:
            self._left.clear()
        echo, power, left = self._echo_to_expect(), _power(heard), _power(rest)
        self._loudest = max(self._loudest * 0.99, echo)
        narrated = any(list(self._played)[-ARRIVAL:])
        if narrated and echo > self._loudest / 10:
            self._heard.append(power)
            self._came.append(power / echo)
            self._left.append(left / echo)
        measured = self.measured
        if measured and measured.cancelled:
            return Cleaned(heard, narrated)
        if len(self._left) >= _ENOUGH_TO_MEASURE:
            least = max(self._canceller.likely_miss, _BEST_BELIEVED)
            usual = max(_median(self._left), least * _median(self._came)) * echo
        else:
            usual = inf if narrated else 0.0
        room = _median(self._room)
        someone = left > _SOMEONE * usual + _UNLEARNT * self._canceller.unlearnt + _ABOVE_THE_ROOM * room
        self._talking = _GOES_ON if someone else max(self._talking - 1, 0)
        if left > _MADE_WORSE * power + room:
            # What is left would be a voice of the canceller's own making.
            self._talking, rest, left = 0, heard, power
        if not narrated and usual < room:
            return Cleaned(rest)
        if self._talking:
            return Cleaned(rest, narrated)
        # Only turned down, it would still be understood.
        buried = left <= _ABOVE_THE_ROOM * room
        return Cleaned(rest if buried else np.zeros_like(rest), narrated, only_echo=True)

    def _echo_to_expect(self) -> float:
        ages = range(SPAN - 1, -1, -1)
        return max(
            power * _RINGING ** max(age - ARRIVAL, 0) for age, power in zip(ages, self._played, strict=True)
        )


def _power(samples: Samples) -> float:
    """Little of an "s" can be cancelled, and what is left of it would pass for a player's "yes"."""
    return voice_power(samples) + _SILENCE


def _median(values: deque[float]) -> float:
    return sorted(values)[len(values) // 2]
