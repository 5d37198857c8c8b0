"""What an utterance is read against, and what comes of it."""

from dataclasses import dataclass, field
from typing import Literal

from companion.game.state import Seat
from companion.host.reading.roster import Roster
from companion.host.reading.sheet import Latest, Sheet
from voices.heard import Sureness, weakest

#: Why a report cannot be true of the round.
FlawKind = Literal["teller_votes", "own_card", "not_playing", "too_many", "other_teller", "miscount"]


@dataclass(frozen=True)
class Context:
    roster: Roster
    language: str
    sheet: Sheet = field(default_factory=Sheet)
    #: The question that is being answered, and whom it is about.
    asked: str | None = None
    about: Seat | None = None
    #: Who is speaking, where they have said so.
    speaker: Seat | None = None
    #: Whether the sheet is that of the round that was scored last.
    scored: bool = False


@dataclass
class Reading:
    sheet: Sheet
    #: The voters of whom it says anything, new or not.
    concerns: set[Seat] = field(default_factory=set)
    flaw: tuple[FlawKind, Seat] | None = None
    #: Whether it was put as a correction, and whether it names the storyteller.
    fix: bool = False
    names_teller: bool = False
    #: Whether it ends by taking everything back, and whether it only asks.
    withdrawn: bool = False
    is_question: bool = False
    #: Names that are nobody's at the table, and whether an "I" or a "mine" could not be placed.
    strangers: list[str] = field(default_factory=list)
    needs_speaker: bool = False
    #: How sure it is who "the rest" are.
    inference: Sureness = "sure"

    def latest(self, roster: Roster) -> Latest:
        return self.sheet.latest or Latest(owners=(roster.teller,))

    def write(self, voter: Seat, sheet: Sheet) -> None:
        self.sheet = sheet
        self.concerns.add(voter)

    def infer_at_most(self, sureness: Sureness) -> None:
        self.inference = weakest((self.inference, sureness))

    def flawed(self, kind: FlawKind, seat: Seat) -> None:
        self.flaw = (kind, seat)
        self.infer_at_most("unsure")
