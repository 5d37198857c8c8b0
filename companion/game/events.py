"""What happened, in a form that anyone at the table may know."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from companion.game.state import Seat

Kind = Literal[
    "joined", "renamed", "pronounced", "arranged", "to_dial", "to_phone", "moved", "sat_out", "left",
    "came_back", "skipped", "configured", "rules_changed", "started", "lots_drawn", "round", "reseated",
    "hand_size", "reshuffle", "storyteller", "storyteller_changed", "clue", "clue_dropped", "cards_down",
    "check", "open", "dials_set", "entered", "corrected", "clash", "scored", "undone", "redone", "replayed",
    "adjusted", "paused", "resumed", "finished", "lobby", "paired", "cards_question", "aliased",
]  # fmt: skip


class Event(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    #: Who acted; `None` is the room (a voice, or the shared screen).
    by: Seat | None = None
    seat: Seat | None = None
    seats: tuple[Seat, ...] = ()
    number: int | None = None
    #: For `entered` and `corrected`: `cards`, `votes` or `trap`. For `rules_changed`: the new box.
    #: For `scored`: `amended` if it replaces the last round. For `adjusted`: `back` if it takes one back.
    part: str = ""
    points: dict[Seat, int] = {}
    #: For `left`, since a player who leaves the lobby is in no view any more. For `renamed`: the former name.
    #: For `aliased`: the second name that is new.
    name: str = ""
    #: As in a `Note`.
    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()
    owners: tuple[Seat, ...] = ()


@dataclass
class Move:
    """One action on its way through the rules: who made it, the dice, and what it has caused so far."""

    by: Seat | None
    luck: int
    events: list[Event] = field(default_factory=list)

    def tell(
        self,
        kind: Kind,
        seat: Seat | None = None,
        *,
        seats: tuple[Seat, ...] = (),
        number: int | None = None,
        part: str = "",
        points: dict[Seat, int] | None = None,
        name: str = "",
        before: tuple[int, ...] = (),
        after: tuple[int, ...] = (),
        owners: tuple[Seat, ...] = (),
    ) -> None:
        event = Event(kind, self.by, seat, seats, number, part, points or {}, name, before, after, owners)
        self.events.append(event)
