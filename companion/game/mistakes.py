"""Going back to a round: undo, redo and replay."""

from msgspec.structs import replace

from companion.game import actions, duties, endings, lifecycle, people, rounds, scoring
from companion.game.events import Move
from companion.game.refusal import Refusal
from companion.game.state import Game, Round, Undone


def undo(game: Game, action: actions.Undo, move: Move) -> Game:
    if not game.history:
        if game.ending:
            return lifecycle.resume(game, actions.Resume(), move)
        raise Refusal("nothing_to_undo")
    scored = game.history[-1]
    round = reopened(_without_votes(game, scored.round) if action.blank else scored.round)
    move.tell("undone", number=round.number, part="blank" if action.blank else "")
    return replace(
        game,
        round=round,
        history=game.history[:-1],
        undone=(*game.undone, Undone(scored, game.round)),
        fixes=(),
        ending=None,
        step=game.step + 1,
    )


def _without_votes(game: Game, round: Round) -> Round:
    """The round as it was before anyone reported it. A vote that was cast on a phone is never wiped."""
    if round.numbered or not set(scoring.voters(round)) <= set(round.public):
        raise Refusal("no_tally")
    ballots = {seat: replace(ballot, votes=()) for seat, ballot in round.ballots.items()}
    absent = tuple(seat for seat in round.absent if game.player(seat).presence != "here")
    return replace(round, ballots=ballots, absent=absent, public=())


def reopened(round: Round) -> Round:
    return replace(round, phase="open", correcting=True, dials_set=True, shown=round.ballots)


def redo(game: Game, action: actions.Redo, move: Move) -> Game:
    """Put back the round as it was scored, and the round or the ending that the undo interrupted."""
    duties.current(game)
    if not game.undone:
        raise Refusal("nothing_to_redo")
    scored = game.undone[-1].scored
    interrupted = game.undone[-1].interrupted
    move.tell("redone", number=scored.round.number)
    game = replace(game, history=(*game.history, scored), fixes=())
    if interrupted is None:
        return rounds.move_on(game, move)
    game = replace(game, round=interrupted, undone=game.undone[:-1])
    if game.record and not game.undone:
        return endings.finish(game, endings.reached(game) or "agreed", move)
    return people.fit_round_to_players(replace(game, step=game.step + 1), move)


def replay(game: Game, action: actions.Replay, move: Move) -> Game:
    return rounds.replay(game, duties.current(game), move)
