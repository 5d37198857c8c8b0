"""Sounds with no words in them. Nobody has recorded these for us either, so they are computed."""

import numpy as np

from voices.hearing.audio.tape import RATE, Samples, seconds


def hum(seed: int) -> Samples:
    """A tune of six notes through closed lips: a few low harmonics, with a waver."""
    return _tune(seed, np.random.default_rng(seed).uniform(110, 240), [1, 0.5, 0.2, 0.1, 0.05, 0.03, 0.02])


def whistle(seed: int) -> Samples:
    return _tune(seed, np.random.default_rng(seed).uniform(900, 1400), [1, 0.02])


def cough(seed: int) -> Samples:
    """Two or three bursts of breath through a throat's resonances, each ending with a little voice."""
    chance = np.random.default_rng(seed)
    time = np.arange(seconds(0.36)) / RATE
    hertz = np.fft.rfftfreq(len(time), 1 / RATE)
    bursts = []
    for _ in range(chance.integers(2, 4)):
        peaks = np.array([550, 1450, 2500]) * chance.uniform(0.85, 1.15, 3)
        throat = sum(1 / (1 + ((hertz - peak) / 160) ** 2) / (1 + n) for n, peak in enumerate(peaks))
        voice = (time * chance.uniform(150, 260) % 1 - 0.5) * np.exp(-(((time - 0.17) / 0.03) ** 2))
        breath = chance.normal(size=len(time)) * np.exp(-time / 0.07) * np.minimum(time / 0.008, 1)
        bursts.append(np.fft.irfft(np.fft.rfft(breath + voice) * throat))
    return _framed(np.concatenate(bursts))


def hiss(seed: int) -> Samples:
    """A quiet room."""
    return np.asarray(np.random.default_rng(seed).normal(0, 0.002, seconds(4)), np.float32)


def _tune(seed: int, keynote: float, harmonics: list[float]) -> Samples:
    note = seconds(0.42)
    steps = np.repeat(np.random.default_rng(seed).choice([0, 2, 4, 5, 7, 9], 6), note)
    time = np.arange(len(steps)) / RATE
    glide = np.convolve(np.pad(steps, 400, mode="edge"), np.ones(801) / 801, "valid")
    phase = 2 * np.pi * np.cumsum(keynote * 2 ** ((glide + 0.25 * np.sin(34 * time)) / 12)) / RATE
    swell = np.abs(np.sin(np.pi * np.arange(len(steps)) / note)) ** 0.3
    return _framed(swell * sum(size * np.sin(n * phase) for n, size in enumerate(harmonics, 1)))


def _framed(samples: Samples) -> Samples:
    return np.asarray(np.pad(0.4 * samples / np.abs(samples).max(), seconds(0.8)), np.float32)
