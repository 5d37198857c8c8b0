"""One run's settings, and the ways in which a recording is put to the product and to its peer."""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from benchmarks.hearing import corpus, synthetic, taken
from companion.cli.commands.expectations import Expectation
from voices.heard import Heard
from voices.hearing import recordings
from voices.hearing.audio.tape import RATE, Samples
from voices.hearing.recogniser import Recogniser
from voices.messages import Question
from voices.models.store import ModelStore

#: A measure's name, and its figure.
Row = tuple[str, str]


@dataclass
class Trial:
    recogniser: Recogniser
    part: str
    #: "clean", "living" or "kitchen".
    room: str
    verbose: bool = False
    #: By how many decibels the microphone is turned down.
    quieter: float = 0.0
    #: Only every so manyth recording or line is taken.
    every: int = 1
    language: str = "en"

    @property
    def parts(self) -> tuple[str, ...]:
        return ("tune", "report") if self.part == "all" else (self.part,)

    def placed(self, samples: Samples, turn: int, before: int = 0) -> Samples:
        if self.room == "living":
            samples = corpus.in_living_room(samples, turn, before)
        elif self.room == "kitchen":
            samples = corpus.in_kitchen(np.pad(samples, (before, 0)), turn)
        else:
            samples = np.pad(samples, (before, 0))
        return corpus.quieter(samples, self.quieter) if self.quieter else samples

    def recorded(self, folder: str, prefix: str = "") -> Iterator[tuple[corpus.Recording, Samples]]:
        for turn, recording in list(enumerate(corpus.recorded(folder, self.part, prefix)))[:: self.every]:
            yield recording, self.placed(recording.samples, turn)

    def lines(self, script: dict[str, list[Any]]) -> Iterator[tuple[int, str, Any]]:
        """Every line of the script for every voice, numbered."""
        pairs = [(v, line) for part in self.parts for line in script[part] for v in synthetic.VOICES[part]]
        return ((turn, *pair) for turn, pair in list(enumerate(pairs))[:: self.every])

    def hear(self, question: Question, samples: Samples) -> list[Heard]:
        return recordings.play(self.recogniser, question, np.split(samples, range(RATE, len(samples), RATE)))

    def gist(self, expected: Expectation, samples: Samples) -> object:
        return expected.gist(self.hear(expected.question, samples))

    def peer(self, samples: Samples) -> str:
        return " ".join(segment.text for segment in self._peer.transcribe(samples, language="en")[0]).strip()

    def yardstick(self) -> float:
        """The processor time of stock faster-whisper tiny, greedy and on one thread, on 4 seconds."""
        start = time.process_time()
        list(self._tiny_peer.transcribe(self._four_seconds, language="en", beam_size=1)[0])
        return time.process_time() - start

    def check(self, right: bool, what: str, heard: object) -> bool:
        if self.verbose and not right:
            if isinstance(heard, list):
                heard = list(map(taken.in_short, heard))
            print(f"    {what}: {heard!r}", file=sys.stderr)
        return right

    @cached_property
    def _peer(self) -> Any:
        return _stock("whisper-base", threads=0)

    @cached_property
    def _tiny_peer(self) -> Any:
        return _stock("whisper-tiny", threads=1)

    @cached_property
    def _four_seconds(self) -> Samples:
        sentences = [recording.samples for recording in corpus.recorded("phrases", prefix="ls_")]
        return min(sentences, key=lambda samples: abs(len(samples) - 4 * RATE))


def _stock(name: str, threads: int) -> Any:
    from faster_whisper import WhisperModel

    return WhisperModel(str(ModelStore().get(name)), device="cpu", compute_type="int8", cpu_threads=threads)


Measure = Callable[[Trial], Iterator[Row]]


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes) / max(len(outcomes), 1):.1%} ({sum(outcomes)}/{len(outcomes)})"
