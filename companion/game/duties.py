"""What a round asks of each seat, and what it still lacks."""

from collections import Counter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.game.editions import edition_of
from companion.game.refusal import Refusal
from companion.game.state import DECK, Ballot, Game, Round, RoundPhase, Seat

Part = Literal["votes", "trap", "cards"]


class Duty(Struct, frozen=True):
    """How many cards a seat claims, the most votes it casts, and whether it sets the trap."""

    cards: int = 0
    votes: int = 0
    trap: bool = False
    #: In Team, until one partner has chosen: a card or a vote, not both.
    either: bool = False


class Missing(Struct, frozen=True):
    seat: Seat
    part: Part


def duty(round: Round, seat: Seat) -> Duty:
    telling = seat == round.storyteller
    if seat not in round.seats:
        return Duty()
    if edition_of(round).trap:
        return Duty(votes=1, trap=telling)
    if edition_of(round).mutual:
        return Duty(cards=1, votes=1)
    if telling or seat == round.partner(round.storyteller):
        return Duty(cards=1)
    if not round.teams:
        return Duty(cards=round.rules.decoys, votes=round.rules.most_votes)
    role = round.roles.get(seat)
    return Duty(cards=int(role != "vote"), votes=int(role != "card"), either=role is None)


def phones(game: Game, round: Round) -> tuple[Seat, ...]:
    """The seats that give their ballot in secret."""
    return tuple(s for s in round.seats if s not in round.absent and not game.player(s).dial)


def has_voted(round: Round, seat: Seat) -> bool:
    return bool(round.ballot(seat).votes) or seat in round.chose


def possible_voters(round: Round) -> int:
    counting = [seat for seat in round.seats if seat not in round.absent or has_voted(round, seat)]
    able = [seat for seat in counting if duty(round, seat).votes]
    return len({frozenset((seat, round.partner(seat))) for seat in able})


def missing(round: Round) -> tuple[Missing, ...]:
    """What must be asked openly, in order: a card named before a vote would give the game away."""
    first = round.seats.index(round.storyteller) if round.storyteller in round.seats else 0
    seats = round.seats[first:] + round.seats[:first]
    present = [s for s in seats if s not in round.absent]
    cards = [Missing(s, "cards") for s in seats if s in unplaced(round) and s not in round.unknown]
    gaps = (
        *(Missing(s, "votes") for s in present if duty(round, s).votes and not has_voted(round, s)),
        *(Missing(s, "trap") for s in present if duty(round, s).trap and round.ballot(s).trap is None),
        *(gap for gap in cards if gap.seat not in round.unasked),
    )
    if gaps or not cards:
        return gaps
    in_doubt = len(unplaced(round)) + edition_of(round).deck_cards > 1 and votes_cast(round) & free_slots(
        round
    )
    return tuple(cards) if in_doubt else ()


def unplaced(round: Round) -> tuple[Seat, ...]:
    """Who has a card on the table and no slot for it."""
    return tuple(seat for seat in round.seats if duty(round, seat).cards and not round.ballot(seat).cards)


def free_slots(round: Round) -> set[int]:
    claimed = {card for ballot in round.ballots.values() for card in ballot.cards}
    return set(range(1, round.slots + 1)) - claimed


def votes_cast(round: Round) -> set[int]:
    return {vote for ballot in round.ballots.values() for vote in ballot.votes}


def owners_chosen(round: Round, voter: Seat) -> tuple[Seat, ...]:
    votes = set(round.ballot(voter).votes)
    return tuple(owner for owner in (*round.seats, DECK) if votes.intersection(cards_of(round, owner)))


def cards_of(round: Round, owner: Seat) -> tuple[int, ...]:
    """The deck's are those that are left once everyone's are known."""
    if owner != DECK:
        return round.ballot(owner).cards
    if not edition_of(round).deck_cards or unplaced(round):
        return ()
    return tuple(sorted(free_slots(round)))


def voted_in_secret(round: Round, seat: Seat) -> bool:
    return bool(round.ballot(seat).votes) and not round.shown.get(seat, Ballot()).votes


def indispensable(round: Round) -> tuple[Seat, ...]:
    """Without any one of these, too few would vote, and the round would be played again."""
    if not round.cards_down or round.storyteller is None:
        return ()
    return tuple(s for s in round.seats if possible_voters(replace(round, absent=(*round.absent, s))) < 2)


def clashing(round: Round) -> tuple[Seat, ...]:
    claims = Counter(card for ballot in round.ballots.values() for card in ballot.cards)
    return tuple(seat for seat in round.seats if any(claims[card] > 1 for card in round.ballot(seat).cards))


def players_short(round: Round) -> int:
    return max(0, edition_of(round).fewest - len(round.seats))


def current(game: Game, *phases: RoundPhase) -> Round:
    """The round in play, which must be in one of `phases` if any are given."""
    if game.ending:
        raise Refusal("game_over")
    if game.round is None:
        raise Refusal("not_started")
    if phases and game.round.phase not in phases:
        raise Refusal(f"in_{game.round.phase}")
    return game.round


def playable(game: Game, *phases: RoundPhase) -> Round:
    round = current(game, *phases)
    if players_short(round):
        raise Refusal("too_few", count=edition_of(round).fewest)
    return round


def names(game: Game, seats: tuple[Seat, ...]) -> tuple[str, ...]:
    return tuple(game.player(seat).name for seat in seats)


def check_playing(game: Game, round: Round, seat: Seat) -> None:
    if seat not in round.seats:
        raise Refusal("not_playing", name=game.player(seat).name)


def check_slots(round: Round, slots: tuple[int, ...]) -> None:
    if any(not 1 <= slot <= round.slots for slot in slots):
        raise Refusal("no_such_slot", slots=round.slots)
    if len(set(slots)) < len(slots):
        raise Refusal("slot_twice")


def check_cards(round: Round, seat: Seat, cards: tuple[int, ...]) -> None:
    check_slots(round, cards)
    wanted = duty(round, seat).cards
    if cards and not wanted:
        raise Refusal("no_card_to_claim")
    if len(cards) != wanted:
        raise Refusal("card_count", count=wanted)


def check_votes(round: Round, seat: Seat, votes: tuple[int, ...]) -> None:
    check_slots(round, votes)
    most = duty(round, seat).votes
    if votes and not most:
        if seat == round.storyteller:
            raise Refusal("storyteller_votes")
        raise Refusal("giver_votes")
    if most and not 1 <= len(votes) <= most:
        raise Refusal("vote_count", count=most)


def check_trap(round: Round, seat: Seat, trap: int | None) -> None:
    sets_it = duty(round, seat).trap
    if trap is None:
        if sets_it:
            raise Refusal("trap_missing")
        return
    if not sets_it:
        raise Refusal("no_trap")
    check_slots(round, (trap,))
