"""One version of everything that the screens show. It never changes, so it is read without a lock."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

import msgspec
from msgspec import Struct

from companion.game.state import Game, Seat
from companion.game.views import View, private_view
from companion.host.state.dialogue import Beat, ConfirmationKind, Glass
from companion.languages.words import Phrase, sentences
from companion.live.picture_status import PictureStatus
from companion.table.tokens import Holder, Tokens
from web_remote.protocol import Invitation

Listening = Literal["off", "muted", "idle", "command", "clue", "answer"]
Trouble = Literal["quiet", "clipping"]
_RECLAIM = "narration.people.reclaim"
_log = logging.getLogger(__name__)


class Fault(Struct, frozen=True):
    part: str
    state: str
    message: Phrase


class Lesson(Struct, frozen=True):
    lines: tuple[Phrase, ...]
    at: int | None
    id: int = 0


class Status(Struct, frozen=True):
    """What is shown beside the game, and never stored. docs/api.md explains each field."""

    listening: Listening
    voiced: bool
    beat: Beat | None
    line: int | None
    lesson: Lesson | None
    coaching: bool
    confirm: ConfirmationKind | None
    reclaims: tuple[Seat, ...]
    idle: bool
    faults: tuple[Fault, ...]
    has_speaker: bool
    screen_speaker: bool
    microphones: tuple[str, ...]
    speakers: tuple[str, ...]
    level: float | None
    invitation: Invitation
    pictures: PictureStatus = PictureStatus()
    question: tuple[Phrase, ...] = ()
    clue_readings: tuple[str, ...] = ()
    microphone_trouble: Trouble | None = None
    finale: int | None = None
    primer: tuple[Phrase, ...] = ()
    seating: int = 0
    #: The game that was put away unfinished for this lobby, while it can be taken up again.
    unfinished: int | None = None
    #: Changes when the regulars may have.
    regulars: int = 0


class SandGlass(Struct, frozen=True):
    """`left` is as of the moment that a view is sent. A screen counts on from there by itself."""

    seconds: int
    left: float
    running: bool
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class Snapshot:
    version: int
    game: Game
    tokens: Tokens
    view: View
    caption: tuple[Phrase, ...]
    status: Status
    glass: Glass | None
    clock: Callable[[], float]
    _public: dict[str, bytes] = field(default_factory=dict)

    def encode(self, held: Holder | None, language: str) -> bytes:
        """The public view is encoded once for each language, however many screens ask."""
        if language not in self._public:
            self._public[language] = self._encode_public(language)
        public = self._public[language]
        if glass := self.glass:
            left = round(glass.left_at(self.clock()), 1)
            sand = SandGlass(glass.seconds, left, glass.since is not None, glass.seats)
            public = b'%s,"sand_glass":%s}' % (public[:-1], msgspec.json.encode(sand))
        if held is None:
            return public
        you = msgspec.structs.asdict(private_view(self.game, held.seat)) | {"seq": held.seq}
        return b'%s,"you":%s}' % (public[:-1], msgspec.json.encode(you))

    def _encode_public(self, language: str) -> bytes:
        status = self.status
        fields = msgspec.structs.asdict
        worded: dict[str, object] = {
            "faults": [fields(f) | {"message": _in_words((f.message,), language)} for f in status.faults],
            "question": _in_words(status.question, language) or None,
            "primer": [_in_words((line,), language) for line in status.primer] or None,
        }
        # A request for a seat that has been withdrawn or answered is no longer news.
        caption = tuple(said for said in self.caption if status.reclaims or said.key != _RECLAIM)
        if status.lesson:
            lines = [_in_words((line,), language) for line in status.lesson.lines]
            worded["lesson"] = fields(status.lesson) | {"lines": lines}
        return msgspec.json.encode(
            {"version": self.version}
            | fields(self.view)
            | {"caption": _in_words(caption, language), "status": fields(status) | worded}
        )


def _in_words(words: tuple[Phrase, ...], language: str) -> str:
    """A line that cannot be worded is left out, so that the game stays on the screens."""
    try:
        return sentences(words, language)
    except (LookupError, TypeError, ValueError):
        _log.error("No wording in %s for %s", language, ", ".join(phrase.key for phrase in words))
        return ""
