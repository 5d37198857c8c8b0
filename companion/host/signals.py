"""What reaches the host, and what it asks for in return."""

from dataclasses import dataclass
from typing import Literal

from companion.game.actions import Action
from companion.game.events import Event
from companion.game.refusal import Refusal
from companion.game.state import Seat
from companion.game.views import View
from companion.host.state.dialogue import Line
from companion.languages.words import Phrase
from voices.heard import Heard
from voices.messages import Chime, Ended, Question


@dataclass(frozen=True)
class Happened:
    """Actions were stored. `own` says that the host asked for them."""

    events: tuple[Event, ...]
    before: View
    own: bool = False


@dataclass(frozen=True)
class Declined:
    """An action that the host asked for was refused, so the `rest` were not tried. `done` came before it."""

    action: Action
    refusal: Refusal
    rest: tuple[Action, ...] = ()
    done: Happened | None = None


@dataclass(frozen=True)
class Button:
    """A tap that changes what is said or listened for, but not the game."""

    kind: Literal["speak", "repeat_clue", "hush", "teach", "yes", "no", "sound_check"]


@dataclass(frozen=True)
class News:
    """Something that the game knows nothing of. `opened` is the start, and the voice's first readiness."""

    kind: Literal[
        "opened", "address", "reclaim", "no_power", "microphone", "behind", "wifi", "notice", "pictures"
    ]
    seat: Seat | None = None
    words: tuple[Phrase, ...] = ()


@dataclass(frozen=True)
class Tick:
    pass


Stimulus = Happened | Declined | Button | News | Tick | Heard | Ended


@dataclass(frozen=True)
class Act:
    """Do this for the room. The acts of one response are answered by one `Happened`."""

    action: Action


@dataclass(frozen=True)
class Say:
    """Play the line, and answer with `Ended`."""

    id: int
    line: Line


@dataclass(frozen=True)
class Prepare:
    """The line is waiting its turn."""

    line: Line


@dataclass(frozen=True)
class Ring:
    chime: Chime


@dataclass(frozen=True)
class Listen:
    question: Question | None


Effect = Act | Say | Prepare | Ring | Listen | Literal["cut", "forget", "shut_down"]
