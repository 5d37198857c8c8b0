"""The game as a whole: settings, pauses, the end, and the next game."""

import re

import msgspec
from msgspec.structs import asdict, replace

from companion.game import actions, deck, duties, endings, fields, people, rounds, switching
from companion.game.editions import EDITIONS, switched
from companion.game.events import Move
from companion.game.refusal import Malformed, Refusal
from companion.game.settings import Settings
from companion.game.state import Game


def configure(game: Game, action: actions.Configure, move: Move) -> Game:
    old = settings = game.settings
    for key, value in action.settings.items():
        try:
            settings = msgspec.convert(asdict(settings) | {key: value}, Settings)
        except msgspec.ValidationError:
            details = fields.at_fault({key: value}, Settings) or {"field": re.sub(r"\W", "?", key[:40])}
            raise Malformed("bad_setting", **details) from None
    settings = replace(
        switched(old, settings.rules), **{key: getattr(settings, key) for key in action.settings}
    )
    most = EDITIONS[settings.rules].most
    if len(game.seated) > most:
        raise Refusal("too_many_for_box", count=most)
    if (settings.rules, settings.deck) != (old.rules, old.deck):
        deck.check_size(settings, len(game.seated))
    game = switching.with_settings(game, settings, move, afresh=action.afresh)
    if settings.rules != old.rules:
        move.tell("rules_changed", part=settings.rules)
    for key, value in asdict(settings).items():
        if key != "rules" and key in action.settings and value != getattr(old, key):
            move.tell("configured", part=key)
    return rounds.reseat(game, move)


def pause(game: Game, action: actions.Pause, move: Move) -> Game:
    duties.current(game)
    if not game.paused:
        move.tell("paused")
    return replace(game, paused=True)


def resume(game: Game, action: actions.Resume, move: Move) -> Game:
    if game.ending == "agreed":
        move.tell("resumed")
        if game.round is None:
            return rounds.deal_next(game, move)
        return people.fit_round_to_players(replace(game, ending=None, record=None, step=game.step + 1), move)
    duties.current(game)
    if game.paused:
        move.tell("resumed")
    return replace(game, paused=False)


def last_round(game: Game, action: actions.LastRound, move: Move) -> Game:
    round = duties.current(game)
    return replace(game, final_round=round.number if action.yes else 0)


def end(game: Game, action: actions.End, move: Move) -> Game:
    duties.current(game)
    game = _without_correction(game)
    if game.record is None:
        return endings.finish(game, "agreed", move)
    ending = endings.reached(game)
    if ending is None:
        game = replace(game, record=replace(game.record, agreed=True))
    return endings.finish(game, ending or "agreed", move)


def put_away(game: Game) -> Game:
    """The game as the history keeps it, once a new one has taken its place."""
    if game.undone and game.record:
        return end(game, actions.End(), Move(None, 0))
    return _without_correction(game)


def _without_correction(game: Game) -> Game:
    """Every round that an undo is holding goes back as it was scored."""
    if not game.undone:
        return game
    if len(game.undone) == 1 and game.round and not duties.votes_cast(game.round):
        # The report was withdrawn, so there is nothing to put back.
        return replace(game, undone=())
    held = (undone.scored for undone in reversed(game.undone))
    return replace(game, history=(*game.history, *held), round=game.undone[0].interrupted, undone=())


def rematch(game: Game, action: actions.Rematch, move: Move) -> Game:
    if not game.ending:
        raise Refusal("not_over")
    return replace(switching.next_lobby(game, move), players=game.seated)


def new_game(game: Game, action: actions.NewGame, move: Move) -> Game:
    return switching.next_lobby(game, move)
