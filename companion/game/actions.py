"""Everything that a player can do. A tap and a spoken command make the same action.

A `seat` that is left out means the player who acts.
"""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from companion.game.state import Colour, Seat

HIGHEST_SCORE = 999
MOST_ALIASES = 6

Slots = Annotated[tuple[int, ...], Meta(max_length=12)]
#: An empty seat would pass for one that is left out.
Someone = Annotated[Seat, Meta(min_length=1)]
Seats = Annotated[tuple[Seat, ...], Meta(max_length=12)]
Points = Annotated[int, Meta(ge=0, le=HIGHEST_SCORE)]
Aliases = Annotated[tuple[str, ...], Meta(max_length=MOST_ALIASES)]


def _tag(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Action(Struct, frozen=True, tag_field="action", tag=_tag):
    pass


class AddPlayer(Action, frozen=True):
    """Seat someone who has no phone. `odyssey` accepts the bigger box for a ninth player.

    `ordinary` accepts the ordinary game for a third, in place of Duo.
    """

    name: str
    colour: Colour | None = None
    say: str = ""
    odyssey: bool = False
    #: Which regular this is, or 0 for someone new. Left out, the name decides.
    person: Annotated[int, Meta(ge=0, le=2**53)] | None = None
    aliases: Aliases = ()
    ordinary: bool = False


class Join(AddPlayer, frozen=True):
    """Seat someone with a phone."""


class MoveSeat(Action, frozen=True):
    """Hand a seat to another phone."""

    seat: Seat


class Profile(Action, frozen=True):
    seat: Someone | None = None
    name: str | None = None
    colour: Colour | None = None
    say: str | None = None
    language: Annotated[str, Meta(pattern=r"^([a-z]{2,3})?\Z")] | None = None
    #: All their second names. Anyone may give these, as anyone may call someone "Dad".
    aliases: Aliases | None = None


class Arrange(Action, frozen=True):
    seats: Seats


class UseDial(Action, frozen=True):
    seat: Someone | None = None


class UsePhone(Action, frozen=True):
    pass


class SitOut(Action, frozen=True):
    seat: Someone | None = None


class Leave(Action, frozen=True):
    seat: Someone | None = None


class ComeBack(Action, frozen=True):
    seat: Someone | None = None


class Skip(Action, frozen=True):
    seat: Seat


class Configure(Action, frozen=True):
    """Change some of the `Settings`. `afresh` accepts a new game, where this one cannot go on by them."""

    settings: dict[str, Any]
    afresh: bool = False


class Start(Action, frozen=True):
    storyteller: Someone | None = None


class Storyteller(Action, frozen=True):
    seat: Someone | None = None


class Clue(Action, frozen=True):
    """Give or edit the clue; `None` is a song or a mime."""

    text: str | None


class DropClue(Action, frozen=True):
    pass


class LayOut(Action, frozen=True):
    #: How many cards the player saw.
    slots: int | None = None


class WereDown(Action, frozen=True):
    """Whether the cards were already down when the players changed."""

    yes: bool


class CastBallot(Action, frozen=True, tag="ballot"):
    cards: Slots = ()
    votes: Slots = ()
    trap: int | None = None
    #: How many cards the player saw.
    slots: int | None = None


class Confirm(Action, frozen=True):
    """Stand by a claim, or correct it. `votes` is for a vote that now points at one's own card."""

    cards: Slots
    votes: Slots | None = None


class Swap(Action, frozen=True):
    """In Team: the giver and the voter trade roles."""


class DialsSet(Action, frozen=True):
    pass


class Entry(Struct, frozen=True):
    """Numbers given in public. Empty `cards` means that nobody knows the card."""

    seat: Seat
    cards: Slots | None = None
    votes: Slots | None = None
    trap: int | None = None


class Enter(Action, frozen=True):
    """With `score`, the round is scored too if these entries complete it.

    With `fresh`, they answer an open question, so they never replace what someone else has just given.
    """

    entries: Annotated[tuple[Entry, ...], Meta(min_length=1, max_length=24)]
    score: bool = False
    fresh: bool = False


class Tally(Action, frozen=True):
    """Score a whole round on dials: for each voter, whose card (or cards) they voted for.

    In a correction, a voter who is left out keeps their vote.
    """

    voted_for: Annotated[dict[Seat, Seats], Meta(max_length=12)]


class Amend(Action, frozen=True):
    """Correct the last scored round in one step: by whose card, as in `Tally`, or by number."""

    voted_for: Annotated[dict[Seat, Seats], Meta(max_length=12)] = {}
    entries: Annotated[tuple[Entry, ...], Meta(max_length=24)] = ()
    storyteller: Someone | None = None


class TakeBack(Action, frozen=True):
    """Take back the latest `Adjust` or `Amend`."""


class Score(Action, frozen=True):
    pass


class Undo(Action, frozen=True):
    #: Whether its votes are forgotten too, as if they had never been told.
    blank: bool = False


class Redo(Action, frozen=True):
    pass


class Replay(Action, frozen=True):
    pass


class Adjust(Action, frozen=True):
    seat: Seat
    score: Points
    #: More scores, set in the same step.
    also: Annotated[dict[Seat, Points], Meta(max_length=12)] = {}


class Pause(Action, frozen=True):
    pass


class Resume(Action, frozen=True):
    """Carry on after a pause, or after an ending by agreement."""


class LastRound(Action, frozen=True):
    """End the game with the round in play, or take that back."""

    yes: bool = True


class End(Action, frozen=True):
    pass


class Rematch(Action, frozen=True):
    pass


class NewGame(Action, frozen=True):
    """Put this game away, finished or not, and open an empty lobby."""
