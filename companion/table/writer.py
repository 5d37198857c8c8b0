"""The one connection that writes, and what becomes of it when its file is damaged or taken away."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.game.state import Game
from companion.table import database, disk, lineage
from companion.table.new_file import new_file
from companion.table.salvage import Salvage, salvage

#: How long a checkpoint waits for readers. One that is put off is made later.
_CHECKPOINT_WAIT_MS = 50
_LONGEST_LOG_BYTES = 4_000_000


class Writer:
    db: sqlite3.Connection

    def __init__(self, folder: Path) -> None:
        self.path = folder / database.FILE_NAME
        #: Whether the file vanished and has been written again.
        self.rescued = False
        self._claim = database.lock(folder)
        self._log = Path(f"{self.path}-wal")
        self._checkpoint_due = False
        self._log_is_empty = False
        self._identity: list[tuple[int, int] | None] = []

    def open(self) -> None:
        disk.draw_on_reserve(self.path.parent, disk.OPENING_BYTES)
        fresh = database.open_for_writing(self.path)
        self._disconnect()
        self.db = fresh
        self._identity = self._files()
        self.checkpoint()
        disk.fill_reserve(self.path.parent)

    def close(self) -> None:
        self._disconnect()
        self._claim.release()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        self.keep_file()
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            if self._log_is_empty:
                lineage.begin_log(self.db)
            yield self.db
        self._log_is_empty = False
        with suppress(OSError):
            self._checkpoint_due |= self._log.stat().st_size > _LONGEST_LOG_BYTES
        self.catch_up()

    def checkpoint(self) -> None:
        """Move the log into the file itself, so that a plain copy of the file is up to date."""
        self._checkpoint_due = True
        # What is in the log is safe, so a failure here loses nothing.
        with suppress(sqlite3.Error):
            (usual_wait,) = self.db.execute("PRAGMA busy_timeout").fetchone()
            self.db.execute(f"PRAGMA busy_timeout = {_CHECKPOINT_WAIT_MS}")
            try:
                self._checkpoint_due = bool(self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
                self._log_is_empty |= not self._checkpoint_due
            finally:
                self.db.execute(f"PRAGMA busy_timeout = {usual_wait}")

    def catch_up(self) -> None:
        if self._checkpoint_due:
            self.checkpoint()

    def salvage(self, in_play: Game | None = None) -> tuple[Path, Salvage]:
        """Carry on in a new file with all that can be read. Returns where the damaged one has gone."""
        if not disk.has_room(self.path.parent, self.path.stat().st_size):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self._disconnect()
        mended = self.path.with_suffix(".salvaged")
        mended.unlink(missing_ok=True)
        try:
            with new_file(mended, mode=0o600) as draft:
                salvaged = salvage(self.path, draft, in_play)
        except (sqlite3.Error, OSError):
            # What is sound in the old file still serves.
            with suppress(sqlite3.Error, database.Damaged):
                self.open()
            raise
        aside = database.set_aside(self.path)
        mended.rename(self.path)
        self.open()
        return aside, salvaged

    def keep_file(self) -> None:
        """SQLite writes on into a deleted file. It can still read it too, so all of it is copied back."""
        files = self._files()
        if files == self._identity:
            return
        self._claim.release()
        self._claim = database.lock(self.path.parent)
        rescue = self.path.with_suffix(".rescued")
        rescue.unlink(missing_ok=True)
        with new_file(rescue, mode=0o600) as draft:
            database.copy(self.db, draft)
        for suffix in ("-wal", "-shm"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)
        if files[0] not in (None, self._identity[0]):
            database.set_aside(self.path, "replaced")
        rescue.replace(self.path)
        self.open()
        self.rescued = True

    def _disconnect(self) -> None:
        if hasattr(self, "db"):
            self.db.close()

    def _files(self) -> list[tuple[int, int] | None]:
        return [_identity(Path(f"{self.path}{suffix}")) for suffix in ("", "-wal", "-shm")]


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_dev, found.st_ino
