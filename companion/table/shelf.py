"""Games that are no longer in play: putting one away, deleting it, and erasing it."""

import sqlite3
from contextlib import suppress

from companion.game import endings, lifecycle
from companion.game.state import Game
from companion.table import game_rows, people, pictures
from companion.table.game_rows import BrokenGame

#: How long a deletion can be taken back.
GRACE_SECONDS = 600


def put_away(db: sqlite3.Connection, game: Game, now: float) -> None:
    """Only a game with a scored round stays. One that had begun can be taken up again for a while."""
    if game.phase == "lobby":
        erase(db, game.id)
        return
    kept = endings.as_recorded(lifecycle.put_away(game))
    game_rows.write_past(db, kept)
    people.settle(db, kept)
    if not kept.history:
        mark_deleted(db, game.id, now)


def mark_deleted(db: sqlite3.Connection, game: int, when: float | None) -> None:
    """With `None`, the deletion is taken back."""
    db.execute("UPDATE games SET deleted = ? WHERE id = ?", (when, game))
    people.recount(db, game)


def deleted(db: sqlite3.Connection) -> dict[int, float]:
    """When each game that has yet to be erased was deleted."""
    return dict(db.execute("SELECT id, deleted FROM games WHERE deleted IS NOT NULL"))


def is_listed(db: sqlite3.Connection, id: int) -> bool:
    """Whether the history has it, or had until it was deleted, if only as one that cannot be read."""
    try:
        game = game_rows.read(db, id)
    except BrokenGame:
        return True
    return bool(game and game.history)


def erase(db: sqlite3.Connection, game: int) -> None:
    game_rows.delete(db, game)
    game_rows.unlog_names(db, game_rows.in_play(db))
    pictures.delete_game(db, game)
    people.erase_game(db, game)


def adopt(db: sqlite3.Connection, *, tidy: bool = True) -> bool:
    """Give every game its people. `tidy` erases the lobbies, false starts and guests that older formats kept.

    Returns whether anyone had to be found by name.
    """
    in_play, pending, by_name = game_rows.in_play(db), deleted(db), False
    for id in sorted({*game_rows.ids(db), *pending}):
        # A game that makes no sense is left as it is, and the history names it as unreadable.
        with suppress(BrokenGame, LookupError):
            game = game_rows.read(db, id)
            if game and (game.history or game.undone or id == in_play or id in pending):
                by_name |= people.adopt(db, game, in_play=id == in_play)
                if tidy and id != in_play:
                    game_rows.write_past(db, endings.as_recorded(game))
            elif tidy:
                erase(db, id)
    return by_name
