"""Reading past games, also while another process plays. Only stories leave here, so no secret does."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from companion.game.state import Game
from companion.game.story import Story, story
from companion.table import database

_MOST_REGULARS = 24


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

    def games(self, only: int | None = None) -> Iterator[PastGame]:
        """Every game with a scored round or an ending, newest first."""
        if only is not None and not 0 < only < 2**63:
            return
        query = "SELECT started, state FROM games WHERE id BETWEEN ? AND ? ORDER BY id DESC"
        with self._rows(query, only or 0, only or 2**63 - 1) as rows:
            for started, state in rows:
                game = msgspec.json.decode(state, type=Game)
                if game.history:
                    date = datetime.fromtimestamp(started).astimezone().isoformat(timespec="seconds")
                    yield PastGame(date, story(game))

    def regulars(self) -> list[dict[str, str]]:
        query = "SELECT name, colour, say FROM regulars ORDER BY game DESC, key LIMIT ?"
        with self._rows(query, _MOST_REGULARS) as rows:
            return [{"name": name, "colour": colour, "say": say} for name, colour, say in rows]

    def code(self) -> str | None:
        with self._rows("SELECT value FROM meta WHERE key = 'code'") as rows:
            return next((str(code) for (code,) in rows), None)

    @contextmanager
    def _rows(self, query: str, *values: int) -> Iterator[Iterator[Any]]:
        if not self._path.exists():
            yield iter(())
            return
        try:
            with closing(database.open_for_reading(self._path)) as db:
                yield db.execute(query, values)
        except (sqlite3.Error, database.Damaged, msgspec.DecodeError) as error:
            if isinstance(error, msgspec.DecodeError) or database.is_damage(error):
                raise Unreadable(f"{self._path} is damaged, so its games cannot be read.") from None
            raise database.StorageError(f"{self._path} cannot be read: {error}.") from None
