"""A deleted game leaves every list at once, can be brought back for ten minutes, and is then erased."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from companion.game import actions
from companion.game.events import Event
from companion.game.refusal import Refusal
from companion.table import disk, pictures, shelf
from companion.table.table import Table

#: With less than this free, nothing waits to be erased.
_FULL_BYTES = 1_000_000
#: Erasing writes zeros through the log. With less than this free, it goes a picture at a time.
_TIGHT_BYTES = 100_000_000


def delete(table: Table, game: int) -> tuple[Event, ...]:
    """The game whose ending is on the screens gives way to a lobby: an empty one if its players have gone."""
    if game in table.deleted or not table.read(lambda db: shelf.is_listed(db, game)):
        raise Refusal("no_such_game")
    if game == table.game.id and not table.game.ending:
        raise Refusal("game_in_play")
    mark = partial(shelf.mark_deleted, game=game, when=time.time())
    full = _is_full(table)
    events: tuple[Event, ...] = ()
    with _reserve(table):
        if game == table.game.id:
            lobby = actions.NewGame() if table.idle else actions.Rematch()
            events = table.apply(lobby, also=lambda db, _: mark(db))
        else:
            table.revise(mark)
        if full:
            _erase(table, list(table.deleted))
    return events


def restore(table: Table, game: int) -> None:
    if game not in table.restorable or game in due(table):
        raise Refusal("cannot_restore")
    table.revise(partial(shelf.mark_deleted, game=game, when=None))


def erase_due(table: Table) -> tuple[Event, ...]:
    """A rematch that nobody has taken up goes too, if it is all that remains of some of its players."""
    games = due(table)
    events: tuple[Event, ...] = ()
    with _reserve(table):
        after_deletion = table.untouched_rematch in games and table.untouched_rematch in table.restorable
        if after_deletion and len(table.regulars_here) < len(table.game.players):
            events = table.apply(actions.NewGame())
        _erase(table, games)
    return events


def due(table: Table) -> list[int]:
    """A clock that has been set back must not keep a game for longer."""
    full = bool(table.deleted) and _is_full(table)
    now = time.time()
    return [game for game, when in table.deleted.items() if full or abs(now - when) >= shelf.GRACE_SECONDS]


def _erase(table: Table, games: list[int]) -> None:
    for game in games:
        if not disk.has_room(table.path.parent, _TIGHT_BYTES):
            for picture in table.read(partial(pictures.row_ids, game=game)):
                table.checkpoint()
                table.write(partial(pictures.delete_row, id=picture))
        table.checkpoint()
        table.revise(partial(shelf.erase, game=game))


def _is_full(table: Table) -> bool:
    return not disk.has_room(table.path.parent, _FULL_BYTES)


@contextmanager
def _reserve(table: Table) -> Iterator[None]:
    disk.draw_on_reserve(table.path.parent, disk.RESERVE_BYTES)
    try:
        yield
    finally:
        disk.fill_reserve(table.path.parent)
