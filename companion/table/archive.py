"""Reading past games, also while another process plays. Only stories leave here, so no secret does.

Reading changes nothing on the disk, takes a file in any format as it is, and holds one game at a time.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from companion.game.story import Story, story
from companion.table import database, game_rows, regulars
from companion.table.game_rows import BrokenGame

#: Games read at one look. A reader that stayed longer would keep the log from being emptied.
_BATCH = 10
_LARGEST_ID = 2**63 - 1


class Unreadable(database.StorageError):
    """The file is damaged."""


@dataclass(frozen=True)
class PastGame:
    date: str
    story: Story

    def as_json(self) -> dict[str, Any]:
        return {"date": self.date, **msgspec.json.decode(msgspec.json.encode(self.story))}


class Archive:
    def __init__(self, folder: Path) -> None:
        self._path = folder / database.FILE_NAME

    def games(
        self, only: int | None = None, skipped: Callable[[int], None] = lambda game: None
    ) -> Iterator[PastGame]:
        """Every game with a scored round, newest first. `skipped` is told of each that cannot be read."""
        if only is None:
            yield from self.these(self._ids(), skipped)
        elif 0 < only <= _LARGEST_ID:
            yield from self.these([only], skipped)

    def these(self, ids: list[int], skipped: Callable[[int], None]) -> Iterator[PastGame]:
        for start in range(0, len(ids), _BATCH):
            with self.reading() as db:
                if db is None:
                    return
                batch = list(_readable(db, ids[start : start + _BATCH], skipped))
            yield from batch

    def stamps(self) -> dict[int, object]:
        """For each stored game, newest first, a value that changes when the game does."""
        with self.reading() as db:
            if db is None:
                return {}
            query = "SELECT id, started, touched FROM games ORDER BY id DESC"
            return {row[0]: row[1:] for row in db.execute(query)}

    def regulars(self) -> list[dict[str, str]]:
        with self.reading() as db:
            if db is None:
                return []
            return regulars.latest(db)

    def code(self) -> str | None:
        with self.reading() as db:
            if db is None:
                return None
            row = db.execute("SELECT value FROM meta WHERE key = 'code'").fetchone()
            return str(row[0]) if row else None

    def language(self) -> str | None:
        """The language that the table last played in."""
        with self.reading() as db:
            if db is None:
                return None
            game = game_rows.latest_readable(db)
            return game.settings.language if game else None

    def backup(self, target: Path) -> None:
        """Write everything that is stored to a new file. Raises `OSError` for a fault of the target's."""
        with self.reading() as db:
            if db is None:
                raise database.StorageError(f"There are no games in {self._path.parent} to back up.")
            database.check_pages(db)
            try:
                database.copy(db, target)
            except sqlite3.Error as error:
                raise OSError(None, str(error)) from None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection | None]:
        """One unchanging view of the file, or `None` if nothing has been stored."""
        try:
            db = database.open_for_reading(self._path)
            if db is None:
                yield None
                return
            with closing(db):
                yield db
        except (sqlite3.Error, database.Damaged) as error:
            if database.is_damage(error):
                raise Unreadable(f"{self._path} is damaged, so its games cannot be read.") from None
            raise database.StorageError(f"{self._path} cannot be read: {error}.") from None

    def _ids(self) -> list[int]:
        with self.reading() as db:
            if db is None:
                return []
            return game_rows.ids(db)


def _readable(
    db: sqlite3.Connection, ids: Iterable[int], skipped: Callable[[int], None]
) -> Iterator[PastGame]:
    for id in ids:
        try:
            past = _past_game(db, id)
        except BrokenGame:
            skipped(id)
        except sqlite3.Error as error:
            if not database.is_damage(error):
                raise
            skipped(id)
        else:
            if past:
                yield past


def _past_game(db: sqlite3.Connection, id: int) -> PastGame | None:
    game = game_rows.read(db, id)
    if game is None or not game.history:
        return None
    (started,) = db.execute("SELECT started FROM games WHERE id = ?", (id,)).fetchone()
    try:
        date = datetime.fromtimestamp(started).astimezone().isoformat(timespec="seconds")
        return PastGame(date, story(game))
    except (LookupError, OverflowError, TypeError, ValueError):
        raise BrokenGame from None
