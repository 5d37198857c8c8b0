"""Copying the games out to a file, and back in."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.table import database, shelf
from companion.table.archive import Archive, Unreadable
from companion.table.database import FILE_NAME, StorageError
from companion.table.new_file import new_file
from companion.table.salvage import Salvage, salvage


def back_up(folder: Path, target: Path) -> Salvage | None:
    """Also during play. Says what damage has cost, if any. Raises `OSError` for the target's fault."""
    return _copy(folder / FILE_NAME, target, f"There are no games in {folder} to back up.")


def restore(backup: Path, folder: Path) -> tuple[Path | None, Salvage | None]:
    """Returns where the games that were there have gone, and what was lost if the backup is damaged."""
    path = folder / FILE_NAME
    claim = database.lock(folder)
    try:
        draft = path.with_suffix(".restored")
        draft.unlink(missing_ok=True)
        salvaged = _copy(backup, draft, f"{backup} is not a backup of games. Nothing has been changed.")
        aside = database.set_aside(path, "replaced")
        draft.rename(path)
    finally:
        claim.release()
    return aside if aside.exists() else None, salvaged


def _copy(source: Path, target: Path, if_empty: str) -> Salvage | None:
    with new_file(target, mode=0o600) as draft:
        try:
            salvaged = _copy_or_salvage(source, draft, if_empty)
            _without_deleted_games(draft)
        except sqlite3.Error as error:
            raise OSError(None, str(error)) from None
    return salvaged


def _copy_or_salvage(source: Path, draft: Path, if_empty: str) -> Salvage | None:
    try:
        with Archive(source.parent, name=source.name).reading() as db:
            if db is None:
                raise StorageError(if_empty)
            database.check_all(db)
            try:
                database.copy(db, draft)
            except sqlite3.Error as error:
                raise OSError(None, str(error)) from None
        return None
    except Unreadable:
        salvaged = salvage(source, draft)
    if not salvaged.kept:
        raise StorageError(if_empty)
    return salvaged


def _without_deleted_games(draft: Path) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = MEMORY")
        database.prepare(db)
        with db:
            db.execute("BEGIN")
            for game in shelf.deleted(db):
                shelf.erase(db, game)
