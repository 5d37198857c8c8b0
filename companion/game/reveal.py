"""A scored round, as everyone may see it."""

from typing import Literal

from msgspec import Struct

from companion.game.duties import cards_of
from companion.game.editions import edition_of
from companion.game.scoring import voters
from companion.game.settings import EditionName
from companion.game.state import DECK, RABBIT, Reason, Round, Scored, Seat

#: The last two say who has the point in Duo.
Outcome = Literal["some", "everyone", "nobody", "party", "pair", "rabbit"]
WhyNothing = Literal["everyone", "nobody", "missed", "void", "absent", "trapped", "alone", "unmatched"]


class Result(Struct, frozen=True):
    seat: Seat
    cards: tuple[int, ...]
    votes: tuple[int, ...]
    #: Whose card each vote was on, or `deck`; `None` where nobody knows, and in Party.
    voted_for: tuple[Seat | None, ...]
    points: int
    reasons: tuple[Reason, ...]
    absent: bool
    #: Whether a vote turned out to be on their own card.
    void: bool
    partner: Seat | None
    #: Why there are no points. Where there are some, `reasons` says why.
    why: WhyNothing | None = None
    #: Whether the vote was told or tapped in openly, and not cast on a phone.
    public: bool = False


class Reveal(Struct, frozen=True):
    round: int
    edition: EditionName
    storyteller: Seat
    clue: str | None
    mimed: bool
    slots: int
    #: If false, the slots are stand-ins that mean nothing at the table.
    numbered: bool
    outcome: Outcome
    #: Who found the card that they looked for.
    finders: tuple[Seat, ...]
    trap: int | None
    results: tuple[Result, ...]

    @property
    def against_rabbit(self) -> bool:
        return self.outcome in ("pair", "rabbit")

    def result(self, seat: Seat | None) -> Result | None:
        return next((result for result in self.results if result.seat == seat), None)


def reveal(scored: Scored) -> Reveal:
    round = scored.round
    assert round.storyteller is not None
    owners = {card: owner for owner in (*round.ballots, DECK) for card in cards_of(round, owner)}
    found = edition_of(round).finders(round)
    outcome = _outcome(scored, found)
    return Reveal(
        round=round.number,
        edition=round.rules.edition,
        storyteller=round.storyteller,
        clue=round.clue,
        mimed=round.mimed,
        slots=round.slots,
        numbered=round.numbered,
        outcome=outcome,
        finders=found,
        trap=round.ballot(round.storyteller).trap,
        results=tuple(_result(scored, seat, owners, outcome) for seat in round.seats),
    )


def _outcome(scored: Scored, found: tuple[Seat, ...]) -> Outcome:
    round = scored.round
    if edition_of(round).rabbit:
        return "rabbit" if scored.points(RABBIT) else "pair"
    if edition_of(round).trap:
        return "party"
    if not found:
        return "nobody"
    if found == voters(round):
        return "everyone"
    return "some"


def _result(scored: Scored, seat: Seat, owners: dict[int, Seat], outcome: Outcome) -> Result:
    ballot = scored.round.ballot(seat)
    voted_for = tuple(owners.get(vote) for vote in ballot.votes)
    points = scored.points(seat)
    why = None if points else _why_nothing(scored.round, seat, outcome)
    return Result(
        seat=seat,
        cards=ballot.cards,
        votes=ballot.votes,
        voted_for=voted_for,
        points=points,
        reasons=scored.reasons[seat],
        absent=seat in scored.round.absent,
        void=seat in voted_for,
        partner=scored.round.partner(seat),
        why=why,
        public=bool(ballot.votes) and seat in scored.round.public,
    )


def _why_nothing(round: Round, seat: Seat, outcome: Outcome) -> WhyNothing:
    """Partners share the reason, as they share the points."""
    partner = round.partner(seat)
    if round.storyteller in (seat, partner) and (outcome == "everyone" or outcome == "nobody"):
        return outcome
    votes = round.ballot(seat).votes or round.ballot(partner or seat).votes
    if not votes:
        return "absent"
    if round.ballot(round.storyteller or "").trap in votes:
        return "trapped"
    if outcome == "party":
        return "alone"
    if seat in edition_of(round).finders(round):
        return "unmatched"
    if set(votes) <= set(round.ballot(seat).cards):
        return "void"
    return "missed"
