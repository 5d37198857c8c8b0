"""Synthetic players, who say a line the same way in every run."""

import io
import re
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr
from anyascii import anyascii

from tests.needs import program
from tests.voices.rig import installed

RATE = 16000


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def recorded(path):
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, RATE)


def kept(text, language):
    """In a natural voice, for the few lines in clips/."""
    name = "-".join(re.findall(r"\w+", anyascii(text).lower()))
    return recorded(Path(__file__).parent / "clips" / language / f"{name}.flac")


@cache
def spoken(text, language="en", attempt=0):
    """Piper in English, and eSpeak in any other language. A new attempt has another pace."""
    pace = (1.0, 1.15, 0.9, 1.3, 1.05, 0.8)[attempt % 6]
    if language == "en":
        from piper import SynthesisConfig

        steady = SynthesisConfig(length_scale=pace, noise_scale=0, noise_w_scale=0)
        chunks = list(_piper().synthesize(text, steady))
        joined = np.concatenate([chunk.audio_float_array for chunk in chunks])
        samples = soxr.resample(joined, chunks[0].sample_rate, RATE)
    else:
        command = [program("espeak-ng"), "--stdout", "-v", language, "-s", str(round(145 / pace)), text]
        samples = recorded(io.BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))
    return samples * np.float32(0.4) / np.abs(samples).max()


@cache
def _piper():
    from piper import PiperVoice

    return PiperVoice.load(next(installed("piper-en_US-ljspeech-medium").glob("*.onnx")))
