"""The open part of a round: numbers that are spoken or entered in public."""

from msgspec.structs import replace

from companion.game import actions, ballots, duties, rounds
from companion.game.editions import edition_of
from companion.game.events import Move
from companion.game.refusal import Malformed, Refusal
from companion.game.state import Ballot, Game, Round, Seat


def dials_set(game: Game, action: actions.DialsSet, move: Move) -> Game:
    round = duties.current(game, "open")
    if not round.dials_set:
        move.tell("dials_set")
    return replace(game, round=replace(round, dials_set=True))


def enter(game: Game, action: actions.Enter, move: Move) -> Game:
    round = duties.current(game, "open")
    if not round.numbered:
        # Real slots cannot be mixed with the stand-ins.
        round = replace(ballots.without(round, round.seats), numbered=True)
    for entry in action.entries:
        if action.fresh:
            _check_unanswered(game, round, entry)
        round = with_entry(game, round, entry, move)
    return settle(game, round, move, score=action.score)


def settle(game: Game, round: Round, move: Move, *, score: bool) -> Game:
    """Store what has been given. With `score`, a round that is now complete is scored."""
    round = replace(round, dials_set=True)
    if duties.missing(round):
        return replace(game, round=round)
    clashing = duties.clashing(round)
    # A correction may pass through a clash, as when two cards are swapped.
    if clashing and not round.correcting:
        move.tell("clash", seats=clashing)
        round = ballots.without_cards(round, clashing)
    if score and not clashing:
        return rounds.score(game, round, move)
    return replace(game, round=round)


def score(game: Game, action: actions.Score, move: Move) -> Game:
    round = duties.current(game, "open")
    check_complete(game, round)
    return rounds.score(game, round, move)


def check_complete(game: Game, round: Round) -> None:
    waiting = ballots.waiting_for(game, round)
    if waiting:
        raise Refusal("still_missing", names=duties.names(game, waiting))
    clashing = duties.clashing(round)
    if clashing:
        raise Refusal("same_card", names=duties.names(game, clashing))


def with_entry(game: Game, round: Round, entry: actions.Entry, move: Move) -> Round:
    seat = entry.seat
    duties.check_playing(game, round, seat)
    given = _parts(entry)
    before = round.ballot(seat)
    if not given:
        raise Malformed("bad_field", field="entries")
    for part in given:
        if getattr(before, part) and not getattr(round.shown.get(seat), part, None):
            raise Refusal("not_asked", name=game.player(seat).name)
    if entry.votes is not None:
        duties.check_votes(round, seat, entry.votes)
        own = before.cards if entry.cards is None else entry.cards
        # A vote that stands may turn out to be on one's own card. Nobody can correct one onto it.
        if round.correcting and set(own) & set(entry.votes) - set(before.votes):
            raise Refusal("own_card")
        chose = {voter: owners for voter, owners in round.chose.items() if voter != seat}
        round = replace(round, chose=chose)
        if entry.votes != before.votes:
            round = in_public(round, seat)
    if entry.trap is not None:
        duties.check_trap(round, seat, entry.trap)
    if entry.votes or entry.trap:
        round = replace(round, absent=tuple(other for other in round.absent if other != seat))
    if entry.cards is not None:
        round = _name_card(round, seat, entry.cards)
    round = replace(
        round,
        ballots=round.ballots | {seat: replace(round.ballot(seat), **given)},
        shown=round.shown | {seat: replace(round.shown.get(seat, Ballot()), **given)},
    )
    for part, value in given.items():
        known = getattr(before, part)
        if not known and not round.correcting:
            move.tell("entered", seat, part=part)
        elif not known or known != value:
            tell_correction(round, seat, part, before, move)
    return round


def in_public(round: Round, voter: Seat) -> Round:
    return replace(round, public=tuple(seat for seat in round.seats if seat in (*round.public, voter)))


def tell_correction(round: Round, seat: Seat, part: str, before: Ballot, move: Move) -> None:
    """`round` holds the corrected ballot. Stand-in slots mean nothing, so their owners are told."""
    if round.numbered:
        old, new = _slots(before, part), _slots(round.ballot(seat), part)
        move.tell("corrected", seat, number=round.number, part=part, before=old, after=new)
    else:
        owners = duties.owners_chosen(round, seat)
        move.tell("corrected", seat, number=round.number, part=part, owners=owners)


def _slots(ballot: Ballot, part: str) -> tuple[int, ...]:
    if part == "cards":
        return ballot.cards
    if part == "votes":
        return ballot.votes
    return (ballot.trap,) if ballot.trap else ()


def _parts(entry: actions.Entry) -> dict[str, object]:
    parts = {"votes": entry.votes, "trap": entry.trap, "cards": entry.cards}
    return {part: value for part, value in parts.items() if value is not None}


def _check_unanswered(game: Game, round: Round, entry: actions.Entry) -> None:
    for part, value in _parts(entry).items():
        answered = getattr(round.shown.get(entry.seat), part, None)
        if (answered and answered != value) or (part == "votes" and entry.seat in round.chose):
            raise Refusal("already_answered", name=game.player(entry.seat).name)


def _name_card(round: Round, seat: Seat, cards: tuple[int, ...]) -> Round:
    others = tuple(other for other in round.unknown if other != seat)
    if cards:
        duties.check_cards(round, seat, cards)
        return replace(round, unknown=others)
    if edition_of(round).mutual:
        raise Refusal("both_cards_needed")
    if seat == round.storyteller:
        raise Refusal("storyteller_card_needed")
    if not duties.duty(round, seat).cards:
        raise Refusal("no_card_to_claim")
    # With a slot unclaimed, no clash could catch the storyteller's mis-tap; so they confirm aloud.
    if not round.shown.get(round.storyteller or "", Ballot()).cards:
        round = ballots.without_cards(round, (round.storyteller,))
    return replace(round, unknown=(*others, seat))
