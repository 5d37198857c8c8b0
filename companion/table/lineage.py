"""Telling whether the log beside a file of games is that file's own.

SQLite applies any `-wal` file that it finds, so a backup that is copied in beside an old one would become a
blend of the two. Each log therefore begins by giving the file a new stamp, and names the one before it.
"""

import re
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

_NO_STAMP = "0" * 16
#: Enough to hold the first transaction.
_LOG_START = 8_000_000
_STAMPS = re.compile(rb"lineage([0-9a-f]{16})>([0-9a-f]{16})")
#: At this place in the header, a file that keeps no log has this number. A backup is such a file.
_LOG_MODE_AT, _NO_LOG = 18, b"\x01"


def begin_log(db: sqlite3.Connection) -> None:
    db.execute("REPLACE INTO meta VALUES ('lineage', ?)", (f"{_stamp(db)}>{secrets.token_hex(8)}",))


def own_log(path: Path) -> Path | None:
    """Not for a file that this process has open: closing any handle on it would drop SQLite's locks."""
    log = Path(f"{path}-wal")
    if not log.exists():
        return None
    if log.stat().st_size == 0:
        return log
    with path.open("rb") as file:
        if file.read(_LOG_MODE_AT + 1)[_LOG_MODE_AT:] == _NO_LOG:
            return None
    stamp = _stamp_of(path)
    with log.open("rb") as file:
        stamps = {one.decode() for pair in _STAMPS.findall(file.read(_LOG_START)) for one in pair}
    # A stamp that has changed meanwhile shows a writer at work on both.
    if stamp is None or not stamps or stamp in stamps or stamp != _stamp_of(path):
        return log
    return None


def _stamp(db: sqlite3.Connection) -> str:
    row = db.execute("SELECT value FROM meta WHERE key = 'lineage'").fetchone()
    return str(row[0])[-len(_NO_STAMP) :] if row else _NO_STAMP


def _stamp_of(path: Path) -> str | None:
    """Without its log. `None` if it is damaged, or was cut off while the log was being moved into it."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as db:
            return _stamp(db)
    except sqlite3.Error:
        return None
