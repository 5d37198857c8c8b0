"""What the host remembers between one moment and the next. None of it is stored."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.game.actions import Action
from companion.game.duties import Part
from companion.game.past import Past
from companion.game.state import Colour, Seat
from companion.game.story import Story
from companion.game.views import View
from companion.host.reading.context import Context
from companion.host.reading.sheet import Sheet
from companion.host.state.request import Request
from companion.host.state.told import Told
from companion.languages.words import Phrase
from voices.heard import Match, Said
from voices.messages import Chime, Question

Beat = Literal["drum", "card", "votes", "moves"]
#: What a line is about. It is dropped, or cut short, once that has changed.
Scope = Literal[
    "game", "step", "phase", "clue", "waiting", "reveal", "ask", "lesson", "settings", "aside", "reclaim"
]
ConfirmationKind = Literal["undo", "end", "replay", "odyssey", "shut_down", "request"]


@dataclass(frozen=True)
class Regular:
    name: str
    colour: Colour | None = None
    say: str = ""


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
    #: Those who have played here before.
    regulars: tuple[Regular, ...] = ()
    #: What the players did in earlier games, and the game in play so far.
    past: Past = field(default_factory=Past)
    story: Story | None = None
    #: The seats that another phone is asking for.
    reclaims: tuple[Seat, ...] = ()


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
    #: Its place in the finale.
    moment: int | None = None
    #: A reply to a command, which the next command makes stale.
    reply: bool = False
    #: Interrupted by a command, so it waits behind the reply.
    deferred: bool = False


AskKind = Literal[
    "confirm", "were_down", "who", "dials", "found", "whose", "seconds", "which_round",
    "nearly", "all_nearly", "stranger", "speaker", "number", "review", "wrong", "score",
]  # fmt: skip


@dataclass(frozen=True)
class Ask:
    """A question to the table. `questions.py` has the wording of each kind."""

    kind: AskKind
    seat: Seat | None = None
    part: Part = "votes"
    #: The numbers so far, where two are wanted.
    given: tuple[int, ...] = ()
    #: Whether it is about the round that was scored last, and not the one in play.
    scored: bool = False
    #: Who seem to have chosen whose cards (in `all_nearly`, one owner for each), and a name that is nobody's.
    seats: tuple[Seat, ...] = ()
    owners: tuple[Seat, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class Pending:
    """The question that waits for an answer. Only `asking.py` writes this."""

    ask: Ask
    #: What else it depends on: when that changes, it is a new question.
    about: Hashable = None
    put: bool = False
    words: tuple[Phrase, ...] = ()
    #: How often it has been put, and how often its answer was not made out.
    times: int = 0
    misses: int = 0
    #: An answer that was nearly caught, while the table is asked whether that was it; and how many have been.
    nearly: Match | None = None
    checks: int = 0
    #: Whether enough of it has been said for a bare "three" to be its answer.
    audible: bool = False
    #: Nobody answered, so talk is no longer taken for an answer without the wake phrase.
    resting: bool = False


@dataclass(frozen=True)
class Held:
    """An utterance that waits until it is clear which round, or whom, it is about."""

    said: Said
    #: What it was read against, if it is to be read again.
    context: Context | None = None


@dataclass(frozen=True)
class Reported:
    """The report from which a round was scored, to which its speaker may still add."""

    game: int
    round: int
    sheet: Sheet
    at: float


@dataclass
class Draft:
    """What has been said of the round in play that the game does not hold. Each round has a fresh one."""

    serial: int = 0
    sheet: Sheet = field(default_factory=Sheet)
    #: Whether the table has begun to report, and whether it is asked player by player.
    begun: bool = False
    by_name: bool = False
    #: Whether it has said no to all that was nearly caught, which is then asked about a card at a time.
    card_by_card: bool = False
    #: Whether "Any second votes?" has been dealt with.
    seconds_known: bool = False
    held: Held | None = None
    #: A question that the table's own words have raised, such as "change Ben's vote".
    raised: Ask | None = None
    #: Whose votes in the scored round a fix has left unknown.
    unfixed: tuple[Seat, ...] = ()
    #: The numbers that were spoken last, for "no, four", and whose votes have been echoed.
    last_numbers: Ask | None = None
    echoed: frozenset[Seat] = frozenset()
    #: Whether scoring waits to be asked for: after an undo, or an entry on a screen with its own button.
    waits_for_table: bool = False
    #: Whether the table has said who the storyteller is, after a report that cast doubt on it.
    teller_confirmed: bool = False

    @property
    def has_votes(self) -> bool:
        return bool(self.sheet.spoken_of)


@dataclass(frozen=True)
class HeardClue:
    """A clue as the recogniser gave it, in the round with that game and number."""

    round: tuple[int, int]
    text: str
    confident: bool
    readings: tuple[str, ...] = ()
    #: Whether it replaces a quick guess, and whether a better text is still to come.
    revised: bool = False
    revising: bool = False
    #: Whether someone had begun to talk by the time it was revised.
    overtaken: bool = False


@dataclass(frozen=True)
class Confirmation:
    kind: ConfirmationKind
    actions: tuple[Action, ...]
    step: int
    until: float
    #: Its question, where the kind does not say it.
    words: tuple[Phrase, ...] = ()
    #: What is obeyed on a yes, and what else the sentence asked for.
    request: Request | None = None
    rest: tuple[Request, ...] = ()


@dataclass(frozen=True)
class Attention:
    """Someone is addressing the companion, so it keeps quiet.

    `bare` is a clue that needs no lead-in, and `more` the rest of a report.
    """

    kind: Literal["command", "clue", "bare", "more"]
    step: int
    until: float


@dataclass(frozen=True)
class Glass:
    """A sand-glass that has been turned. It changes only when it starts, stops or runs out."""

    seconds: int
    #: What was left when it last started or stopped, and when it started. `None` while it stands still.
    left: float
    since: float | None = None
    #: Whom it was turned for by request; otherwise it is for whoever the round is waiting for.
    seats: tuple[Seat, ...] = ()

    def left_at(self, now: float) -> float:
        return self.left if self.since is None else max(0.0, self.left - (now - self.since))


@dataclass
class Dialogue:
    """`respond` works on a copy of it and of its draft. No other field is ever changed in place."""

    queue: tuple[Line, ...] = ()
    speaking: Line | None = None
    speech: int = 0
    caption: tuple[Phrase, ...] = ()
    #: When anything was last said, or anyone last acted.
    quiet_since: float = 0.0
    #: When the line in hand was begun, and the lines that "say that again" repeats.
    speaking_since: float = 0.0
    announced: tuple[Line, ...] = ()
    #: What to say once the host's own actions have been stored.
    on_success: tuple[Phrase, ...] = ()
    #: What is only true if the cards were not down yet, while the table is asked that.
    withheld: tuple[Phrase, ...] = ()
    #: How often each key has been used, so that its variants take turns.
    uses: Mapping[str, int] = field(default_factory=dict)

    #: The phase that was last announced, and the last one in which a reminder was given.
    prompted: Hashable = None
    reminded: Hashable = None
    rounds_heard: int = 0
    #: The game and its step as the program started.
    opened_at: tuple[int, int] | None = None
    told: Told = field(default_factory=Told)

    pending: Pending | None = None
    draft: Draft = field(default_factory=Draft)
    reported: Reported | None = None
    #: The unknown names that have been asked about.
    strangers: frozenset[str] = frozenset()
    confirmation: Confirmation | None = None
    #: Asked for, and waiting until the action before them is stored.
    requests: tuple[Request, ...] = ()
    attention: Attention | None = None
    heard_clue: HeardClue | None = None
    #: When the last reveal was still being told.
    revealed_at: float | None = None
    #: Who was seated or renamed last, for "it's spelled M, I, A".
    newest: Seat | None = None

    glass: Glass | None = None
    #: When the host last responded to anything.
    awake_at: float = 0.0

    lesson: tuple[Phrase, ...] = ()
    lessons: int = 0
    coaching: bool = False

    question: Question | None = None
    question_id: int = 0
    #: What the round, the step and the pending question stand at, each with the first id to be about that.
    topics: Mapping[str, tuple[Hashable, int]] = field(default_factory=dict)
