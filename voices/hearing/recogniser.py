"""What the pipeline needs from a speech engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.grammar.pieces import Word
from voices.hearing.turns.cues import Cue


class ModelError(ValueError):
    """The folder does not hold a model that the engine can load."""


class WakePhraseError(ValueError):
    """The engine could never hear this wake phrase."""


@dataclass(frozen=True)
class Spot:
    """A cue, found in the clip that starts at `origin`."""

    cue: Cue
    origin: int
    #: Roughly where on the tape the cue itself lies.
    start: int
    end: int
    #: The clip's words, up to the end of the cue.
    text: str
    #: Whether more words came after it.
    followed: bool

    def repeats(self, earlier: "Spot") -> bool:
        """Whether this is the same cue, seen again in a later clip."""
        return (
            self.cue.kind == earlier.cue.kind
            and self.start < earlier.end - (earlier.end - earlier.start) // 4
        )


@dataclass(frozen=True)
class Transcript:
    """Free speech. The text is empty where there were no words."""

    text: str = ""
    confident: bool = False
    #: Whether it sounds as if more is to come.
    trails_off: bool = False
    #: Each way to take it, with its chance; likeliest first.
    readings: tuple[tuple[str, float], ...] = ()


class Recogniser(Protocol):
    """Given `after`, a clip starts at that spot's origin, and only what follows the cue counts."""

    def check(self, wake: str) -> None:
        """Raise `WakePhraseError` for a phrase that cannot be heard."""

    def knows(self, word: str) -> bool:
        """Whether it could ever hear this word."""

    def follow(self, clip: Clip) -> None:
        """Take the next piece of an utterance as it is spoken, if the engine can work ahead."""

    def spot(self, clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        """Find a cue anywhere in a few seconds of talk."""

    def listen(self, clip: Clip, grammar: Grammar, after: Spot | None = None) -> list[Word]:
        """All that was said, in the grammar's words where the sound allows. None for a mere sound.

        A word is sure only if its own sound bears it out, however well it fits.
        """

    def transcribe(self, clip: Clip, language: str, after: Spot | None = None) -> Transcript:
        """Write down free speech."""


@runtime_checkable
class Reviser(Protocol):
    """A recogniser that can give a quick guess at free speech first, and a better one later."""

    def revises(self, language: str) -> bool: ...

    def glance(self, clip: Clip, language: str, after: Spot | None) -> Transcript: ...

    def revise(self, clip: Clip, language: str, after: Spot | None) -> Transcript: ...
