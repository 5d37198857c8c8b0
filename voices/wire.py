"""What passes between the program and its children. Times are `time.monotonic`, which all of them share."""

import pickle
import struct
from dataclasses import dataclass
from pathlib import Path

from voices.formats import HEARING_RATE
from voices.messages import Question
from voices.models.choice import Pick

#: On a pipe, each message is its size and then its pickle.
HEADER = struct.Struct("<I")


def pack(message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


@dataclass(frozen=True)
class Pulse:
    """From any child with nothing else to say: it has not hung."""


@dataclass(frozen=True)
class Audio:
    """From the microphone, and on to the recogniser."""

    start: float
    samples: bytes
    #: How many samples the microphone has given before these.
    index: int = 0

    @property
    def length(self) -> int:
        return len(self.samples) // 4

    @property
    def end(self) -> float:
        return self.start + self.length / HEARING_RATE

    def since(self, moment: float) -> "Audio":
        skipped = max(0, round((moment - self.start) * HEARING_RATE))
        return Audio(self.start + skipped / HEARING_RATE, self.samples[4 * skipped :], self.index + skipped)


@dataclass(frozen=True)
class Played:
    """From the speaker, and on to the recogniser: the narrator's voice, as audio to be heard."""

    #: How many samples the speaker has played before these, and when it would have played the first.
    index: int
    zero: float
    samples: bytes


@dataclass(frozen=True)
class Narrating:
    """To the recogniser: the words that are about to be played."""

    text: str


@dataclass(frozen=True)
class Meter:
    """To the microphone."""

    on: bool


@dataclass(frozen=True)
class Play:
    """To the speaker: the next part of the speech with that number."""

    number: int
    clip: bytes
    last: bool


@dataclass(frozen=True)
class Overlay:
    """To the speaker: a clip to mix into whatever plays."""

    clip: bytes


@dataclass(frozen=True)
class StopPlaying:
    number: int


@dataclass(frozen=True)
class Volume:
    value: float


@dataclass(frozen=True)
class Sounded:
    """From the speaker: when the first, or the `last`, sample of a speech leaves it."""

    number: int
    at: float
    last: bool


@dataclass(frozen=True)
class RecogniserSetup:
    """Sets up the recogniser with the first of `picks` that loads."""

    picks: tuple[Pick, ...]
    #: What is lacking of the models that suit the machine best, if anything.
    excuse: str


@dataclass(frozen=True)
class SetQuestion:
    question: Question | None


@dataclass(frozen=True)
class Gap:
    """To the recogniser: the microphone goes deaf here."""


@dataclass(frozen=True)
class Overheard:
    """To the recogniser: a clip to take for speech in the room."""

    clip: bytes


@dataclass(frozen=True)
class Dictated:
    """From the recogniser: the sound of the dictation that it is about to report."""

    clip: bytes


@dataclass(frozen=True)
class VoiceSetup:
    """Sets up the voice."""

    language: str
    #: The Piper voice of each language that has one.
    folders: dict[str, Path]
    #: Why `language` has none, if one was wanted.
    excuse: str


@dataclass(frozen=True)
class Sentence:
    """To the voice, which answers with each `Piece` of its clip, and then with a `Spoken`."""

    text: str
    language: str
    speed: float
    #: Said the same way every time.
    steady: bool = False


@dataclass(frozen=True)
class Piece:
    clip: bytes


@dataclass(frozen=True)
class Spoken:
    sentence: Sentence
    failed: bool
