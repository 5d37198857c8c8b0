"""Reads a sound file as the microphone would deliver it."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import miniaudio
import numpy as np
import soundfile
import soxr

from voices.heard import Heard
from voices.hearing.audio.channels import Channels
from voices.hearing.audio.tape import RATE, Samples
from voices.hearing.pipeline import Hearing
from voices.hearing.recogniser import Recogniser
from voices.messages import Question

#: For an MP3 or a pipe, which are held in memory.
_MOST_MEGABYTES = 200
_MP3_FRAMES = 16_384


class RecordingError(ValueError):
    """The file cannot be read as sound."""


def play(
    recogniser: Recogniser, question: Question, recording: Iterable[Samples], meaning: Path | None = None
) -> list[Heard]:
    """All that is heard in a recording, by a listener who has heard nothing before."""
    hearing = Hearing(recogniser, meaning)
    hearing.ask(question)
    return [heard for block in recording for heard in hearing.feed(block)] + hearing.flush()


def blocks(path: Path) -> Iterator[Samples]:
    """The recording in 16 kHz mono, about a second at a time, whatever its own rate, channels and length."""
    try:
        with path.open("rb") as file:
            source = file if file.seekable() else io.BytesIO(_whole(file, path))
            with soundfile.SoundFile(source) as recording:
                resampler = soxr.ResampleStream(recording.samplerate, RATE, 1)
                channels = Channels(recording.samplerate)
                for block in _decoded(recording, source, path):
                    yield resampler.resample_chunk(channels.mono(np.nan_to_num(block, posinf=0, neginf=0)))
                yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
    except OSError as error:
        raise RecordingError(f"Cannot read {path}: {(error.strerror or str(error)).lower()}.") from error
    except (soundfile.SoundFileError, miniaudio.MiniaudioError, TypeError) as error:
        raise RecordingError(
            f"Cannot read {path}: it is not a whole WAV, FLAC, Ogg or MP3 recording."
        ) from error


def _decoded(recording: soundfile.SoundFile, source: BinaryIO, path: Path) -> Iterator[Samples]:
    """Blocks with a column for each channel."""
    rate, channels = recording.samplerate, recording.channels
    if recording.format != "MP3":
        while len(block := recording.read(rate, "float32", always_2d=True)):
            yield block
        return
    # libsndfile guesses an MP3's length from its first frame where no header gives it, and stops there.
    source.seek(0)
    floats = miniaudio.SampleFormat.FLOAT32
    for block in miniaudio.stream_memory(_whole(source, path), floats, channels, rate, _MP3_FRAMES):
        yield np.frombuffer(block, np.float32).reshape(-1, channels)


def _whole(source: BinaryIO, path: Path) -> bytes:
    content = source.read(_MOST_MEGABYTES * 10**6 + 1)
    if len(content) > _MOST_MEGABYTES * 10**6:
        raise RecordingError(f"Cannot read {path}: an MP3 or a pipe may hold {_MOST_MEGABYTES} MB.")
    return content
