"""The answer to "were the cards already down?", asked when the players change after the clue."""

from msgspec.structs import replace

from companion.game import actions, deck, people
from companion.game.events import Move
from companion.game.refusal import Refusal
from companion.game.state import Game, Seat


def were_down(game: Game, action: actions.WereDown, move: Move) -> Game:
    if game.layout is None:
        raise Refusal("nothing_to_agree")
    if not action.yes:
        move.tell("reseated")
        return replace(game, layout=None)
    move.tell("cards_down")
    return people.fit_round_to_players(put_back(game), move)


def put_back(game: Game) -> Game:
    """The round as it was before the change, with its cards down."""
    layout = game.layout
    now = game.round
    assert layout is not None and now is not None
    round = replace(layout.round, phase="ballot")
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
        step=game.step + 1,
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
