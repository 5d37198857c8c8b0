"""What the host remembers between one moment and the next. None of it is stored."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.game.actions import Action
from companion.game.duties import Part
from companion.game.state import Seat
from companion.game.views import View
from companion.languages.words import Phrase
from voices.messages import Chime, Question

Beat = Literal["drum", "card", "votes", "moves"]
#: What a line is about. It is dropped, or cut short, once that has changed.
Scope = Literal["game", "step", "phase", "clue", "waiting", "reveal", "ask", "confirm", "lesson", "settings"]
Doubt = Literal["undo", "end", "replay", "odyssey", "shut_down"]


@dataclass(frozen=True)
class Scene:
    """How things stand as the host is asked to respond."""

    view: View
    #: Seconds, on a clock that never jumps.
    now: float = 0.0
    #: Whether the narration can be heard, and whether the table can.
    voiced: bool = False
    hears: bool = False
    wake: str = ""
    #: Such as "192.168.1.20:8000"; empty while there is no network.
    address: str = ""
    code: str = ""
    #: A box with no screen, which says its address aloud and may be switched off.
    appliance: bool = False
    idle: bool = False
    wifi_advice: tuple[Phrase, ...] = ()


@dataclass(frozen=True)
class Line:
    words: tuple[Phrase, ...]
    scope: Scope = "game"
    #: What the scope stood at when the line was thought of.
    mark: Hashable = None
    chime: Chime | None = None
    speed: float = 1.0
    #: Shown, but not said.
    silent: bool = False
    #: Played in the storyteller's own voice, where that is remembered.
    replay: bool = False
    beat: Beat | None = None
    #: Its place in the lesson.
    page: int | None = None


@dataclass(frozen=True)
class Ask:
    """The question on the table. `review` is the pause for objections before a round is scored."""

    kind: Literal["who", "dials", "number", "review", "whose"]
    step: int
    seat: Seat | None = None
    part: Part = "votes"
    #: The numbers so far, where two are wanted.
    given: tuple[int, ...] = ()
    #: Asked for by the table, to change a number that is already known.
    mend: bool = False


@dataclass(frozen=True)
class Confirmation:
    doubt: Doubt
    actions: tuple[Action, ...]
    step: int
    until: float


@dataclass(frozen=True)
class Attention:
    """Someone is addressing the companion, so it keeps quiet. `bare` is a clue that needs no lead-in."""

    kind: Literal["command", "clue", "bare"]
    step: int
    until: float


@dataclass
class Dialogue:
    """`respond` works on a copy, and no field is ever changed in place."""

    queue: tuple[Line, ...] = ()
    speaking: Line | None = None
    speech: int = 0
    caption: tuple[Phrase, ...] = ()
    #: When anything was last said, or anyone last acted.
    quiet_since: float = 0.0
    #: How often each key has been used, so that its variants take turns.
    uses: Mapping[str, int] = field(default_factory=dict)

    #: The phase that was last announced, and the last one in which a reminder was given.
    prompted: Hashable = None
    reminded: Hashable = None
    rounds_heard: int = 0
    last_remark: int = -1

    ask: Ask | None = None
    asked: bool = False
    misses: int = 0
    #: The last numbers that were spoken, for "no, four".
    answered: Ask | None = None
    confirmation: Confirmation | None = None
    attention: Attention | None = None
    #: Set between hearing a clue and its being stored.
    heard_clue: Literal["sure", "unsure"] | None = None

    lesson: tuple[Phrase, ...] = ()
    lesson_until: float = 0.0
    coaching: bool = False

    question: Question | None = None
    question_id: int = 0
    #: What that question is about, and the first ids of this step and of this ask.
    topic: tuple[int, Hashable] = (0, None)
    step_from: int = 0
    ask_from: int = 0
