"""The score pad: what has been said of each voter in one round."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.game.state import DECK, Seat
from companion.host.reading.roster import Roster, Votes


@dataclass(frozen=True)
class Latest:
    """The clause that was said last, which "no, wait", "except Leo" and "so did Mia" lean on."""

    voters: tuple[Seat, ...] = ()
    #: As in a clause: teller, named, missed and so on.
    card: str = "teller"
    owners: tuple[Seat, ...] = ()
    #: Whether it was said of nobody, as in "nobody found it".
    denied: bool = False
    #: Whether it was said of a group, and whether its words were sure.
    of_many: bool = False
    sure: bool = True


@dataclass(frozen=True)
class Sheet:
    """A voter is in one of the first five at the most."""

    #: Whose cards each voter chose; and the same where it was nearly caught, and wants a yes.
    votes: Mapping[Seat, tuple[Seat, ...]] = field(default_factory=dict)
    nearly: Mapping[Seat, tuple[Seat, ...]] = field(default_factory=dict)
    #: Those who did not find the card, who did not vote, and who were spoken of unclearly.
    missed: frozenset[Seat] = frozenset()
    absent: frozenset[Seat] = frozenset()
    doubtful: frozenset[Seat] = frozenset()
    latest: Latest | None = None

    @property
    def spoken_of(self) -> set[Seat]:
        return {*self.votes, *self.nearly, *self.missed, *self.absent, *self.doubtful}

    def without(self, *seats: Seat) -> "Sheet":
        gone = set(seats)
        return Sheet(
            {seat: owners for seat, owners in self.votes.items() if seat not in gone},
            {seat: owners for seat, owners in self.nearly.items() if seat not in gone},
            self.missed - gone,
            self.absent - gone,
            self.doubtful - gone,
            self.latest,
        )

    def with_vote(self, voter: Seat, owners: tuple[Seat, ...], *, sure: bool = True) -> "Sheet":
        if self.votes.get(voter) == owners:
            return self
        if sure:
            return replace(self.without(voter), votes={**self.votes, voter: owners})
        return replace(self.without(voter), nearly={**self.nearly, voter: owners})

    def with_miss(self, voter: Seat, roster: Roster, *, sure: bool = True) -> "Sheet":
        chosen = self.votes.get(voter) or self.nearly.get(voter)
        if voter in self.absent or (chosen and roster.sought_by(voter) not in chosen):
            return self
        decoys = roster.decoys_for(voter)
        # With two or three players, there is only one other owner.
        if len(decoys) == 1:
            return self.with_vote(voter, decoys, sure=sure)
        return replace(self.without(voter), missed=self.missed | {voter}) if sure else self.with_doubt(voter)

    def with_absence(self, voter: Seat) -> "Sheet":
        return replace(self.without(voter), absent=self.absent | {voter})

    def with_doubt(self, voter: Seat) -> "Sheet":
        return replace(self.without(voter), doubtful=self.doubtful | {voter})

    def to_confirm(self, *voters: Seat) -> "Sheet":
        """What it has of these voters is no longer sure."""
        sheet = self
        for voter in voters:
            if voter in self.votes:
                sheet = sheet.without(voter).with_vote(voter, self.votes[voter], sure=False)
            elif voter in self.absent | self.missed:
                sheet = sheet.with_doubt(voter)
        return sheet

    def missing(self, roster: Roster) -> tuple[Seat, ...]:
        known = self.for_the_rules(roster).keys() | self.absent
        return tuple(seat for seat in roster.voters if seat not in known)

    def for_the_rules(self, roster: Roster) -> Votes:
        """Without those who have left the round since, and those whose phones have voted."""
        told = {voter: owners for voter, owners in self.votes.items() if voter in (roster.among or (voter,))}
        return {
            voter: owners for voter, owners in told.items() if {voter, *owners} <= {*roster.playing, DECK}
        }
