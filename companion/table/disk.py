"""Room on the disk. Even deleting needs some, so a little is held in reserve."""

import errno
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

_RESERVE_NAME = "games.reserve"
RESERVE_BYTES = 768 * 1024
#: Enough to open the games and write to them once.
OPENING_BYTES = 128 * 1024


def has_room(folder: Path, needed: int = OPENING_BYTES) -> bool:
    try:
        return shutil.disk_usage(folder).free >= needed
    except OSError:
        return True


def is_full(error: Exception, folder: Path) -> bool:
    """Where SQLite cannot make one of its side files, it says only "disk I/O error"."""
    code = getattr(error, "sqlite_errorcode", None)
    return (
        code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC or not has_room(folder)
    )


def fill_reserve(folder: Path) -> None:
    path = folder / _RESERVE_NAME
    with suppress(OSError):
        path.touch(mode=0o600)
        missing = RESERVE_BYTES - path.stat().st_size
        if missing > 0 and has_room(folder, missing + 2 * OPENING_BYTES):
            with path.open("ab") as file:
                file.write(bytes(missing))


def draw_on_reserve(folder: Path, needed: int) -> None:
    """Only if the disk has less than that."""
    path = folder / _RESERVE_NAME
    if not has_room(folder, needed):
        with suppress(OSError):
            os.truncate(path, max(0, path.stat().st_size - needed))
