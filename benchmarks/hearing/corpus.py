"""Real people's recordings, split by speaker, and the living room that they are played in."""

import csv
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from voices.hearing import recordings
from voices.hearing.audio.tape import Samples

AUDIO = Path(__file__).resolve().parents[3] / "shared" / "audio"

_NOISE_BELOW = 10 ** (-15 / 20)
_KITCHEN_BELOW = 10 ** (-6 / 20)


@dataclass(frozen=True)
class Recording:
    name: str
    #: What was said; for an order its parts, and for an answer its meaning.
    transcript: str
    samples: Samples


def part_of(speaker: str) -> str:
    """Thresholds are set on the `tune` speakers alone, so that the others' figures can be trusted."""
    return "tune" if zlib.crc32(speaker.encode()) % 2 else "report"


@cache
def recorded(folder: str, part: str = "all", prefix: str = "") -> list[Recording]:
    with (AUDIO / folder / "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        Recording(row["file"], _label(row), _read(AUDIO / folder / row["file"]))
        for row in rows
        if row["file"].startswith(prefix) and part in ("all", part_of(_speaker(folder, row)))
    ]


def in_living_room(samples: Samples, turn: int, before: int = 0) -> Samples:
    """With the room's echo, and the noise whose turn it is 15 dB below. That begins `before` the samples."""
    _, noises = _living_room()
    samples = np.pad(samples, (before, 0))
    echoing = with_echo(samples)
    length = len(echoing)
    noise = noises[turn % len(noises)]
    noise = noise.take(np.random.default_rng(turn).integers(len(noise)) + np.arange(length), mode="wrap")
    mixed = echoing + noise * _NOISE_BELOW * _rms(echoing[before:]) / _rms(noise)
    return np.asarray(mixed * np.abs(samples).max() / np.abs(mixed).max(), np.float32)


def with_echo(samples: Samples) -> Samples:
    room, _ = _living_room()
    length = len(samples) + len(room) - 1
    size = 1 << length.bit_length()
    return np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(room, size))[:length]


def in_kitchen(samples: Samples, turn: int) -> Samples:
    """With no echo, and washing up whose loudest 128 ms are 6 dB below the speech's."""
    noise = recorded("noise", prefix="kitchen")[0].samples
    noise = noise.take(
        np.random.default_rng(turn).integers(len(noise)) + np.arange(len(samples)), mode="wrap"
    )
    mixed = samples + noise * _KITCHEN_BELOW * _loudest(samples) / _loudest(noise)
    return np.asarray(mixed / max(1, np.abs(mixed).max()), np.float32)


def quieter(samples: Samples, decibels: float) -> Samples:
    """As a 16-bit microphone that is turned down so far would deliver it."""
    return np.asarray(np.round(samples * 10 ** (-decibels / 20) * 32768) / 32768, np.float32)


def _label(row: dict[str, str]) -> str:
    return row.get("transcript") or row.get("parts") or row.get("said") or row.get("meaning", "")


def _speaker(folder: str, row: dict[str, str]) -> str:
    """Where there is one speaker, or none is named, the files are split."""
    return row["file"] if folder == "words" else row.get("speaker") or row["file"]


def _loudest(samples: Samples) -> float:
    return max(_rms(samples[start : start + 2048]) for start in range(0, len(samples) - 2048, 2048))


@cache
def _living_room() -> tuple[Samples, list[Samples]]:
    return _read(AUDIO / "rooms" / "openair_living_room.flac"), [noise.samples for noise in recorded("noise")]


def _read(path: Path) -> Samples:
    return np.concatenate(list(recordings.blocks(path)))


def _rms(samples: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(samples)))) + 1e-9
