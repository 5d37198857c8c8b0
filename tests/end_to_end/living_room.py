"""A made-up living room, the same in every run: its echo, and someone washing up next door."""

import numpy as np

from tests.speakers import RATE

#: An echo dies away by 60 dB in this time, as in a furnished room.
_ECHO_SECONDS = 0.4
_ECHO_BELOW_THE_VOICE_DB = 6


def echo():
    """The impulse response: the direct sound, and after 5 ms the reflections."""
    seconds = np.arange(round(_ECHO_SECONDS * RATE)) / RATE
    response = np.random.default_rng(0).normal(size=len(seconds)) * 1000 ** (-seconds / _ECHO_SECONDS)
    response[seconds < 0.005] = 0
    response *= 10 ** (-_ECHO_BELOW_THE_VOICE_DB / 20) / np.linalg.norm(response)
    response[0] = 1
    return response


def washing_up(seconds):
    """A running tap, and about once a second the ring of a plate."""
    chance = np.random.default_rng(0)
    sound = np.convolve(chance.normal(size=seconds * RATE), np.ones(8) / 8, "same")
    ring = np.arange(RATE // 5) / RATE
    for start in chance.integers(len(sound) - len(ring), size=seconds):
        tones = np.sin(2 * np.pi * np.outer(chance.uniform(1500, 6000, 3), ring)).sum(axis=0)
        sound[start : start + len(ring)] += chance.uniform(0.5, 2) * tones * np.exp(-30 * ring)
    return 0.01 * sound / sound.std()
