"""Opening the SQLite file safely: one process, private, migrated, and never written over when damaged."""

import itertools
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from filelock import BaseFileLock, FileLock, Timeout

from companion.table import disk, game_rows, lineage, people, pictures, shelf

FILE_NAME = "games.sqlite3"
_APPLICATION_ID = 0x44495854
# Reading every page of a bigger file would slow the start; its damage is found when a page is used.
_CHECK_UP_TO_BYTES = 4_000_000
#: The folders that this process has claimed.
_claims: WeakValueDictionary[Path, BaseFileLock] = WeakValueDictionary()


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
    for table in (game_rows.PARTS, *pictures.TABLES):
        db.execute(f"CREATE TABLE {table}")


def _add_people(db: sqlite3.Connection) -> None:
    """The regulars were a list of spellings. `prepare` works them out afresh from the games."""
    db.execute("DROP TABLE regulars")
    for table in people.TABLES:
        db.execute(f"CREATE TABLE {table}")
    for column in ("deleted REAL", "seconds REAL", "rounds INTEGER"):
        db.execute(f"ALTER TABLE games ADD COLUMN {column}")
    db.execute("ALTER TABLE pictures ADD COLUMN crc INTEGER")
    for index in (
        *people.INDEXES,
        "deleted_games ON games (deleted) WHERE deleted IS NOT NULL",
        "actions_by_game ON actions (game)",
        # A second copy, for a salvage: one page of that table places the pictures of a hundred rounds.
        "spare_picture_sets ON picture_sets (id, game, round, bytes)",
    ):
        db.execute(f"CREATE INDEX {index}")


#: The step at index N turns format N into format N + 1. Add a step for any change, to `Game` too.
MIGRATIONS: Sequence[Callable[[sqlite3.Connection], None]] = (_create, _add_parts_and_pictures, _add_people)


def _pass_for_today(db: sqlite3.Connection, found: int) -> None:
    """For a reader, which may change nothing: what an older format lacks is made up in memory."""
    if found < 2:
        for table in (game_rows.PARTS, pictures.TABLES[0]):
            db.execute(f"CREATE TEMP TABLE {table}")
        db.execute("CREATE TEMP TABLE pictures (set_id, slot, small, large, crc)")
    elif found < 3:
        db.execute("CREATE TEMP VIEW pictures AS SELECT rowid, *, NULL AS crc FROM main.pictures")
    if found < 3:
        for table in people.TABLES:
            db.execute(f"CREATE TEMP TABLE {table}")
        db.execute(
            f"CREATE TEMP VIEW games AS SELECT *, NULL AS deleted, {game_rows.ESTIMATED_SECONDS} AS seconds,"
            " NULL AS rounds FROM main.games"
        )


def predates_people(db: sqlite3.Connection) -> bool:
    return int(db.execute("PRAGMA user_version").fetchone()[0]) < 3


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
        raise unwritable(folder, error) from None
    _claims[folder.resolve()] = claim
    return claim


def unwritable(folder: Path, error: Exception) -> StorageError:
    why = getattr(error, "strerror", None) or error
    # A read-only disk has no room either.
    if os.access(folder, os.W_OK) and disk.is_full(error, folder):
        why = "the disk is full. Free some space, and start again"
    return StorageError(f"Games cannot be saved in {folder}: {why}.")


def open_for_reading(path: Path) -> sqlite3.Connection | None:
    """One snapshot of the file, in whichever format it is. `None` if nothing has been stored."""
    try:
        if not path.exists():
            return None
        claim = _claims.get(path.parent.resolve())
        ours = claim is not None and claim.is_locked and path.name == FILE_NAME
        db = _read_only(path, with_log=Path(f"{path}-wal").exists() if ours else bool(lineage.own_log(path)))
    except OSError as error:
        raise StorageError(f"{path} cannot be read: {error.strerror}.") from None
    try:
        db.execute("PRAGMA temp_store = MEMORY")
        db.execute("BEGIN")
        if found := _format(db, path):
            _pass_for_today(db, found)
            return db
    except BaseException:
        db.close()
        raise
    db.close()
    return None


def copy(db: sqlite3.Connection, target: Path) -> None:
    """Write all that `db` holds to an empty file, which then needs no side files."""
    with closing(sqlite3.connect(target)) as copied:
        copied.execute("PRAGMA journal_mode = OFF")
        db.backup(copied)
        copied.execute("PRAGMA journal_mode = DELETE")


def open_for_writing(path: Path) -> sqlite3.Connection:
    if path.exists():
        own_log = lineage.own_log(path)
        if own_log is None:
            set_aside(path, "leftover", parts=("-wal", "-shm"))
        with closing(_read_only(path, with_log=own_log is not None)) as db:
            _format(db, path)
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
        # The writer empties the log itself, since each new log has to begin with a stamp.
        db.execute("PRAGMA wal_autocheckpoint = 0")
        prepare(db)
        # The first read makes the side files.
        db.execute("SELECT 1 FROM meta").fetchall()
    except BaseException:
        db.close()
        raise
    return db


def prepare(db: sqlite3.Connection) -> None:
    """Bring a file to today's format, in which what is deleted is overwritten and its room given back."""
    db.execute("PRAGMA secure_delete = ON")
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found < len(MIGRATIONS):
        with db:
            db.execute("BEGIN IMMEDIATE")
            for migrate in MIGRATIONS[found:]:
                migrate(db)
            # These read the games with today's code, so they follow the last step.
            if predates_people(db):
                game_rows.estimate_seconds(db)
                shelf.adopt(db)
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
    if db.execute("PRAGMA auto_vacuum").fetchone() == (0,):
        db.execute("PRAGMA auto_vacuum = FULL")
        # This needs room for a copy. Without it, the file serves as it is until the next start.
        with suppress(sqlite3.OperationalError):
            db.execute("VACUUM")


def check_pages(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise Damaged


def check_all(db: sqlite3.Connection) -> None:
    check_pages(db)
    pictures.check(db)


def is_damage(error: Exception) -> bool:
    """Whether the file's pages are broken. A query that fails for any other reason proves no such thing."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside(path: Path, why: str = "damaged", parts: Sequence[str] = ("-wal", "-shm", "")) -> Path:
    """Rename the file and its side files to a name that is not in use."""
    names = (path.with_name(f"{path.stem}.{why}-{n}{path.suffix}") for n in itertools.count(1))
    aside = next(name for name in names if not name.exists() and not Path(f"{name}-wal").exists())
    for suffix in parts:
        part = Path(f"{path}{suffix}")
        if part.exists():
            part.rename(f"{aside}{suffix}")
    return aside


def _read_only(path: Path, *, with_log: bool) -> sqlite3.Connection:
    """A plain reader would make the side files that it lacks, and fail where it may not."""
    path = path.resolve()
    if not with_log:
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
