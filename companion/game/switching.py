"""Changing between a game against the rabbit and one against each other. Their scores do not mix."""

from msgspec.structs import replace

from companion.game.editions import EDITIONS, against_rabbit, edition_of
from companion.game.events import Move
from companion.game.refusal import Refusal
from companion.game.settings import Settings
from companion.game.state import Game


def with_settings(game: Game, settings: Settings, move: Move, *, afresh: bool) -> Game:
    """A game in play that cannot go on by these settings makes way for a lobby with the same players."""
    if game.ending or EDITIONS[settings.rules].rabbit == EDITIONS[game.settings.rules].rabbit:
        return replace(game, settings=settings)
    if game.round is None:
        return replace(game, settings=settings, fixes=())
    if (game.history or game.undone) and not afresh:
        raise Refusal("new_game_needed")
    return replace(next_lobby(game, move), players=game.seated, settings=settings)


def next_lobby(game: Game, move: Move) -> Game:
    move.tell("lobby")
    return Game(id=game.id + 1, step=game.step + 1, seats_given=game.seats_given, settings=game.settings)


def check_unmixed(game: Game) -> None:
    """A game that was over cannot be taken up again once the table has changed to the other kind."""
    first = game.history[0].round if game.history else game.round
    if first and edition_of(first).rabbit != against_rabbit(game):
        raise Refusal("other_kind_now")
