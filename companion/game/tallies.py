"""Votes told by whose card each voter chose, with no slot numbers."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.game import actions, ballots, duties, entries, layouts
from companion.game.editions import edition_of
from companion.game.events import Move
from companion.game.refusal import Refusal
from companion.game.state import DECK, Ballot, Game, Round, Seat

Choices = Mapping[Seat, tuple[Seat, ...]]


def may_tally(game: Game, round: Round) -> bool:
    """Whether one person may enter the whole round: it must hold no phone's ballot, now or to come."""
    if edition_of(round).trap or duties.players_short(round):
        return False
    if round.correcting:
        return not round.numbered
    return not duties.phones(game, round) and round.ballots == round.shown


def may_tell_owners(game: Game, round: Round) -> bool:
    """Whether the dials' votes may be told by whose card, beside phones whose votes are final."""
    asking = round.phase == "open" and not round.correcting and round.storyteller is not None
    return asking and not edition_of(round).trap and not may_tally(game, round)


def tally(game: Game, action: actions.Tally, move: Move) -> Game:
    if game.layout and _tells_of_the_earlier_players(game, action.voted_for):
        game = layouts.put_back(game)
    round = duties.playable(game)
    if may_tell_owners(game, round):
        return entries.settle(game, _beside_phones(game, round, action.voted_for, move), move, score=True)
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
    for voter, owners in _checked(game, round, choices).items():
        before = round.ballot(voter)
        votes = tuple(_slot(game, round, voter, owner) for owner in owners)
        if set(votes) == set(before.votes):
            continue
        if DECK in owners:
            # Which of the deck's cards is not said, so the slots no longer mean anything.
            round = replace(round, numbered=False)
        round = _voting(replace(round, ballots=round.ballots | {voter: replace(before, votes=votes)}), voter)
        if round.correcting:
            entries.tell_correction(round, voter, "votes", before, move)
    return round


def with_storyteller(game: Game, round: Round, seat: Seat) -> Round:
    """Those whose duties change start afresh; everyone else's ballot stands."""
    if edition_of(round).mutual:
        return replace(round, storyteller=seat)
    changed = {seat, round.storyteller, round.partner(seat), round.partner(round.storyteller)}
    # In Team those pairs' cards change hands too, so a vote that was told for one is asked again.
    moved = changed if round.teams else set()
    retold = replace(
        ballots.without(round, changed),
        storyteller=seat,
        roles={other: role for other, role in round.roles.items() if other not in changed},
        chose={
            s: owners for s, owners in round.chose.items() if s not in changed and moved.isdisjoint(owners)
        },
    )
    if round.numbered:
        return retold
    # Nobody could name a stand-in slot again, so they are laid afresh under the votes that stand.
    choices = {voter: duties.owners_chosen(round, voter) for voter in round.seats if voter not in changed}
    choices = {voter: owners for voter, owners in choices.items() if owners}
    retold = with_choices(game, _with_stand_in_slots(retold, choices), choices, Move(None, 0))
    return replace(retold, shown=retold.ballots, public=round.public)


def _beside_phones(game: Game, round: Round, choices: Choices, move: Move) -> Round:
    if not choices and not any(game.player(seat).dial for seat in round.seats):
        raise Refusal("no_tally")
    for voter, owners in _checked(game, round, choices).items():
        if duties.voted_in_secret(round, voter):
            raise Refusal("not_asked", name=game.player(voter).name)
        unvoted = {voter: replace(round.ballot(voter), votes=())}
        shown = {voter: replace(round.shown.get(voter, Ballot()), votes=())}
        chose = round.chose | {voter: owners}
        round = replace(round, ballots=round.ballots | unvoted, shown=round.shown | shown, chose=chose)
        round = _voting(round, voter)
        move.tell("entered", voter, part="votes", owners=owners)
    return replace(round, unasked=tuple(seat for seat in round.seats if game.player(seat).dial))


def _voting(round: Round, voter: Seat) -> Round:
    absent = tuple(seat for seat in round.absent if seat != voter)
    return entries.in_public(replace(round, absent=absent), voter)


def _checked(game: Game, round: Round, choices: Choices) -> Choices:
    """The choices under the names of those who really voted, and really gave the cards."""
    if choices and edition_of(round).trap:
        raise Refusal("no_tally")
    deck = [DECK] if edition_of(round).deck_cards else []
    for seat in (*choices, *(owner for owner in _named(choices) if owner not in deck)):
        duties.check_playing(game, round, seat)
    givers = [seat for seat in round.seats if duties.duty(round, seat).cards] + deck
    given: dict[Seat, tuple[Seat, ...]] = {}
    for named, chosen in choices.items():
        voter = _voter(round, named)
        if voter in chosen and not round.teams:
            raise Refusal("own_card")
        # In Team, a voter's name stands for the card that their partner gave.
        owners = tuple(owner if owner in givers else round.partner(owner) or owner for owner in chosen)
        duties.check_votes(round, voter, tuple(givers.index(owner) + 1 for owner in owners))
        if given.setdefault(voter, owners) != owners:
            raise Refusal("pair_differs", names=duties.names(game, (named, round.partner(named) or named)))
    return given


def _named(choices: Choices) -> list[Seat]:
    return [*choices, *(owner for owners in choices.values() for owner in owners)]


def _tells_of_the_earlier_players(game: Game, choices: Choices) -> bool:
    """A report that names a leaver, or none of the newcomers, shows that the cards were down."""
    joined, gone = layouts.changes(game)
    named = set(_named(choices))
    return named.isdisjoint(joined) and bool(joined or named.intersection(gone))


def _with_stand_in_slots(round: Round, choices: Choices) -> Round:
    round = replace(ballots.without(round, round.seats), phase="open", numbered=False, roles={})
    round = replace(round, chose={}, unasked=())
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
    cards = duties.cards_of(round, owner)
    if not cards:
        unplaced = duties.unplaced(round) if owner == DECK else (owner,)
        raise Refusal("still_missing", names=duties.names(game, unplaced))
    # With three players an owner has two cards, and a vote that is on one of them stays there.
    return next((card for card in cards if card in round.ballot(voter).votes), cards[0])
