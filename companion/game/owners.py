"""Turning votes that were told by whose card into slots, when a round with phones and dials is scored."""

from msgspec.structs import replace

from companion.game import duties
from companion.game.editions import edition_of
from companion.game.state import Round


def resolved(round: Round) -> Round:
    """The dials whose cards were not asked for take the free slots. No score depends on who takes which."""
    if not round.unasked and not round.chose:
        return round
    named = {owner for owners in round.chose.values() for owner in owners}
    unplaced = duties.unplaced(round)
    placing = [seat for seat in unplaced if seat not in round.unknown or seat in named]
    # A vote on a card that nobody knows stays on nobody's.
    free = iter(sorted(duties.free_slots(round), key=duties.votes_cast(round).__contains__))
    ballots = dict(round.ballots)
    for seat in placing:
        cards = tuple(next(free) for _ in range(duties.duty(round, seat).cards))
        ballots[seat] = replace(round.ballot(seat), cards=cards)
    placed = replace(round, ballots=dict(ballots))
    for voter, owners in round.chose.items():
        votes = tuple(duties.cards_of(placed, owner)[0] for owner in owners)
        ballots[voter] = replace(placed.ballot(voter), votes=votes)
    rivals = len(unplaced) + edition_of(round).deck_cards
    guessed = (placing and rivals > 1) or any(len(duties.cards_of(placed, owner)) > 1 for owner in named)
    unknown = tuple(seat for seat in round.unknown if seat not in placing)
    return replace(round, ballots=ballots, numbered=not guessed, unknown=unknown, chose={}, unasked=())
