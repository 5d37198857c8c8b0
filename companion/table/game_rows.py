"""A game as rows.

A past game is one row of `games`. The game in play keeps its growing lists in `parts`, an item to a row, so
that an action writes as little in the hundredth round as in the first.
"""

import sqlite3
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from companion.game.state import Fix, Game, Note, Scored, Undone

_LISTS: dict[str, type[Struct]] = {"history": Scored, "notes": Note, "undone": Undone, "fixes": Fix}
_EMPTY: dict[str, Any] = dict.fromkeys(_LISTS, ())


class BrokenGame(Exception):
    """The rows of one game make no sense. The rest of the file may be sound."""


def create_parts(db: sqlite3.Connection) -> None:
    db.execute(
        "CREATE TABLE parts (id INTEGER PRIMARY KEY, game INTEGER NOT NULL, list TEXT NOT NULL,"
        " item TEXT NOT NULL)"
    )


def ids(db: sqlite3.Connection) -> list[int]:
    """The newest first."""
    return [game for (game,) in db.execute("SELECT id FROM games ORDER BY id DESC")]


def read(db: sqlite3.Connection, id: int) -> Game | None:
    row = db.execute("SELECT CAST(state AS BLOB) FROM games WHERE id = ?", (id,)).fetchone()
    if row is None:
        return None
    try:
        game = msgspec.json.decode(row[0], type=Game)
        for name, items in _parts(db, id).items():
            decoded = tuple(msgspec.json.decode(item, type=_LISTS[name]) for item in items)
            game = replace(game, **{name: decoded})
    except (msgspec.DecodeError, UnicodeError, KeyError):
        raise BrokenGame from None
    seats = {player.seat for player in game.players}
    for scored in game.history:
        round = scored.round
        accounted_for = seats & scored.reasons.keys()
        if round.storyteller not in round.seats or not accounted_for.issuperset(round.seats):
            raise BrokenGame
    return game


def latest_readable(db: sqlite3.Connection) -> Game | None:
    """One broken game must not take the others out of the history."""
    for id in ids(db):
        with suppress(BrokenGame):
            return read(db, id)
    return None


def write_in_play(db: sqlite3.Connection, game: Game, stored: Game | None, now: float) -> None:
    """`stored` is this game as it was last written here, if it has been."""
    if stored is None:
        db.execute("DELETE FROM parts WHERE game = ?", (game.id,))
    for name in _LISTS:
        _write_list(db, game.id, name, getattr(stored, name, ()), getattr(game, name))
    db.execute(
        "INSERT INTO games (id, started, touched, state) VALUES (:id, :now, :now, :state)"
        " ON CONFLICT (id) DO UPDATE SET touched = :now, state = :state",
        {"id": game.id, "now": now, "state": as_text(replace(game, **_EMPTY))},
    )


def write_past(db: sqlite3.Connection, game: Game) -> None:
    db.execute("DELETE FROM parts WHERE game = ?", (game.id,))
    db.execute("UPDATE games SET state = ? WHERE id = ?", (as_text(game), game.id))


def set_date(db: sqlite3.Connection, id: int, started: float) -> None:
    db.execute("UPDATE games SET started = ? WHERE id = ?", (started, id))


def delete(db: sqlite3.Connection, id: int) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (id,))
    db.execute("DELETE FROM parts WHERE game = ?", (id,))
    db.execute("DELETE FROM actions WHERE game = ?", (id,))


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _parts(db: sqlite3.Connection, id: int) -> dict[str, list[bytes]]:
    parts: dict[str, list[bytes]] = {}
    # Format 1 has no such table, and is read without being updated.
    if db.execute("PRAGMA user_version").fetchone() != (1,):
        query = "SELECT list, CAST(item AS BLOB) FROM parts WHERE game = ? ORDER BY id"
        for name, item in db.execute(query, (id,)):
            parts.setdefault(name, []).append(item)
    return parts


def _write_list(
    db: sqlite3.Connection, game: int, name: str, old: tuple[object, ...], new: tuple[object, ...]
) -> None:
    """A list changes at its end, and one that is full also loses its oldest items."""
    if old is new:
        return
    dropped = next((index for index, item in enumerate(old) if new and item is new[0]), len(old))
    kept = 0
    for was, now in zip(old[dropped:], new, strict=False):
        if was is not now:
            break
        kept += 1
    if kept < len(old):
        db.execute(
            "DELETE FROM parts WHERE game = :game AND list = :name AND id NOT IN"
            " (SELECT id FROM parts WHERE game = :game AND list = :name"
            " ORDER BY id LIMIT :kept OFFSET :dropped)",
            {"game": game, "name": name, "kept": kept, "dropped": dropped},
        )
    rows = [(game, name, as_text(item)) for item in new[kept:]]
    db.executemany("INSERT INTO parts (game, list, item) VALUES (?, ?, ?)", rows)
