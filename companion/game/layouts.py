"""The answer to "were the cards already down?", asked when the players change before the vote."""

from msgspec.structs import replace

from companion.game import actions, ballots, deck, duties, people
from companion.game.events import Move
from companion.game.refusal import Refusal
from companion.game.state import Game, Seat


def answered_by(game: Game, action: actions.Action, move: Move) -> Game:
    """Playing on answers the question too: mostly with no, but with yes if it is for the earlier cards."""
    round, layout = game.round_in_play, game.layout
    seen = action.slots if isinstance(action, actions.CastBallot | actions.LayOut) else None
    if round and layout and round.phase == "cards" and seen == layout.round.slots:
        before, game = game, were_down(game, actions.WereDown(True), move)
        if game.step != before.step:
            raise Refusal("stale")
        return game
    if round and seen not in (None, round.slots):
        raise Refusal("stale")
    if round is None or layout is None or isinstance(action, actions.Clue | actions.WereDown | actions.Tally):
        return game
    first_teller = isinstance(action, actions.Storyteller) and round.storyteller is None
    if round.phase == "clue" and (first_teller or isinstance(action, actions.LayOut)):
        return game
    return replace(game, layout=None)


def were_down(game: Game, action: actions.WereDown, move: Move) -> Game:
    round = game.round
    if game.layout is None or round is None:
        raise Refusal("nothing_to_agree")
    if action.yes:
        move.tell("cards_down")
        return people.fit_round_to_players(put_back(game), move)
    game = replace(game, layout=None)
    if round.phase == "cards" and round.clue is None and not round.mimed and not duties.players_short(round):
        # It was the news that the cards are down that raised the question.
        return ballots.settle(game, ballots.cards_down(round, move), move)
    move.tell("reseated")
    return game


def put_back(game: Game) -> Game:
    """The round as it was before the change, with its cards down."""
    layout = game.layout
    now = game.round
    assert layout is not None and now is not None
    round = replace(layout.round, phase="ballot")
    if round.storyteller is None and now.storyteller in round.seats:
        round = replace(round, storyteller=now.storyteller)
    if now.storyteller == round.storyteller:
        round = replace(round, clue=now.clue, mimed=now.mimed)
    game = replace(
        game,
        round=people.with_absences(game, round),
        teams=layout.teams,
        pairings=layout.pairings,
        hands=layout.hands,
        discards=layout.discards,
        layout=None,
    )
    for player in game.players:
        if player.presence == "left":
            game = deck.discard_hand(game, player.seat)
    return game


def changes(game: Game) -> tuple[tuple[Seat, ...], tuple[Seat, ...]]:
    """Who has come into the round since the clue, and who has gone."""
    assert game.layout is not None and game.round is not None
    before = game.layout.round.seats
    now = game.round.seats
    joined = tuple(seat for seat in now if seat not in before)
    gone = tuple(seat for seat in before if seat not in now)
    return joined, gone
