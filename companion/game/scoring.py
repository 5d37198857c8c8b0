"""Who scores what, and why."""

from companion.game.state import RABBIT, Reason, Round, Seat

Reasons = dict[Seat, tuple[Reason, ...]]
_PARTY_MOST = 5


def voters(round: Round) -> tuple[Seat, ...]:
    return tuple(seat for seat in round.seats if round.ballot(seat).votes)


def finders(round: Round) -> tuple[Seat, ...]:
    told = set(round.ballot(round.storyteller or "").cards)
    return tuple(seat for seat in voters(round) if told & set(round.ballot(seat).votes))


def mutual_finders(round: Round) -> tuple[Seat, ...]:
    """Where each looks for the other's card."""
    cards = {seat: set(round.ballot(seat).cards) for seat in round.seats}
    return tuple(
        seat
        for seat in round.seats
        if any(cards[other].intersection(round.ballot(seat).votes) for other in round.seats if other != seat)
    )


def score_duo(round: Round) -> Reasons:
    found = mutual_finders(round)
    missed = tuple(seat for seat in round.seats if seat not in found)
    if missed:
        return {**dict.fromkeys(round.seats, ()), RABBIT: (Reason("slipped", 1, missed),)}
    return dict.fromkeys(round.seats, (Reason("both", 1, found),))


def score_storytelling(round: Round) -> Reasons:
    """The usual scoring. A side is one player or, in Team, a pair that shares its points."""
    reasons: Reasons = {}
    sides: tuple[tuple[Seat, ...], ...] = round.teams or tuple((seat,) for seat in round.seats)
    for side in sides:
        reasons |= dict.fromkeys(side, _for_the_clue(round, side) + _for_decoys(round, side))
    return reasons


def _for_the_clue(round: Round, side: tuple[Seat, ...]) -> tuple[Reason, ...]:
    found = finders(round)
    voted = voters(round)
    some = 0 < len(found) < len(voted)
    prize = 4 if round.rules.lone_finder and len(found) == 1 else 3
    if round.storyteller in side:
        if not some:
            return ()
        return (Reason("told", prize, found),)
    voter = next((seat for seat in side if seat in voted), None)
    if voter is None:
        return ()
    reasons = []
    if not found:
        reasons.append(Reason("nobody", 2))
    elif found == voted:
        reasons.append(Reason("everyone", 2))
    elif voter in found:
        reasons.append(Reason("found", prize))
    if voter in found and len(round.ballot(voter).votes) < round.rules.most_votes:
        reasons.append(Reason("single", 1))
    return tuple(reasons)


def _for_decoys(round: Round, side: tuple[Seat, ...]) -> tuple[Reason, ...]:
    decoys = {card for seat in side if seat != round.storyteller for card in round.ballot(seat).cards}
    # A vote on one's own side's card earns nothing.
    fooled = tuple(
        seat for seat in round.seats if seat not in side for v in round.ballot(seat).votes if v in decoys
    )
    if not fooled:
        return ()
    points = min(len(fooled), round.rules.bonus_cap or len(fooled))
    return (Reason("decoy", points, fooled),)


def score_party(round: Round) -> Reasons:
    trap = round.ballot(round.storyteller or "").trap
    reasons: Reasons = dict.fromkeys(round.seats, ())
    for seat in voters(round):
        votes = round.ballot(seat).votes
        alike = tuple(other for other in round.seats if other != seat and round.ballot(other).votes == votes)
        if alike and trap not in votes:
            reasons[seat] = (Reason("agreed", min(1 + len(alike), _PARTY_MOST), alike),)
    return reasons
