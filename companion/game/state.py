"""Everything that is true of a game, secrets included. This is also the stored format."""

from typing import Literal, get_args

from msgspec import Struct

from companion.game.refusal import Refusal
from companion.game.settings import EditionName, Settings

Seat = str
#: In Duo these stand where a seat would: the owner of the cards from the draw pile, and the opponent.
DECK: Seat = "deck"
RABBIT: Seat = "rabbit"
Colour = Literal[
    "red", "blue", "yellow", "green", "white", "pink", "orange", "purple", "teal", "brown", "grey", "black"
]
COLOURS: tuple[Colour, ...] = get_args(Colour)
RoundPhase = Literal["clue", "cards", "ballot", "check", "open"]
Phase = Literal["lobby", "clue", "cards", "ballot", "check", "open", "finished"]
Ending = Literal["target", "deck", "rounds", "agreed"]
Role = Literal["card", "vote"]
Chore = Literal["replayed", "hand_size", "reshuffle"]


class Player(Struct, frozen=True):
    seat: Seat
    name: str
    colour: Colour
    #: How the name is pronounced, where the spelling misleads.
    say: str = ""
    #: The language of their clues, where it is not the table's.
    language: str = ""
    dial: bool = False
    presence: Literal["here", "away", "left"] = "here"
    #: What else the table calls them, such as "Dad".
    aliases: tuple[str, ...] = ()


class Ballot(Struct, frozen=True, omit_defaults=True):
    cards: tuple[int, ...] = ()
    votes: tuple[int, ...] = ()
    trap: int | None = None


class Rules(Struct, frozen=True):
    """An edition and the house rules, worked out for one number of players."""

    edition: EditionName
    hand: int
    #: How many decoys each player hands in.
    decoys: int
    most_votes: int
    bonus_cap: int
    lone_finder: bool


def partner_in(teams: tuple[tuple[Seat, Seat], ...], seat: Seat | None) -> Seat | None:
    for first, second in teams:
        if seat == first:
            return second
        if seat == second:
            return first
    return None


class Round(Struct, frozen=True, omit_defaults=True):
    number: int
    rules: Rules
    seats: tuple[Seat, ...]
    slots: int
    storyteller: Seat | None
    teams: tuple[tuple[Seat, Seat], ...] = ()
    #: Whether the deck ends the game with this round.
    last: bool = False
    phase: RoundPhase = "clue"
    clue: str | None = None
    mimed: bool = False
    ballots: dict[Seat, Ballot] = {}
    #: Which partner gave the team's card, and which votes.
    roles: dict[Seat, Role] = {}
    #: In `check`: whose claims clash, and the ballots as confirmed so far.
    clashing: tuple[Seat, ...] = ()
    confirmed: dict[Seat, Ballot] = {}
    #: The parts of the ballots that were given in public.
    shown: dict[Seat, Ballot] = {}
    #: Who left or was skipped, and whose card nobody knows.
    absent: tuple[Seat, ...] = ()
    unknown: tuple[Seat, ...] = ()
    #: Whose ballot was made on a phone that has since lost the seat.
    veiled: tuple[Seat, ...] = ()
    dials_set: bool = False
    #: False when votes were entered by whose card they were on, so the slots are only stand-ins.
    numbered: bool = True
    #: Brought back by an undo. Its cards have been counted already.
    correcting: bool = False
    #: What the table has to do before this round's cards go down.
    chores: tuple[Chore, ...] = ()
    #: In `open`, beside phones: dials' votes that were told by whose card they chose, and the dials
    #: whose own cards are then asked for only if the score depends on them.
    chose: dict[Seat, tuple[Seat, ...]] = {}
    unasked: tuple[Seat, ...] = ()
    #: Whose votes were given in public.
    public: tuple[Seat, ...] = ()

    @property
    def cards_down(self) -> bool:
        return self.phase not in ("clue", "cards")

    def ballot(self, seat: Seat) -> Ballot:
        return self.ballots.get(seat, Ballot())

    def partner(self, seat: Seat | None) -> Seat | None:
        return partner_in(self.teams, seat)


class Reason(Struct, frozen=True, omit_defaults=True):
    """Why some points were won. `seats` are the finders, the fooled, the like-minded or those who missed."""

    kind: Literal["told", "found", "everyone", "nobody", "single", "decoy", "agreed", "both", "slipped"]
    points: int
    seats: tuple[Seat, ...] = ()


class Scored(Struct, frozen=True):
    round: Round
    reasons: dict[Seat, tuple[Reason, ...]]

    def points(self, seat: Seat) -> int:
        return sum(reason.points for reason in self.reasons.get(seat, ()))


class Undone(Struct, frozen=True):
    """What an undo took away, kept so that it can be put back."""

    scored: Scored
    interrupted: Round | None


class Note(Struct, frozen=True):
    """A change of players or a correction, as the history shows it."""

    kind: str
    round: int
    by: Seat | None = None
    seat: Seat | None = None
    number: int | None = None
    #: What was corrected (`cards`, `votes` or `trap`), the new box, or the former name.
    part: str | None = None
    #: The slots of a correction; for `adjusted`, the former score.
    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()
    #: In place of slots, in a round that has no numbers: whose cards are now voted for.
    owners: tuple[Seat, ...] = ()


class Pairing(Struct, frozen=True):
    """Two became partners after this many rounds, and from then on both have the higher score."""

    played: int
    seats: tuple[Seat, Seat]


class Record(Struct, frozen=True):
    """Who played, and by which rules, as it stood at the ending."""

    players: tuple[Player, ...]
    settings: Settings
    agreed: bool
    #: False in results that were stored when only those who stayed could win.
    leavers_count: bool = False


class Fix(Struct, frozen=True, omit_defaults=True):
    """What a correction in one step replaced: some scores, or the last round."""

    scores: dict[Seat, int] = {}
    round: Round | None = None


class Layout(Struct, frozen=True):
    """The table before a change that came after the clue, kept in case the cards were down by then."""

    round: Round
    teams: tuple[tuple[Seat, Seat], ...]
    pairings: tuple[Pairing, ...]
    hands: dict[Seat, int]
    discards: int


class Game(Struct, frozen=True):
    id: int = 1
    step: int = 1
    seats_given: int = 0
    settings: Settings = Settings()
    #: Clockwise. Those who have left keep their place and their points.
    players: tuple[Player, ...] = ()
    teams: tuple[tuple[Seat, Seat], ...] = ()
    round: Round | None = None
    history: tuple[Scored, ...] = ()
    undone: tuple[Undone, ...] = ()
    #: Points given or taken by hand: for each seat, by the number of rounds played at the time.
    adjustments: dict[Seat, dict[int, int]] = {}
    notes: tuple[Note, ...] = ()
    #: Cards in each hand, and cards that are in no hand and not in the draw pile.
    hands: dict[Seat, int] = {}
    discards: int = 0
    paused: bool = False
    ending: Ending | None = None
    pairings: tuple[Pairing, ...] = ()
    #: Made at the ending. It lasts through a correction, and goes when play does carry on.
    record: Record | None = None
    #: Since the last scored round, the latest last.
    fixes: tuple[Fix, ...] = ()
    #: Set while the table is asked whether the cards were down.
    layout: Layout | None = None
    #: The round that the table has agreed to end with, or 0.
    final_round: int = 0

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "finished"
        if self.round is None:
            return "lobby"
        return self.round.phase

    @property
    def round_in_play(self) -> Round | None:
        """A game that was ended by agreement still holds its round."""
        if self.ending:
            return None
        return self.round

    @property
    def seated(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.presence != "left")

    @property
    def pile(self) -> int:
        return max(0, self.settings.deck - sum(self.hands.values()) - self.discards)

    def player(self, seat: Seat | None) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise Refusal("no_such_player")
