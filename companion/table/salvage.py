"""Making a sound file out of whatever can still be read in a damaged one."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from companion.game.state import Game
from companion.table import database, game_rows, lineage, pictures, raw_rows, shelf
from companion.table.game_rows import BrokenGame
from companion.table.raw_rows import Value


class Salvage(Struct, frozen=True):
    #: How many games are in the history now.
    kept: int
    #: What was lost: these games, pictures of this many rounds, the table code and the phones' seats,
    #: and who was who, so that the names had to decide.
    games: tuple[int, ...] = ()
    pictures: int = 0
    seats: bool = False
    people: bool = False


def salvage(damaged: Path, target: Path, in_play: Game | None = None) -> Salvage:
    """`target` must be empty, and `damaged` is only read. `in_play` is the game in memory."""
    with closing(sqlite3.connect(target, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = MEMORY")
        database.prepare(db)
        with db:
            db.execute("BEGIN")
            tables = {_insert(db, id, row) for id, row in raw_rows.rows(damaged, lineage.own_log(damaged))}
            if in_play:
                game_rows.write_in_play(db, in_play, None, time.time())
                db.execute("REPLACE INTO meta VALUES ('in_play', ?)", (in_play.id,))
            lost = _without_broken_games(db)
            rounds = pictures.drop_broken(db)
            game_rows.estimate_seconds(db)
            by_name = shelf.adopt(db)
            kept = sum(shelf.is_listed(db, id) for id in game_rows.ids(db))
            # Older formats have no people to lose.
            people = by_name and not tables.isdisjoint({"people", "appearances"})
            return Salvage(kept, lost, rounds, _seats_lost(db, tables), people)


def _insert(db: sqlite3.Connection, id: int | None, row: list[Value]) -> str | None:
    # Of the indexes, only the spare list of picture sets is of use. Its entries end with a row id.
    row = row[:-1] if id is None else row
    table = _table_of(row)
    if table is None or (id is None and table != "picture_sets"):
        return None
    columns = [name for _, name, *_ in db.execute(f"PRAGMA table_info({table})")][: len(row)]
    # A column that is the row id is stored as null.
    values = [id if row[0] is None else row[0], *row[1:]]
    with suppress(sqlite3.IntegrityError):
        db.execute(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(row))})", values)
    return table


def _table_of(row: list[Value]) -> str | None:
    """No two tables have rows of one shape. A row of an older format lacks its last columns."""
    match row:
        case [str(key), str() | int()] if key != "people":
            return "meta"
        case [None, int(), str(), str()]:
            return "parts"
        case [None, int() | float(), int() | float(), str(), *more] if len(more) in (0, 3):
            return "games"
        case [None, int(), str() | None, str(), str()]:
            return "actions"
        case [str(), str(), int() | None]:
            return "passes"
        case [str(), int(), int(), int()]:
            return "picture_sets"
        case [str(), int(), bytes(), bytes(), *more] if len(more) in (0, 1):
            return "pictures"
        case [None, str(), str(), str(), str(), str(), int() | None]:
            return "people"
        case [int(), str(), int() | None, str() | None, _, _, _]:
            return "appearances"
    return None


def _without_broken_games(db: sqlite3.Connection) -> tuple[int, ...]:
    mentioned = db.execute(
        "SELECT id FROM games UNION SELECT game FROM actions UNION SELECT game FROM appearances"
        " UNION SELECT game FROM parts UNION SELECT game FROM picture_sets"
    )
    ids = [id for (id,) in mentioned]
    lost = tuple(id for id in ids if not _is_whole(db, id))
    if ids:
        # So that a lost game's number is not given again, and an older game does not come back into play.
        db.executemany(
            "INSERT OR IGNORE INTO meta VALUES (?, ?)", [("in_play", ids[-1]), ("newest", ids[-1])]
        )
    for id in lost:
        shelf.erase(db, id)
    return lost


def _is_whole(db: sqlite3.Connection, id: int) -> bool:
    try:
        game = game_rows.read(db, id)
    except BrokenGame:
        return False
    if game is None:
        return False
    # Format 2 did not count a game's rounds, so only a gap shows that some are missing.
    rounds = [*(scored.round for scored in game.history), *filter(None, [game.round])]
    return [round.number for round in rounds] == list(range(1, len(rounds) + 1))


def _seats_lost(db: sqlite3.Connection, tables: set[str | None]) -> bool:
    game = game_rows.read(db, game_rows.in_play(db))
    phones = game is not None and not all(player.dial for player in game.seated)
    return "meta" not in tables or (phones and "passes" not in tables)
