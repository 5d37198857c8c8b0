"""The single writer: apply an action, store it, and only then let anyone see it."""

import hmac
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec

from companion.game import actions, rules
from companion.game.events import Event
from companion.game.refusal import Refusal
from companion.game.state import Game, Seat
from companion.game.text import name_key
from companion.table import database
from companion.table.database import StorageError
from companion.table.passes import Pass, Passes

IDLE_SECONDS = 6 * 3600
# No vowels, so no words; and none of B, D, G, N, P and V, which sound like other letters.
_CODE_LETTERS = "CFHJKLMQRSTWXYZ"


class Unsaved(Refusal):
    """The disk would not take an action, so it did not happen."""


class Table:
    """Not thread-safe. `game` and `passes` are immutable, so what was read from them may be shared."""

    _db: sqlite3.Connection

    def __init__(self, folder: Path, code: str | None = None) -> None:
        self.path = folder / database.FILE_NAME
        #: Where a damaged file was moved to, if one was.
        self.set_aside: Path | None = None
        self.game = Game()
        #: When the game last changed. For offering a new game only: a Pi's clock may jump.
        self.touched = time.time()
        self.passes = Passes()
        self._meta: dict[str, str | int] = {
            "code": "".join(secrets.choice(_CODE_LETTERS) for _ in range(4)),
            "secret": secrets.token_hex(32),
            "runs": -1,
            "put_away": 0,
        }
        with ExitStack() as undo:
            self._claim = database.lock(folder)
            undo.callback(self._claim.release)
            try:
                self._open(code)
            except (sqlite3.Error, OSError) as error:
                raise StorageError(f"Games cannot be saved in {folder}: {error}.") from None
            undo.pop_all()

    @property
    def code(self) -> str:
        return str(self._meta["code"])

    @property
    def runs(self) -> int:
        """How often this table had been opened before."""
        return int(self._meta["runs"])

    @property
    def put_away(self) -> bool:
        """Whether this game was over when the program was last stopped on purpose."""
        return self._meta["put_away"] == self.game.step

    @property
    def idle(self) -> bool:
        """Whether the players seem to have gone home, so that a new game is on offer."""
        return bool(self.game.seated) and (self.put_away or time.time() - self.touched > IDLE_SECONDS)

    @property
    def rescued(self) -> bool:
        return False

    def token_for(self, key: str | None) -> str:
        """The same key always gives the same token, so neither has to be stored."""
        seed = secrets.token_bytes(32) if key is None else key.encode(errors="surrogatepass")
        return hmac.new(str(self._meta["secret"]).encode(), seed, "sha256").hexdigest()

    def apply(
        self,
        action: actions.Action,
        *,
        token: str | None = None,
        seq: int | None = None,
        grant: str | None = None,
    ) -> tuple[Event, ...]:
        """Act for the holder of `token`, or for the room. `grant` becomes the token of the seat taken."""
        held = self.passes.of(token)
        by = held.seat if held else None
        game, events = rules.apply(self.game, action, by, secrets.randbits(32))
        passes = self.passes.issue(token, Pass(by, seq)) if token and by and seq is not None else self.passes
        passes = passes.after(game, events, grant)
        self._store(game, passes, by, action, events)
        self.game, self.passes, self.touched = game, passes, time.time()
        return events

    def recover(self) -> None:
        """Carry on in a new file, after a reader has found this one damaged."""
        try:
            self._start_afresh()
        except (sqlite3.Error, OSError):
            raise Unsaved("disk_failed") from None

    def _start_afresh(self) -> None:
        """Move a damaged file out of the way, and carry the live game over to a new one."""
        self.set_aside = database.set_aside(self.path)
        if hasattr(self, "_db"):
            self._db.close()
        self._db = database.open_for_writing(self.path)
        with self._transaction() as db:
            db.executemany("REPLACE INTO meta VALUES (?, ?)", self._meta.items())
            _write_game(db, self.game)
            _write_passes(db, self.passes)

    def close(self) -> None:
        if self.game.ending:
            with suppress(sqlite3.Error):
                self._db.execute("REPLACE INTO meta VALUES ('put_away', ?)", (self.game.step,))
        self._db.close()
        self._claim.release()

    def _open(self, code: str | None) -> None:
        try:
            self._db = database.open_for_writing(self.path)
            self._load()
        except (sqlite3.Error, database.Damaged) as error:
            if not database.is_damage(error):
                raise
            self._start_afresh()
        self._meta |= {"runs": self.runs + 1, "code": code or self.code}
        with self._transaction() as db:
            db.executemany("REPLACE INTO meta VALUES (?, ?)", self._meta.items())

    def _load(self) -> None:
        self._meta |= dict(self._db.execute("SELECT key, value FROM meta"))
        with closing(self._db.execute("SELECT state, touched FROM games ORDER BY id DESC LIMIT 1")) as rows:
            latest = rows.fetchone()
        if latest:
            try:
                self.game, self.touched = msgspec.json.decode(latest[0], type=Game), latest[1]
            except (msgspec.DecodeError, TypeError):
                raise database.Damaged from None
        rows = self._db.execute("SELECT hash, seat, seq FROM passes")
        self.passes = Passes({digest: Pass(seat, seq) for digest, seat, seq in rows})

    def _store(
        self,
        game: Game,
        passes: Passes,
        by: Seat | None,
        action: actions.Action,
        events: tuple[Event, ...],
    ) -> None:
        def write() -> None:
            with self._transaction() as db:
                row = (game.id, by, _json(action), _json(events))
                db.execute("INSERT INTO actions (game, seat, action, events) VALUES (?, ?, ?, ?)", row)
                _write_game(db, game)
                if passes != self.passes:
                    _write_passes(db, passes)
                if game.phase != "lobby" and (
                    game.players != self.game.players or self.game.phase == "lobby"
                ):
                    regulars = [(name_key(p.name), p.name, p.colour, p.say, game.id) for p in game.seated]
                    db.executemany("REPLACE INTO regulars VALUES (?, ?, ?, ?, ?)", regulars)

        try:
            try:
                write()
            except sqlite3.Error as error:
                if not database.is_damage(error):
                    raise
                self._start_afresh()
                write()
        except (sqlite3.Error, OSError) as error:
            full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            raise Unsaved("disk_full" if full else "disk_failed") from None

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db


def _write_game(db: sqlite3.Connection, game: Game) -> None:
    # A lobby may wait for days, so a game is dated from its last moment there.
    db.execute(
        "INSERT INTO games VALUES (:id, :now, :now, :state) ON CONFLICT (id) DO UPDATE"
        " SET touched = :now, state = :state, started = iif(:lobby, :now, started)",
        {"id": game.id, "now": time.time(), "state": _json(game), "lobby": game.phase == "lobby"},
    )


def _write_passes(db: sqlite3.Connection, passes: Passes) -> None:
    db.execute("DELETE FROM passes")
    rows = [(digest, held.seat, held.seq) for digest, held in passes.by_hash.items()]
    db.executemany("INSERT INTO passes VALUES (?, ?, ?)", rows)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
