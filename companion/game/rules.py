"""The one way to change a game."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from companion.game import (
    actions,
    ballots,
    endings,
    entries,
    fixes,
    layouts,
    lifecycle,
    mistakes,
    people,
    switching,
    tallies,
    telling,
)
from companion.game.events import Event, Move
from companion.game.state import Game, Note, Seat

_Handler = Callable[[Game, Any, Move], Game]

#: Playing on is as good as saying "carry on", so these end a pause.
_PLAY: dict[type[actions.Action], _Handler] = {
    actions.Start: telling.start,
    actions.Storyteller: telling.storyteller,
    actions.Clue: telling.clue,
    actions.DropClue: telling.drop_clue,
    actions.LayOut: ballots.lay_out,
    actions.WereDown: layouts.were_down,
    actions.CastBallot: ballots.cast,
    actions.Confirm: ballots.confirm,
    actions.Swap: ballots.swap,
    actions.DialsSet: entries.dials_set,
    actions.Enter: entries.enter,
    actions.Tally: tallies.tally,
    actions.Score: entries.score,
    actions.Undo: mistakes.undo,
    actions.Redo: mistakes.redo,
    actions.Replay: mistakes.replay,
}
_HANDLERS: dict[type[actions.Action], _Handler] = _PLAY | {
    actions.AddPlayer: people.add,
    actions.Join: people.add,
    actions.MoveSeat: people.move_seat,
    actions.Profile: people.profile,
    actions.Arrange: people.arrange,
    actions.UseDial: people.use_dial,
    actions.UsePhone: people.use_phone,
    actions.SitOut: people.sit_out,
    actions.Leave: people.leave,
    actions.ComeBack: people.come_back,
    actions.Skip: people.skip,
    actions.Adjust: fixes.adjust,
    actions.Amend: fixes.amend,
    actions.TakeBack: fixes.take_back,
    actions.Configure: lifecycle.configure,
    actions.Pause: lifecycle.pause,
    actions.Resume: lifecycle.resume,
    actions.LastRound: lifecycle.last_round,
    actions.End: lifecycle.end,
    actions.Rematch: lifecycle.rematch,
    actions.NewGame: lifecycle.new_game,
}
ACTIONS = tuple(_HANDLERS)

_CORRECTIONS = frozenset({"corrected", "undone", "redone", "replayed", "adjusted"})
_CHANGES = frozenset({
    "joined", "renamed", "arranged", "to_dial", "moved", "sat_out", "left", "came_back", "skipped",
    "rules_changed", "storyteller_changed",
})  # fmt: skip
MOST_NOTES = 1000


def apply(
    game: Game, action: actions.Action, by: Seat | None = None, luck: int = 0
) -> tuple[Game, tuple[Event, ...]]:
    """Return the next state and what happened, or raise a `Refusal`.

    `by` is the seat that acts, or `None` for the room. `luck` is any random number.
    """
    move = Move(by, luck)
    # A game that ended in format 1 has no record yet.
    game = endings.recorded(game)
    if type(action) in _PLAY:
        game = layouts.answered_by(replace(game, paused=False), action, move)
    after = _HANDLERS[type(action)](game, action, move)
    switching.check_unmixed(after)
    return _noted(game, after, move.events), tuple(move.events)


def _noted(before: Game, after: Game, events: list[Event]) -> Game:
    kinds = _CORRECTIONS
    # Comings and goings in the lobby, or after the ending, are no part of the game.
    if before.phase != "lobby" and before.record is None:
        kinds |= _CHANGES
    notes = tuple(_note(before, event) for event in events if event.kind in kinds)
    if not notes or after.id != before.id:
        return after
    return replace(after, notes=(after.notes + notes)[-MOST_NOTES:])


def _note(game: Game, event: Event) -> Note:
    round = game.round.number if game.round else len(game.history)
    if event.kind == "corrected":
        round = event.number or round
    part = event.name if event.kind == "renamed" else event.part
    return Note(
        event.kind,
        round,
        event.by,
        event.seat,
        event.number,
        part or None,
        event.before,
        event.after,
        event.owners,
    )
