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

from companion.game.finale import finale
from companion.game.past import Past
from companion.game.state import Seat
from companion.game.story import Story, story
from companion.table import careers, database, game_rows, people, shelf
from companion.table.game_rows import DELETED, BrokenGame
from companion.table.people import Person

#: Games read at one look. A reader that stayed longer would keep the log from being emptied.
_BATCH = 10
_LARGEST_ID = 2**63 - 1


class Unreadable(database.StorageError):
    """The file is damaged."""


@dataclass(frozen=True)
class PastGame:
    date: str
    story: Story
    seconds: float
    in_play: bool

    def as_json(self) -> dict[str, Any]:
        return {"date": self.date, **msgspec.json.decode(msgspec.json.encode(self.story))}

    def with_finale(self, before: Past) -> dict[str, Any]:
        return self.as_json() | {
            "finale": msgspec.json.decode(msgspec.json.encode(finale(self.story, before)))
        }


class Archive:
    def __init__(
        self, folder: Path, on_damage: Callable[[], None] = lambda: None, name: str = database.FILE_NAME
    ) -> None:
        self._path = folder / name
        self._on_damage = on_damage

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
                batch = list(self._readable(db, ids[start : start + _BATCH], skipped))
            yield from batch

    def stamps(self) -> dict[int, object]:
        """For each stored game, newest first, a value that changes when the game does."""
        with self.reading() as db:
            if db is None:
                return {}
            query = f"SELECT id, started, touched FROM games WHERE id NOT IN {DELETED} ORDER BY id DESC"
            return {row[0]: row[1:] for row in db.execute(query)}

    def regulars(self) -> list[dict[str, Any]]:
        with self._reading_people() as db:
            return [msgspec.structs.asdict(known) for known in people.regulars(db)] if db else []

    def people(self) -> dict[int, dict[Seat, Person]]:
        """Which regular had which seat, in each game."""
        games: dict[int, dict[Seat, Person]] = {}
        with self._reading_people() as db:
            if db:
                regulars = {known.person: known for known in people.regulars(db, most=-1)}
                for game, seat, person in db.execute("SELECT game, seat, person FROM appearances"):
                    if person in regulars:
                        games.setdefault(game, {})[seat] = regulars[person]
        return games

    def company(self, past: PastGame) -> tuple[dict[Seat, int], Past]:
        """Which regular had which seat in that game, and what they had done before it."""
        game, then = past.story.game, datetime.fromisoformat(past.date).timestamp()
        with self._reading_people() as db:
            if db is None:
                return {}, Past()
            return people.regulars_in(db, game), careers.Careers().before(db, game, then)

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
                self._on_damage()
                raise Unreadable(
                    f"{self._path} is damaged. The backup and play commands salvage what they can."
                ) from None
            raise database.StorageError(f"{self._path} cannot be read: {error}.") from None

    def _ids(self) -> list[int]:
        with self.reading() as db:
            if db is None:
                return []
            return game_rows.ids(db)

    @contextmanager
    def _reading_people(self) -> Iterator[sqlite3.Connection | None]:
        with self.reading() as db:
            if db and database.predates_people(db):
                shelf.adopt(db, tidy=False)
            yield db

    def _readable(
        self, db: sqlite3.Connection, ids: Iterable[int], skipped: Callable[[int], None]
    ) -> Iterator[PastGame]:
        for id in ids:
            try:
                past = _past_game(db, id)
            except BrokenGame:
                skipped(id)
            except sqlite3.Error as error:
                if not database.is_damage(error):
                    raise
                self._on_damage()
                skipped(id)
            else:
                if past:
                    yield past


def _past_game(db: sqlite3.Connection, id: int) -> PastGame | None:
    row = db.execute("SELECT started, seconds FROM games WHERE id = ? AND deleted IS NULL", (id,)).fetchone()
    game = row and game_rows.read(db, id)
    if not game or not game.history:
        return None
    started, seconds = row
    try:
        date = datetime.fromtimestamp(started).astimezone().isoformat(timespec="seconds")
        return PastGame(date, story(game), seconds, id == game_rows.in_play(db))
    except (LookupError, OverflowError, TypeError, ValueError):
        raise BrokenGame from None
