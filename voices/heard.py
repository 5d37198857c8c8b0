"""What was heard, one small type for each kind of thing. Plain data, safe to import anywhere.

`question` is always the id of the question that stood when it was reported.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from voices.guess import Guess

#: How well a word's own sound bears it out. `near` is worth asking for a yes; `unsure` is anyone's guess.
Sureness = Literal["sure", "near", "unsure"]
#: The role of a part that is a comma, a full stop or a question mark.
SIGN = "sign"


def weakest(levels: Iterable[Sureness]) -> Sureness:
    return max(levels, key=("sure", "near", "unsure").index, default="sure")


@dataclass(frozen=True)
class Part:
    """A slot or a mark of a template. A mark is as sure as the plain words that lead up to it.

    A name that is none of `Question.names` is a stranger's, as it was heard.
    """

    role: str
    value: str
    sureness: Sureness = "sure"


@dataclass(frozen=True)
class Match:
    """Words that fit a template. The key is empty for a rival: a reply that is not on offer."""

    key: str
    parts: tuple[Part, ...] = ()
    text: str = ""
    #: That of its weakest word.
    sureness: Sureness = "sure"
    #: Whether other words run into it with no break, as in "I bet Ben found it" and "Ben found it hard".
    open_start: bool = False
    open_end: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it is safe to act on as a whole."""
        return self.sureness == "sure" and not (self.open_start or self.open_end)

    def values(self, role: str) -> list[str]:
        return [part.value for part in self.parts if part.role == role]

    def value(self, role: str) -> str | None:
        return next(iter(self.values(role)), None)


@dataclass(frozen=True)
class OtherWords:
    """A stretch that fits no template, with the names in it, strangers' too."""

    text: str
    names: tuple[str, ...] = ()


Piece = Match | OtherWords


@dataclass(frozen=True)
class Woken:
    """The wake phrase was spotted. A `Said` follows."""

    question: int
    #: Whether the speaker went straight on.
    followed: bool = False


@dataclass(frozen=True)
class LeadIn:
    """Free speech was announced. A `Dictation` or a `NoDictation` follows."""

    question: int


@dataclass(frozen=True)
class GoingOn:
    """Whoever spoke last seems to be adding to it. A `Said` follows."""

    question: int


@dataclass(frozen=True)
class Said:
    """One utterance that may be meant for us. With no pieces, it could not be made out."""

    question: int
    pieces: tuple[Piece, ...] = ()
    #: Whether it came after the wake phrase.
    called: bool = False
    #: Whether it is worth a "Sorry?" if nothing comes of it.
    attempt: bool = False
    #: The id of the question that stood when the speech began, where that is known.
    began: int | None = None
    #: Whether it began within a few seconds of the `Said` before it.
    follows: bool = False
    #: Whether its speaker is known to have gone on since.
    followed: bool = False
    #: What it may mean, going by the meaning alone.
    guesses: tuple[Guess, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def matches(self) -> list[Match]:
        """Those that are on offer."""
        return [piece for piece in self.pieces if isinstance(piece, Match) and piece.key]

    @property
    def only(self) -> Match | None:
        """What was said, if it was one sure thing and nothing else, however often."""
        matches = self.matches
        meanings = {
            (match.key, tuple((part.role, part.value) for part in match.parts if part.role != SIGN))
            for match in matches
        }
        whole = len(matches) == len(self.pieces) and all(match.sureness == "sure" for match in matches)
        return matches[0] if whole and len(meanings) == 1 else None


@dataclass(frozen=True)
class Dictation:
    """Free speech, without its lead-in. The text is empty for a hum or a sound."""

    question: int
    text: str = ""
    confident: bool = True
    #: What it may have been, likeliest first.
    readings: tuple[str, ...] = ()
    #: Whether it came after a lead-in.
    announced: bool = False
    #: Whether a `Revision` of it will follow.
    revising: bool = False
    began: int | None = None


@dataclass(frozen=True)
class Revision:
    """A closer look at the last dictation, which it replaces."""

    dictation: Dictation
    #: Whether someone is talking as it arrives.
    talking: bool = False


@dataclass(frozen=True)
class NoDictation:
    """No sound followed a lead-in."""

    question: int


@dataclass(frozen=True)
class UnknownNames:
    """The engine has no word for these of `Question.names`, and hears only their aliases. Told once."""

    question: int
    names: tuple[str, ...]


Heard = Woken | LeadIn | GoingOn | Said | Dictation | Revision | NoDictation | UnknownNames
