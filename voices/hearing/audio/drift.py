"""Follows the echo as it comes ever earlier or later, because microphone and loudspeaker keep two clocks.

Each quarter of a second gives a rough picture of the room: the whitened cross-spectrum of what was heard and
what was played. How far that lies from the pictures before it is the lag, which a Kalman filter follows, with
its rate, through the silences too. The canceller has no part in this, so its mistakes cannot feed on it.
"""

import numpy as np
from numpy.typing import NDArray

from voices.hearing.audio.activity import FRAME
from voices.hearing.audio.tape import RATE, Samples

# Lags are in samples, and rates in samples a frame.
_PPM = FRAME * 1e-6
_HEARD, _PLAYED, _SIZE = 8 * FRAME, 16 * FRAME, 32 * FRAME
_TAPERS = np.hanning(_HEARD) ** 0.5, np.hanning(_PLAYED) ** 0.25
_BAND = slice(150 * _SIZE // RATE, 4000 * _SIZE // RATE)
_TURNS = 2j * np.pi * np.fft.rfftfreq(_SIZE)
_KEPT = 0.95
#: More than `Playback` corrects at once.
_FARTHEST = 1500
# How far the best lag must stand out from the others to be believed, and to prove a jump at the first sight.
_CLEAR, _VERY_CLEAR = 6.0, 20.0
#: The error of a reading, times how far it stands out.
_BLUR = 3.0
_A_FRAME_ON = np.array([[1.0, 1.0], [0.0, 1.0]])
_WANDER = np.diag([1e-5, (0.03 * _PPM) ** 2])
_FIRST_DOUBT, _DOUBT_AFTER_A_JUMP = (100 * _PPM) ** 2, (5 * _PPM) ** 2


class Drift:
    def __init__(self) -> None:
        self._lag_and_rate = np.zeros(2)
        self._doubt = np.diag([0.0, _FIRST_DOUBT])
        self._room = np.zeros(len(_TURNS), complex)
        self._heard: list[Samples] = []
        self._played = np.zeros(_PLAYED, np.float32)
        self._given = self._last_surprise = 0.0

    @property
    def variance(self) -> float:
        """Of the lag. It grows through a silence."""
        return float(self._doubt[0, 0])

    def wait(self) -> None:
        """A frame goes by in which nothing is played."""
        self._advance()
        self._heard.clear()

    def follow(self, heard: Samples, played: Samples) -> float:
        """How much later the echo comes than at the last call."""
        self._advance()
        self._played = np.concatenate([self._played[FRAME:], played])
        self._heard.append(heard)
        if len(self._heard) * FRAME == _HEARD:
            # The latest of what was played has yet to reach the microphone.
            if self._played[: -_HEARD // 2].any():
                self._measure(np.concatenate(self._heard))
            self._heard.clear()
        before, self._given = self._given, float(self._lag_and_rate[0])
        return self._given - before

    def _advance(self) -> None:
        self._lag_and_rate = _A_FRAME_ON @ self._lag_and_rate
        self._doubt = _A_FRAME_ON @ self._doubt @ _A_FRAME_ON.T + _WANDER

    def _measure(self, heard: Samples) -> None:
        picture = _picture(heard, self._played)
        age = np.average(np.arange(_HEARD, 0, -1), weights=heard**2 + 1e-20) / FRAME
        then = np.array([1.0, -age])
        if self._room.any():
            expected = np.exp(_TURNS * (then @ self._lag_and_rate))
            self._correct(then, *_peak(picture * expected * self._room.conj()))
        else:
            # Lags count from here.
            self._doubt[0] = self._doubt[:, 0] = 0
        self._room = _KEPT * self._room + picture * np.exp(_TURNS * (then @ self._lag_and_rate))

    def _correct(self, then: NDArray[np.float64], surprise: float, clarity: float) -> None:
        before, self._last_surprise = self._last_surprise, surprise
        if clarity < _CLEAR:
            return
        spread = then @ self._doubt @ then + (_BLUR / clarity) ** 2
        if abs(surprise) < 4 * spread**0.5 + 1:
            gain = self._doubt @ then / spread
            self._lag_and_rate += gain * surprise
            self._doubt -= np.outer(gain, then @ self._doubt)
        elif clarity > _VERY_CLEAR or abs(surprise - before) < 1:
            # A stream has slipped, or the rate is not what it seemed. Seen once and faintly, it may be only
            # a reflection that outlasts the voice.
            self._lag_and_rate[0] += surprise
            self._doubt += np.diag([(_BLUR / clarity) ** 2, _DOUBT_AFTER_A_JUMP])


def _picture(heard: Samples, played: Samples) -> NDArray[np.complex128]:
    cross = np.fft.rfft(heard * _TAPERS[0], _SIZE) * np.fft.rfft(played * _TAPERS[1], _SIZE).conj()
    picture = np.zeros(len(cross), complex)
    picture[_BAND] = cross[_BAND] / (np.abs(cross[_BAND]) + 1e-20)
    return picture


def _peak(spectrum: NDArray[np.complex128]) -> tuple[float, float]:
    """The lag at which two pictures agree best, to a fraction of a sample, and how far it stands out."""
    agreement = np.roll(np.fft.irfft(spectrum), _FARTHEST)[: 2 * _FARTHEST]
    best = int(agreement[1:-1].argmax()) + 1
    before, top, after = agreement[best - 1 : best + 2]
    if before + after >= 2 * top:
        return 0.0, 0.0
    return best - _FARTHEST + (before - after) / (2 * (before - 2 * top + after)), top / agreement.std()
