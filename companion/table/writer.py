"""The one connection that writes, and what becomes of it when its file is damaged or taken away."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.table import database

#: How long a checkpoint waits for readers. One that is put off is made after the next write.
_CHECKPOINT_WAIT_MS = 50


class Writer:
    db: sqlite3.Connection

    def __init__(self, folder: Path) -> None:
        self.path = folder / database.FILE_NAME
        #: Whether the file vanished and has been written again.
        self.rescued = False
        self._claim = database.lock(folder)
        self._checkpoint_due = False
        self._identity: list[tuple[int, int] | None] = []

    def open(self) -> None:
        fresh = database.open_for_writing(self.path)
        if hasattr(self, "db"):
            self.db.close()
        self.db = fresh
        self._identity = self._files()

    def close(self) -> None:
        if hasattr(self, "db"):
            self.db.close()
        self._claim.release()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        self.keep_file()
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield self.db
        if self._checkpoint_due:
            self.checkpoint()

    def checkpoint(self) -> None:
        """Move the log into the file itself, so that a plain copy of the file is up to date."""
        self._checkpoint_due = True
        # What is in the log is safe, so a failure here loses nothing.
        with suppress(sqlite3.Error):
            (usual_wait,) = self.db.execute("PRAGMA busy_timeout").fetchone()
            self.db.execute(f"PRAGMA busy_timeout = {_CHECKPOINT_WAIT_MS}")
            try:
                self._checkpoint_due = bool(self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
            finally:
                self.db.execute(f"PRAGMA busy_timeout = {usual_wait}")

    def keep_file(self) -> None:
        """SQLite writes on into a deleted file. It can still read it too, so all of it is copied back."""
        files = self._files()
        if files == self._identity:
            return
        self._claim.release()
        self._claim = database.lock(self.path.parent)
        rescue = self.path.with_suffix(".rescued")
        rescue.unlink(missing_ok=True)
        database.copy(self.db, rescue)
        for suffix in ("-wal", "-shm"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)
        if files[0] not in (None, self._identity[0]):
            database.set_aside(self.path, "replaced")
        rescue.replace(self.path)
        self.open()
        self.rescued = True

    def _files(self) -> list[tuple[int, int] | None]:
        return [_identity(Path(f"{self.path}{suffix}")) for suffix in ("", "-wal", "-shm")]


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_dev, found.st_ino
