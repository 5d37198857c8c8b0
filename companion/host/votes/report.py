"""Weighs all the readings of a report, and adds the votes that are sure to the round's sheet."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.game.state import Seat
from companion.host.dialogue import Sheet
from companion.host.votes.report_votes import Context, FlawKind, Said, votes_of
from companion.host.votes.roster import Roster, Votes
from voices.messages import SURE, Reading

KEYS = ("report", "finders", "owner", "fix")
#: People seldom report what cannot be, so such a reading counts for little beside one that can.
_FLAWED_WEIGHT = 0.1
#: From this chance on, someone may have been spoken of.
_MENTIONED = 0.15


@dataclass(frozen=True)
class Piece:
    """What is sure of one utterance, and whom it leaves in doubt."""

    sheet: Sheet
    flaw: tuple[FlawKind, Seat] | None = None
    fix: bool = False
    names_teller: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.sheet.votes or self.sheet.missed or self.sheet.absent)


def weigh(readings: Sequence[Reading], context: Context) -> Piece:
    reports = [reading for reading in readings if reading.key in KEYS and reading.chance > 0]
    if not reports:
        return Piece(Sheet())
    meanings = [votes_of(reading.parts, context) for reading in reports]
    weights = [reading.chance * _weight_of(said) for reading, said in zip(reports, meanings, strict=True)]
    scale = sum(reading.chance for reading in reports) / sum(weights)
    weighed = [(weight * scale, said) for weight, said in zip(weights, meanings, strict=True)]
    _, best = max(weighed, key=lambda pair: pair[0])
    return Piece(_sure_of(weighed), best.flaw, best.fix, best.names_teller)


def added(sheet: Sheet, piece: Sheet, roster: Roster) -> Sheet:
    """The later word stands. A voter who is now in doubt will be asked about."""
    still_true = {seat for seat in piece.missed if roster.teller not in sheet.votes.get(seat, ())}
    changed = (piece.votes.keys() | piece.missed | piece.absent | piece.doubtful) - still_true
    votes = {seat: owners for seat, owners in sheet.votes.items() if seat not in changed} | dict(piece.votes)
    missed = (sheet.missed - changed) | piece.missed
    for voter in missed - votes.keys():
        # With three players, there is only one other card to have chosen.
        decoys = roster.decoys_for(voter)
        if len(decoys) == 1:
            votes[voter] = decoys
    return replace(
        sheet,
        votes=votes,
        missed=missed - votes.keys(),
        absent=(sheet.absent - changed) | piece.absent,
        doubtful=(sheet.doubtful - changed - piece.missed) | piece.doubtful,
    )


def missing(sheet: Sheet, roster: Roster) -> tuple[Seat, ...]:
    known = for_the_rules(sheet.votes, roster).keys() | sheet.absent
    return tuple(seat for seat in roster.voters if seat not in known)


def for_the_rules(votes: Votes, roster: Roster) -> dict[Seat, tuple[Seat, ...]]:
    """Without those who have left the round since."""
    return {voter: owners for voter, owners in votes.items() if {voter, *owners} <= set(roster.playing)}


def _weight_of(said: Said) -> float:
    return _FLAWED_WEIGHT if said.flaw else 1


def _sure_of(weighed: list[tuple[float, Said]]) -> Sheet:
    votes: dict[tuple[Seat, frozenset[Seat]], float] = defaultdict(float)
    missed: dict[Seat, float] = defaultdict(float)
    absent: dict[Seat, float] = defaultdict(float)
    mentioned: dict[Seat, float] = defaultdict(float)
    for chance, said in weighed:
        for voter, owners in said.votes.items():
            votes[voter, frozenset(owners)] += chance
        for chances, seats in ((missed, said.missed), (absent, said.absent)):
            for seat in seats:
                chances[seat] += chance
        for seat in said.votes.keys() | said.absent | said.doubtful:
            mentioned[seat] += chance
    sure = {
        voter: owners
        for _, said in sorted(weighed, key=lambda pair: pair[0])
        for voter, owners in said.votes.items()
        if votes[voter, frozenset(owners)] >= SURE
    }
    sure_missed = _at_least(missed, SURE)
    sure_absent = _at_least(absent, SURE)
    doubtful = _at_least(mentioned, _MENTIONED) - sure.keys() - sure_missed - sure_absent
    return Sheet(sure, sure_missed, sure_absent, doubtful)


def _at_least(chances: dict[Seat, float], least: float) -> frozenset[Seat]:
    return frozenset(seat for seat, chance in chances.items() if chance >= least)
