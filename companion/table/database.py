"""Opening the SQLite file safely: one process, private, migrated, and never written over when damaged."""

import itertools
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout

from companion.table import game_rows, pictures
from companion.table.new_file import new_file

FILE_NAME = "games.sqlite3"
_APPLICATION_ID = 0x44495854
# Reading every page of a bigger file would slow the start; its damage is found when a page is used.
_CHECK_UP_TO_BYTES = 4_000_000


class StorageError(Exception):
    """The games cannot be opened. The message is for the terminal."""


class Damaged(Exception):
    pass


def _create(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
    for table in (
        "meta (key TEXT PRIMARY KEY, value NOT NULL)",
        "games (id INTEGER PRIMARY KEY, started REAL NOT NULL, touched REAL NOT NULL, state TEXT NOT NULL)",
        "actions (id INTEGER PRIMARY KEY, game INTEGER NOT NULL, seat TEXT, action TEXT NOT NULL,"
        " events TEXT NOT NULL)",
        "passes (hash TEXT PRIMARY KEY, seat TEXT NOT NULL, seq INTEGER)",
        "regulars (key TEXT PRIMARY KEY, name TEXT NOT NULL, colour TEXT NOT NULL, say TEXT NOT NULL,"
        " game INTEGER NOT NULL)",
    ):
        db.execute(f"CREATE TABLE {table}")


def _add_parts_and_pictures(db: sqlite3.Connection) -> None:
    """No game is rewritten: the one in play is split into parts by its next action."""
    game_rows.create_parts(db)
    pictures.create_tables(db)


#: The step at index N turns format N into format N + 1. Add a step for any change, to `Game` too.
MIGRATIONS: Sequence[Callable[[sqlite3.Connection], None]] = (_create, _add_parts_and_pictures)


def lock(folder: Path) -> FileLock:
    """Claim the folder for this process."""
    claim = FileLock(folder / "games.lock", mode=0o600, thread_local=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        claim.acquire(timeout=0)
    except Timeout:
        raise StorageError(
            f"Another companion is already using {folder}. Stop it, or choose another --data-dir."
        ) from None
    except OSError as error:
        raise StorageError(f"Games cannot be saved in {folder}: {error.strerror}.") from None
    return claim


def open_for_reading(path: Path) -> sqlite3.Connection | None:
    """One snapshot of the file, in whichever format it is. `None` if nothing has been stored."""
    try:
        if not path.exists():
            return None
        db = _read_only(path)
    except OSError as error:
        raise StorageError(f"{path} cannot be read: {error.strerror}.") from None
    try:
        db.execute("BEGIN")
        if _format(db, path):
            return db
    except BaseException:
        db.close()
        raise
    db.close()
    return None


def copy(db: sqlite3.Connection, target: Path) -> None:
    """Write all that `db` holds to a new, private file that needs no side files."""
    with new_file(target, mode=0o600) as draft, closing(sqlite3.connect(draft)) as copied:
        copied.execute("PRAGMA journal_mode = OFF")
        db.backup(copied)
        copied.execute("PRAGMA journal_mode = DELETE")


def open_for_writing(path: Path) -> sqlite3.Connection:
    found = 0
    if path.exists():
        with closing(_read_only(path)) as db:
            found = _format(db, path)
            if path.stat().st_size <= _CHECK_UP_TO_BYTES:
                check_pages(db)
    else:
        path.touch(mode=0o600)
    # SQLite gives its side files the same mode.
    path.chmod(0o600)
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA secure_delete = ON")
        if found < len(MIGRATIONS):
            with db:
                db.execute("BEGIN IMMEDIATE")
                for migrate in MIGRATIONS[found:]:
                    migrate(db)
                db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        # The first read makes the side files.
        db.execute("SELECT 1 FROM meta").fetchall()
    except BaseException:
        db.close()
        raise
    return db


def check_pages(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise Damaged


def is_damage(error: Exception) -> bool:
    """Whether the file's pages are broken. A query that fails for any other reason proves no such thing."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Rename the file and its side files to a name that is not in use."""
    names = (path.with_name(f"{path.stem}.{why}-{n}{path.suffix}") for n in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    for suffix in ("-wal", "-shm", ""):
        part = Path(f"{path}{suffix}")
        if part.exists():
            part.rename(f"{aside}{suffix}")
    return aside


def _read_only(path: Path) -> sqlite3.Connection:
    """A plain reader would make the side files that it lacks, and fail where it may not."""
    path = path.resolve()
    if not Path(f"{path}-wal").exists():
        # Nobody is writing, and the file holds everything.
        return sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)
    if Path(f"{path}-shm").exists() or os.access(path.parent, os.W_OK):
        return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)
    # A copy of the file and its log. Alone and without locks, SQLite indexes the log in memory.
    db = sqlite3.connect(f"{path.as_uri()}?mode=ro&vfs=unix-none", uri=True)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def _format(db: sqlite3.Connection, path: Path) -> int:
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found > len(MIGRATIONS):
        raise StorageError(
            f"{path} was written by a newer release, and has been left alone. "
            "Update the companion, or choose another --data-dir."
        )
    ours = db.execute("PRAGMA application_id").fetchone() == (_APPLICATION_ID,)
    blank = found == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    if found < 0 or not (ours or blank):
        raise Damaged
    return int(found)
