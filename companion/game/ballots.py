"""The secret part of a round. Claims are compared only when all are in, so nobody can probe for a card."""

from collections.abc import Collection

from msgspec.structs import replace

from companion.game import actions, duties, rounds
from companion.game.events import Move
from companion.game.refusal import Refusal
from companion.game.state import Ballot, Game, Role, Round, Seat


def lay_out(game: Game, action: actions.LayOut, move: Move) -> Game:
    round = duties.playable(game, "clue", "cards", "ballot")
    if game.layout and round.phase == "clue":
        move.tell("cards_question")
        return replace(game, round=replace(round, phase="cards"))
    return settle(game, cards_down(round, move), move)


def cast(game: Game, action: actions.CastBallot, move: Move) -> Game:
    if game.phase == "check":
        return confirm(game, actions.Confirm(action.cards, action.votes), move)
    round = duties.playable(game, "clue", "cards", "ballot")
    seat = _on_a_phone(game, round, move)
    if round.storyteller is None:
        raise Refusal("no_storyteller")
    ballot = Ballot(action.cards, action.votes, action.trap)
    round = _take_role(game, round, seat, ballot)
    _check(round, seat, ballot)
    round = replace(
        cards_down(round, move),
        ballots=round.ballots | {seat: ballot},
        absent=tuple(other for other in round.absent if other != seat),
        veiled=tuple(other for other in round.veiled if other != seat),
    )
    return settle(game, round, move)


def confirm(game: Game, action: actions.Confirm, move: Move) -> Game:
    round = duties.current(game, "check")
    seat = _on_a_phone(game, round, move)
    if seat not in to_confirm(game, round):
        raise Refusal("nothing_to_confirm")
    votes = _votes_in_check(round, seat, action)
    ballot = Ballot(action.cards, votes)
    _check(round, seat, ballot)
    return settle(game, replace(round, confirmed=round.confirmed | {seat: ballot}), move)


def swap(game: Game, action: actions.Swap, move: Move) -> Game:
    round = duties.current(game, "ballot")
    seat = _on_a_phone(game, round, move)
    partner = round.partner(seat)
    if partner is None or seat not in round.roles:
        raise Refusal("nothing_to_swap")
    roles = round.roles | {seat: round.roles[partner], partner: round.roles[seat]}
    return settle(game, replace(without(round, (seat, partner)), roles=roles), move)


def settle(game: Game, round: Round, move: Move) -> Game:
    """Store the round, and move it on if nobody is left to wait for."""
    game = replace(game, round=round)
    if not round.cards_down or round.storyteller is None:
        return game
    if duties.possible_voters(round) < 2:
        return rounds.replay(game, round, move)
    if round.phase == "open":
        return replace(game, round=with_all_roles(round))
    if waiting_for(game, round):
        return game
    round = with_all_roles(replace(round, ballots=round.ballots | round.confirmed))
    if round.phase == "check":
        # Whoever has moved to a dial could not confirm, so names their card openly.
        round = without_cards(round, [seat for seat in round.seats if seat not in round.confirmed])
    clashing = duties.clashing(round)
    if clashing and round.phase == "ballot" and to_confirm(game, round):
        move.tell("check")
        return replace(game, round=replace(round, phase="check", clashing=clashing), step=game.step + 1)
    if clashing:
        move.tell("clash")
    round = replace(without_cards(round, clashing), phase="open", clashing=(), confirmed={})
    if not duties.missing(round):
        return rounds.score(game, round, move)
    move.tell("open", number=round.number)
    return replace(game, round=round, step=game.step + 1)


def waiting_for(game: Game, round: Round) -> tuple[Seat, ...]:
    if round.phase == "ballot":
        return tuple(seat for seat in duties.phones(game, round) if seat not in round.ballots)
    if round.phase == "check":
        return tuple(seat for seat in to_confirm(game, round) if seat not in round.confirmed)
    if round.phase == "open":
        return tuple(dict.fromkeys(gap.seat for gap in duties.missing(round)))
    return ()


def to_confirm(game: Game, round: Round) -> tuple[Seat, ...]:
    return tuple(seat for seat in duties.phones(game, round) if round.ballot(seat).cards)


def cards_down(round: Round, move: Move) -> Round:
    if round.cards_down:
        return round
    move.tell("cards_down")
    return replace(round, phase="ballot")


def without(round: Round, seats: Collection[Seat | None]) -> Round:
    """The round with nothing left of these seats' ballots."""
    return replace(
        round,
        ballots={seat: b for seat, b in round.ballots.items() if seat not in seats},
        confirmed={seat: b for seat, b in round.confirmed.items() if seat not in seats},
        shown={seat: b for seat, b in round.shown.items() if seat not in seats},
        unknown=tuple(seat for seat in round.unknown if seat not in seats),
    )


def without_cards(round: Round, seats: Collection[Seat | None]) -> Round:
    def unclaimed(ballots: dict[Seat, Ballot]) -> dict[Seat, Ballot]:
        return ballots | {seat: replace(b, cards=()) for seat, b in ballots.items() if seat in seats}

    return replace(round, ballots=unclaimed(round.ballots), shown=unclaimed(round.shown))


def with_role(round: Round, seat: Seat, role: Role) -> Round:
    partner = round.partner(seat)
    assert partner is not None
    other: Role = "vote" if role == "card" else "card"
    return replace(round, roles=round.roles | {seat: role, partner: other})


def _votes_in_check(round: Round, seat: Seat, action: actions.Confirm) -> tuple[int, ...]:
    """A vote stands unless it is now on one's own card. One that was cast again stands like the first."""
    latest = round.confirmed.get(seat, round.ballot(seat)).votes
    if seat in round.veiled:
        # Comparing with the old vote would give it away to the new phone.
        if seat in round.confirmed:
            return action.votes or latest
        return action.votes or ()
    if action.votes is None:
        if set(latest) & set(action.cards):
            raise Refusal("vote_again")
        return latest
    for cast in (latest, round.ballot(seat).votes):
        standing = set(cast) - set(action.cards)
        if standing <= set(action.votes) and len(action.votes) <= len(cast):
            return action.votes
    raise Refusal("votes_final")


def with_all_roles(round: Round) -> Round:
    """A pair that is asked openly answers as one, so either partner may stand as its voter."""
    for first, second in round.teams:
        if duties.duty(round, first).either:
            voter = second if first in round.absent else first
            round = with_role(round, voter, "vote")
    return round


def _take_role(game: Game, round: Round, seat: Seat, ballot: Ballot) -> Round:
    partner = round.partner(seat)
    if partner is None or round.storyteller in (seat, partner):
        return round
    if bool(ballot.cards) == bool(ballot.votes):
        raise Refusal("card_or_vote")
    role: Role = "card" if ballot.cards else "vote"
    if partner in round.ballots and round.roles[partner] == role:
        raise Refusal(f"partner_has_{role}", name=game.player(partner).name)
    return with_role(round, seat, role)


def _on_a_phone(game: Game, round: Round, move: Move) -> Seat:
    player = game.player(move.by)
    if player.seat not in round.seats or player.presence != "here":
        raise Refusal("not_playing", name=player.name)
    if player.dial:
        raise Refusal("on_a_dial")
    return player.seat


def _check(round: Round, seat: Seat, ballot: Ballot) -> None:
    duties.check_cards(round, seat, ballot.cards)
    duties.check_votes(round, seat, ballot.votes)
    duties.check_trap(round, seat, ballot.trap)
    if set(ballot.cards) & set(ballot.votes):
        raise Refusal("own_card")
