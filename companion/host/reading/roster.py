"""Who votes in a round, and whose cards they can choose."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from companion.game.editions import EDITIONS, rules_for
from companion.game.reveal import Reveal
from companion.game.state import DECK, Seat
from companion.game.views import View

#: For each voter, whose cards they chose.
Votes = Mapping[Seat, tuple[Seat, ...]]


@dataclass(frozen=True)
class Roster:
    #: Everyone at the table by name, in this round or not.
    seats: Mapping[str, Seat]
    #: Who has a card on the table, clockwise.
    playing: tuple[Seat, ...]
    teller: Seat
    partners: Mapping[Seat, Seat]
    skipped: frozenset[Seat]
    most_votes: int
    #: Beside phones: those whose votes may be told, and of them those whose votes are still unknown.
    among: tuple[Seat, ...] | None = None
    unknown: tuple[Seat, ...] = ()
    #: In Duo the storyteller votes too, and every other card is the deck's.
    mutual: bool = False

    def side(self, seat: Seat) -> tuple[Seat, ...]:
        """A player, or in Team the pair, who vote as one."""
        return tuple(other for other in self.playing if other in (seat, self.partners.get(seat)))

    def voter(self, seat: Seat) -> Seat | None:
        """The seat that stands for this player's side, unless the side has no vote."""
        side = self.side(seat)
        if not side or (self.teller in side and not self.mutual):
            return None
        return next((other for other in side if other not in self.skipped), side[0])

    def name_of(self, seat: Seat) -> str:
        return next(name for name, own in self.seats.items() if own == seat)

    def voter_named(self, name: str) -> Seat | None:
        return self.voter(self.seats.get(name, ""))

    @property
    def voters(self) -> tuple[Seat, ...]:
        """Those whose vote is needed, clockwise from the storyteller."""
        if self.among is not None:
            return self.unknown
        first = self.playing.index(self.teller)
        seats = self.playing[first:] + self.playing[:first]
        return tuple(seat for seat in seats if self.voter(seat) == seat and seat not in self.skipped)

    def sought_by(self, voter: Seat) -> Seat:
        """Whose card this voter hopes to find."""
        return next(seat for seat in self.playing if seat != voter) if self.mutual else self.teller

    def decoys_for(self, voter: Seat) -> tuple[Seat, ...]:
        if self.mutual:
            return (DECK,)
        return tuple(seat for seat in self.playing if seat not in (voter, self.teller))


def of_round(view: View, teller: Seat) -> Roster:
    players = [player for player in view.players + view.gone if player.playing]
    return Roster(
        seats=_seats(view),
        playing=tuple(player.seat for player in players),
        teller=teller,
        partners={player.seat: player.partner for player in players if player.partner},
        skipped=frozenset(player.seat for player in players if player.skipped),
        most_votes=view.rules.most_votes,
        among=(view.open and view.open.by_owner) or None,
        unknown=view.open.unknown_votes if view.open else (),
        mutual=view.rules.mutual,
    )


def of_scored(view: View, last: Reveal) -> Roster:
    rules = rules_for(replace(view.settings, rules=last.edition), len(last.results))
    return Roster(
        seats=_seats(view),
        playing=tuple(result.seat for result in last.results),
        teller=last.storyteller,
        partners={result.seat: result.partner for result in last.results if result.partner},
        skipped=frozenset(result.seat for result in last.results if result.absent and not result.votes),
        most_votes=rules.most_votes,
        mutual=EDITIONS[last.edition].mutual,
    )


def votes_in(last: Reveal, roster: Roster) -> Votes:
    votes = {}
    for result in last.results:
        voter = roster.voter(result.seat)
        if voter and result.votes:
            votes[voter] = tuple(owner for owner in result.voted_for if owner)
    return votes


def _seats(view: View) -> dict[str, Seat]:
    return {player.name: player.seat for player in view.gone + view.players}
