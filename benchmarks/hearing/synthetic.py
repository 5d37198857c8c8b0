"""Synthetic voices, for our own phrases, which nobody has recorded."""

import hashlib
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from platformdirs import user_cache_dir

from voices.hearing import recordings
from voices.hearing.audio.tape import RATE, Samples, seconds
from voices.models.store import ModelStore
from voices.speaking.piper_voice import PiperVoice
from voices.speaking.samples import from_clip

VOICES = {
    "tune": ("piper-en_US-ljspeech-medium", "flite-rms", "flite-awb"),
    "report": ("piper-en_US-john-medium", "piper-en_GB-cori-high", "flite-slt"),
}

# Piper never says a line the same way twice, so each is kept, and two runs can be compared.
_KEPT = Path(user_cache_dir("dixit-companion")) / "benchmark"
_PAUSE = " ... "


def say(text: str, voice: str) -> Samples:
    """The text between two short silences. Where it holds " ... ", the speaker thinks for a while."""
    pieces = [np.pad(_line(piece, voice), (0, seconds(1.5))) for piece in text.split(_PAUSE)]
    return np.pad(np.concatenate(pieces)[: -seconds(1.1)], (seconds(0.4), 0))


def _line(text: str, voice: str) -> Samples:
    path = _KEPT / f"{voice}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        samples = _synthesise(text, voice)
        loud = np.flatnonzero(np.abs(samples) > 0.01 * np.abs(samples).max())
        _KEPT.mkdir(parents=True, exist_ok=True)
        np.save(path, samples[loud[0] : loud[-1]] * np.float32(0.4) / np.abs(samples).max())
    return np.asarray(np.load(path), np.float32)


def _synthesise(text: str, voice: str) -> Samples:
    program, _, name = voice.partition("-")
    if program == "piper":
        return from_clip(_piper(voice).speak(text, "en", 1 / 1.1), RATE)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "line.wav"
        commands = {
            "flite": ["flite", "-voice", name, "-o", str(path), "-t", text],
            "espeak": ["espeak-ng", "-v", name, "-s", "150", "-w", str(path), text],
        }
        subprocess.run(commands[program], check=True)
        return np.concatenate(list(recordings.blocks(path)))


@cache
def _piper(name: str) -> PiperVoice:
    return PiperVoice(ModelStore().get(name))
