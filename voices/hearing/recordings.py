"""Reads a sound file as the microphone would deliver it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from voices.heard import Heard
from voices.hearing.audio.channels import Channels
from voices.hearing.audio.tape import RATE, Samples
from voices.hearing.pipeline import Hearing
from voices.hearing.recogniser import Recogniser
from voices.messages import Question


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
        with path.open("rb") as file, soundfile.SoundFile(file) as recording:
            resampler = soxr.ResampleStream(recording.samplerate, RATE, 1)
            channels = Channels(recording.samplerate)
            while len(block := recording.read(recording.samplerate, "float32", always_2d=True)):
                yield resampler.resample_chunk(channels.mono(np.nan_to_num(block, posinf=0, neginf=0)))
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)
    except OSError as error:
        raise RecordingError(f"Cannot read {path}: {(error.strerror or str(error)).lower()}.") from error
    except (soundfile.SoundFileError, TypeError) as error:
        raise RecordingError(
            f"Cannot read {path}: it is not a whole WAV, FLAC, Ogg or MP3 recording."
        ) from error
