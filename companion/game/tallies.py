"""A round told by whose card each voter chose, with no slot numbers."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.game import actions, ballots, duties, entries, layouts
from companion.game.editions import edition_of
from companion.game.events import Move
from companion.game.refusal import Refusal
from companion.game.state import Ballot, Game, Round, Seat

Choices = Mapping[Seat, tuple[Seat, ...]]


def may_tally(game: Game, round: Round) -> bool:
    """Whether one person may enter the whole round: it must hold no phone's ballot, now or to come."""
    if edition_of(round).trap or duties.players_short(round):
        return False
    if round.correcting:
        return not round.numbered
    return not duties.phones(game, round) and round.ballots == round.shown


def tally(game: Game, action: actions.Tally, move: Move) -> Game:
    if game.layout and _tells_of_the_earlier_players(game, action.voted_for):
        game = layouts.put_back(game)
    round = duties.playable(game)
    if not round.correcting:
        if not may_tally(game, round):
            raise Refusal("no_tally")
        if round.storyteller is None:
            raise Refusal("no_storyteller")
        round = _with_stand_in_slots(round, action.voted_for)
    round = with_choices(game, round, action.voted_for, move)
    return entries.score(replace(game, round=round), actions.Score(), move)


def with_choices(game: Game, round: Round, choices: Choices, move: Move) -> Round:
    """The round with these voters' votes on these players' cards. Other votes stand."""
    if choices and edition_of(round).trap:
        raise Refusal("no_tally")
    for seat in _named(choices):
        duties.check_playing(game, round, seat)
    given: dict[Seat, tuple[int, ...]] = {}
    for named, owners in choices.items():
        voter = _voter(round, named)
        if voter in owners and not round.teams:
            raise Refusal("own_card")
        votes = tuple(_slot(game, round, voter, owner) for owner in owners)
        duties.check_votes(round, voter, votes)
        if given.setdefault(voter, votes) != votes:
            raise Refusal("pair_differs", names=duties.names(game, (named, round.partner(named) or named)))
    for voter, votes in given.items():
        before = round.ballot(voter)
        if set(votes) == set(before.votes):
            continue
        round = replace(
            round,
            ballots=round.ballots | {voter: replace(before, votes=votes)},
            absent=tuple(seat for seat in round.absent if seat != voter),
        )
        if round.correcting:
            entries.tell_correction(round, voter, "votes", before, move)
    return round


def _named(choices: Choices) -> list[Seat]:
    return [*choices, *(owner for owners in choices.values() for owner in owners)]


def _tells_of_the_earlier_players(game: Game, choices: Choices) -> bool:
    """A report that names a leaver, or none of the newcomers, shows that the cards were down."""
    joined, gone = layouts.changes(game)
    named = set(_named(choices))
    return named.isdisjoint(joined) and bool(joined or named.intersection(gone))


def _with_stand_in_slots(round: Round, choices: Choices) -> Round:
    round = replace(ballots.without(round, round.seats), phase="open", numbered=False, roles={})
    for first, second in round.teams:
        if round.storyteller not in (first, second):
            second_votes = first not in choices and (second in choices or first in round.absent)
            voter = second if second_votes else first
            round = ballots.with_role(round, voter, "vote")
    slots = iter(range(1, round.slots + 1))
    cards = {s: tuple(next(slots) for _ in range(duties.duty(round, s).cards)) for s in round.seats}
    return replace(round, ballots={seat: Ballot(cards[seat]) for seat in round.seats})


def _voter(round: Round, named: Seat) -> Seat:
    """In Team, either partner's name stands for the one who voted."""
    partner = round.partner(named)
    if partner and duties.duty(round, partner).votes:
        return partner
    return named


def _slot(game: Game, round: Round, voter: Seat, owner: Seat) -> int:
    """In Team, a voter's name stands for the card that their partner gave."""
    if not duties.duty(round, owner).cards:
        owner = round.partner(owner) or owner
    cards = round.ballot(owner).cards
    if not cards:
        raise Refusal("still_missing", names=duties.names(game, (owner,)))
    # With three players an owner has two cards, and a vote that is on one of them stays there.
    return next((card for card in cards if card in round.ballot(voter).votes), cards[0])
