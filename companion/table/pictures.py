"""The pictures of the cards, stored beside the games but apart from their state.

A round has at most one set of pictures, one for each slot. A set never changes: a retake gets a new id.
"""

import secrets
import sqlite3
import zlib
from collections.abc import Sequence
from typing import Literal

from companion.game.state import Game
from companion.table.game_rows import DELETED

#: For the pictures of all games together.
MOST_BYTES = 500_000_000
Size = Literal["large", "small"]

TABLES = (
    "picture_sets (id TEXT PRIMARY KEY, game INTEGER NOT NULL, round INTEGER NOT NULL,"
    " bytes INTEGER NOT NULL, UNIQUE (game, round))",
    "pictures (set_id TEXT NOT NULL, slot INTEGER NOT NULL, small BLOB NOT NULL,"
    " large BLOB NOT NULL, PRIMARY KEY (set_id, slot))",
)


class _Garbled(sqlite3.DatabaseError):
    """Damage inside a picture, which SQLite itself cannot see."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def index(db: sqlite3.Connection, game: int) -> dict[int, str]:
    """The id of each round's set, by the round's number."""
    return dict(db.execute("SELECT round, id FROM picture_sets WHERE game = ?", (game,)))


def read(db: sqlite3.Connection, set_id: str, slot: int, size: Size) -> bytes | None:
    query = (
        "SELECT small, large, crc FROM pictures JOIN picture_sets ON id = set_id"
        f" WHERE set_id = ? AND slot = ? AND game NOT IN {DELETED}"
    )
    row = db.execute(query, (set_id, slot)).fetchone()
    if row is None:
        return None
    if not _is_sound(*row):
        raise _Garbled
    return bytes(row[0] if size == "small" else row[1])


def save(db: sqlite3.Connection, game: int, round: int, crops: Sequence[tuple[bytes, bytes]]) -> None:
    """`crops` holds the large and the small picture of each slot, from slot 1 on."""
    delete_round(db, game, round)
    set_id = secrets.token_hex(8)
    size = sum(len(large) + len(small) for large, small in crops)
    _make_room(db, size)
    db.execute("INSERT INTO picture_sets VALUES (?, ?, ?, ?)", (set_id, game, round, size))
    rows = [
        (set_id, slot, small, large, zlib.crc32(small + large))
        for slot, (large, small) in enumerate(crops, 1)
    ]
    db.executemany("INSERT INTO pictures VALUES (?, ?, ?, ?, ?)", rows)


def delete_round(db: sqlite3.Connection, game: int, round: int) -> None:
    _delete(db, "game = ? AND round = ?", game, round)


def delete_game(db: sqlite3.Connection, game: int) -> None:
    _delete(db, "game = ?", game)


def row_ids(db: sqlite3.Connection, game: int) -> list[int]:
    query = "SELECT pictures.rowid FROM pictures JOIN picture_sets ON id = set_id WHERE game = ?"
    return [id for (id,) in db.execute(query, (game,))]


def delete_row(db: sqlite3.Connection, id: int) -> None:
    db.execute("DELETE FROM pictures WHERE rowid = ?", (id,))


def check(db: sqlite3.Connection) -> None:
    """Reads every picture."""
    if _garbled(db):
        raise _Garbled


def drop_broken(db: sqlite3.Connection) -> int:
    """After a salvage. Returns how many rounds have lost some or all of their pictures."""
    for id in _garbled(db):
        delete_row(db, id)
    orphans = "FROM pictures WHERE set_id NOT IN (SELECT id FROM picture_sets)"
    (lost,) = db.execute(f"SELECT count(DISTINCT set_id) {orphans}").fetchone()
    db.execute(f"DELETE {orphans}")
    size = "(SELECT coalesce(sum(length(small) + length(large)), 0) FROM pictures WHERE set_id = id)"
    lost += db.execute(f"UPDATE picture_sets SET bytes = {size} WHERE bytes != {size}").rowcount
    db.execute("DELETE FROM picture_sets WHERE bytes = 0")
    return int(lost)


def drop_cleared(db: sqlite3.Connection, before: Game, after: Game) -> None:
    """Keep each set with its own round, as an action turns one game into the other."""
    if before.id != after.id:
        _delete_after(db, before.id, _scored(before))
    elif before.round and _scored(after) < _scored(before):
        # A round that had been scored is being replayed, and any later ones move up into its place.
        delete_round(db, after.id, before.round.number)
        move_up = "UPDATE picture_sets SET round = round - 1 WHERE game = ? AND round = ?"
        for number in range(before.round.number + 1, _scored(before) + 1):
            db.execute(move_up, (after.id, number))
        _delete_after(db, after.id, _scored(after))
    else:
        for number in _laid_out(before) - _laid_out(after):
            delete_round(db, after.id, number)


def _scored(game: Game) -> int:
    """How many rounds were scored, with those that an undo is holding."""
    return len(game.history) + len(game.undone)


def _laid_out(game: Game) -> set[int]:
    """The number of each round whose cards went down, and which counts or may count again."""
    rounds = [game.round, *(scored.round for scored in game.history)]
    for undone in game.undone:
        rounds += [undone.scored.round, undone.interrupted]
    return {round.number for round in rounds if round and round.cards_down}


def _make_room(db: sqlite3.Connection, needed: int) -> None:
    """At the cap, the oldest rounds lose their pictures. The games themselves stay."""
    (used,) = db.execute("SELECT total(bytes) FROM picture_sets").fetchone()
    while used and used + needed > MOST_BYTES:
        oldest = "SELECT game, round, bytes FROM picture_sets ORDER BY game, round LIMIT 1"
        game, round, size = db.execute(oldest).fetchone()
        delete_round(db, game, round)
        used -= size


def _delete_after(db: sqlite3.Connection, game: int, round: int) -> None:
    _delete(db, "game = ? AND round > ?", game, round)


def _delete(db: sqlite3.Connection, condition: str, *values: int) -> None:
    db.execute(
        f"DELETE FROM pictures WHERE set_id IN (SELECT id FROM picture_sets WHERE {condition})", values
    )
    db.execute(f"DELETE FROM picture_sets WHERE {condition}", values)


def _garbled(db: sqlite3.Connection) -> list[int]:
    rows = db.execute("SELECT rowid, small, large, crc FROM pictures")
    return [id for id, *picture in rows if not _is_sound(*picture)]


def _is_sound(small: bytes, large: bytes, crc: int | None) -> bool:
    """Pictures from format 2 have no checksum."""
    return crc in (None, zlib.crc32(small + large))
