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

from companion.game.state import Fix, Game, Note, Scored, Seat, Undone

PARTS = "parts (id INTEGER PRIMARY KEY, game INTEGER NOT NULL, list TEXT NOT NULL, item TEXT NOT NULL)"
_LISTS: dict[str, type[Struct]] = {"history": Scored, "notes": Note, "undone": Undone, "fixes": Fix}
_EMPTY: dict[str, Any] = dict.fromkeys(_LISTS, ())
#: The games that wait to be erased, as a subquery.
DELETED = "(SELECT id FROM games WHERE deleted IS NOT NULL)"
#: For a game that was stored before time was counted: from its start to its last change, if that is likely.
ESTIMATED_SECONDS = "iif(touched - started BETWEEN 0 AND 4 * 3600, touched - started, 0)"


class BrokenGame(Exception):
    """The rows of one game make no sense. The rest of the file may be sound."""


def ids(db: sqlite3.Connection) -> list[int]:
    """The newest first."""
    return [
        game for (game,) in db.execute(f"SELECT id FROM games WHERE id NOT IN {DELETED} ORDER BY id DESC")
    ]


def in_play(db: sqlite3.Connection) -> int:
    """In older formats it is the newest. 0 if there is none."""
    query = "SELECT coalesce((SELECT value FROM meta WHERE key = 'in_play'), (SELECT max(id) FROM games), 0)"
    return int(db.execute(query).fetchone()[0])


def exists(db: sqlite3.Connection, id: int) -> bool:
    return db.execute("SELECT 1 FROM games WHERE id = ?", (id,)).fetchone() is not None


def read(db: sqlite3.Connection, id: int) -> Game | None:
    row = db.execute("SELECT CAST(state AS BLOB), rounds FROM games WHERE id = ?", (id,)).fetchone()
    if row is None:
        return None
    try:
        game = msgspec.json.decode(row[0], type=Game)
        for name, items in _parts(db, id).items():
            decoded = tuple(msgspec.json.decode(item, type=_LISTS[name]) for item in items)
            game = replace(game, **{name: decoded})
    except (msgspec.DecodeError, UnicodeError, KeyError):
        raise BrokenGame from None
    if row[1] not in (None, _rounds(game)):
        raise BrokenGame
    seats = {player.seat for player in game.players}
    for scored in game.history:
        round = scored.round
        accounted_for = seats & scored.reasons.keys()
        if round.storyteller not in round.seats or not accounted_for.issuperset(round.seats):
            raise BrokenGame
    return game


def latest_readable(db: sqlite3.Connection) -> Game | None:
    """The game in play, or failing that the newest. One broken game must not take the others with it."""
    for id in (in_play(db), *ids(db)):
        with suppress(BrokenGame):
            if game := read(db, id):
                return game
    return None


def write_in_play(
    db: sqlite3.Connection, game: Game, stored: Game | None, now: float, played: float = 0
) -> None:
    """`stored` is this game as it was last written here, if it has been. `played` is seconds to add."""
    if stored is None:
        db.execute("DELETE FROM parts WHERE game = ?", (game.id,))
    for name in _LISTS:
        _write_list(db, game.id, name, getattr(stored, name, ()), getattr(game, name))
    db.execute(
        "INSERT INTO games VALUES (:id, :now, :now, :state, NULL, 0, :rounds) ON CONFLICT (id)"
        " DO UPDATE SET touched = :now, state = :state, seconds = seconds + :played, rounds = :rounds",
        {
            "id": game.id,
            "now": now,
            "state": as_text(replace(game, **_EMPTY)),
            "played": played,
            "rounds": _rounds(game),
        },
    )


def write_past(db: sqlite3.Connection, game: Game) -> None:
    db.execute("DELETE FROM parts WHERE game = ?", (game.id,))
    db.execute("UPDATE games SET state = ?, rounds = ? WHERE id = ?", (as_text(game), _rounds(game), game.id))
    unlog_names(db, game.id)


def unlog_names(db: sqlite3.Connection, game: int) -> None:
    """These actions also name people who only looked in, who must not outlast the games that they played."""
    db.execute(
        "DELETE FROM actions WHERE game = ?"
        " AND json_extract(action, '$.action') IN ('join', 'add_player', 'profile', 'leave')",
        (game,),
    )


def set_date(db: sqlite3.Connection, id: int, started: float) -> None:
    db.execute("UPDATE games SET started = ? WHERE id = ?", (started, id))


def delete(db: sqlite3.Connection, id: int) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (id,))
    db.execute("DELETE FROM parts WHERE game = ?", (id,))
    db.execute("DELETE FROM actions WHERE game = ?", (id,))


def log(db: sqlite3.Connection, game: int, by: Seat | None, action: object, events: object) -> None:
    row = (game, by, as_text(action), as_text(events))
    db.execute("INSERT INTO actions (game, seat, action, events) VALUES (?, ?, ?, ?)", row)


def estimate_seconds(db: sqlite3.Connection) -> None:
    db.execute(f"UPDATE games SET seconds = {ESTIMATED_SECONDS} WHERE seconds IS NULL")


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _rounds(game: Game) -> int:
    """Stored beside the game, so that a round that has been lost is missed."""
    return len(game.history) + len(game.undone)


def _parts(db: sqlite3.Connection, id: int) -> dict[str, list[bytes]]:
    parts: dict[str, list[bytes]] = {}
    for name, item in db.execute(
        "SELECT list, CAST(item AS BLOB) FROM parts WHERE game = ? ORDER BY id", (id,)
    ):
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
