"""What the pipeline needs from a speech engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.phrases import Grammar, Meaning
from voices.hearing.turns.cues import Cue
from voices.messages import SURE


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


@dataclass(frozen=True)
class Verdict:
    """What a clip means. There is no meaning for other talk, and no text either for a mere sound."""

    text: str = ""
    meaning: Meaning | None = None
    #: Safe to act on, given that such a phrase was expected.
    likely: bool = False
    #: Safe to act on even if it was not.
    plain: bool = False
    #: Each meaning on offer that it may have, with its words and its chance; likeliest first.
    readings: tuple[tuple[Meaning, str, float], ...] = ()
    #: Whether the words are the beginning of a phrase.
    unfinished: bool = False

    @property
    def kind_is_sure(self) -> bool:
        """As when only one name in a long sentence is in doubt."""
        key = self.readings[0][0].key if self.readings else ""
        return sum(chance for meaning, _, chance in self.readings if meaning.key == key) >= SURE


class Recogniser(Protocol):
    """Given `after`, a clip starts at that spot's origin, and only what follows the cue counts."""

    def check(self, wake: str) -> None:
        """Raise `WakePhraseError` for a phrase that cannot be heard."""

    def follow(self, clip: Clip) -> None:
        """Take the next piece of an utterance as it is spoken, if the engine can work ahead."""

    def spot(self, clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        """Find a cue anywhere in a few seconds of talk."""

    def choose(self, clip: Clip, grammar: Grammar, after: Spot | None = None) -> Verdict:
        """Tell which phrase was said, if any."""

    def transcribe(self, clip: Clip, language: str, after: Spot | None = None) -> Transcript:
        """Write down free speech."""


@runtime_checkable
class Reviser(Protocol):
    """A recogniser that can give a quick guess at free speech first, and a better one later."""

    def revises(self, language: str) -> bool: ...

    def glance(self, clip: Clip, language: str, after: Spot | None) -> Transcript: ...

    def revise(self, clip: Clip, language: str, after: Spot | None) -> Transcript: ...
