"""The single writer: apply an action, store it, and only then let anyone see it."""

import hmac
import secrets
import sqlite3
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from companion.game import actions, lifecycle, rules
from companion.game.events import Event
from companion.game.refusal import Refusal
from companion.game.state import Game
from companion.table import database, game_rows, pictures, regulars
from companion.table.clock import Moment, PhoneClocks
from companion.table.database import StorageError
from companion.table.game_rows import as_text
from companion.table.tokens import Holder, Tokens
from companion.table.writer import Writer

IDLE_SECONDS = 6 * 3600
# No vowels, so no words; and none of B, D, G, N, P and V, which sound like other letters.
_CODE_LETTERS = "CFHJKLMQRSTWXYZ"
#: After these, a plain copy of the file is up to date.
_CHECKPOINTS = frozenset({"scored", "finished", "lobby"})
_NEW_ROUND = frozenset({"round", "scored", "undone", "redone", "replayed", "finished", "lobby"})


class Unsaved(Refusal):
    """The disk would not take an action, so it did not happen."""


class Table:
    """Not thread-safe. `game` and `tokens` are immutable, so what was read from them may be shared."""

    def __init__(self, folder: Path, code: str | None = None) -> None:
        self.path = folder / database.FILE_NAME
        #: Where a damaged file was moved to, if one was.
        self.set_aside: Path | None = None
        self.game = Game()
        #: When the game last changed. For offering a new game only: a Pi's clock may jump.
        self.touched = time.time()
        self.tokens = Tokens()
        #: The id of each round's set of pictures, for this game.
        self.pictures: Mapping[int, str] = {}
        #: The number of the game in play, if it could not be read and a lobby has taken its place.
        self.skipped: int | None = None
        self._clocks = PhoneClocks()
        #: When this game began, if that was in this run; and the game as this run last wrote it.
        self._began: Moment | None = None
        self._written: Game | None = None
        self._meta: dict[str, str | int] = {
            "code": "".join(secrets.choice(_CODE_LETTERS) for _ in range(4)),
            "secret": secrets.token_hex(32),
            "runs": -1,
            "put_away": 0,
            "draft": "",
            "coaching": 0,
        }
        with ExitStack() as undo:
            self._writer = Writer(folder)
            undo.callback(self._writer.close)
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
        """Whether the file was deleted during play, and has been written again."""
        return self._writer.rescued

    @property
    def draft(self) -> str:
        """What the host has noted of the round in play. It goes with the round."""
        return str(self._meta["draft"])

    @property
    def coaching(self) -> bool:
        return bool(self._meta["coaching"])

    def keep_for_host(self, draft: str, coaching: bool) -> None:
        """Raises `Unsaved`, once for each change."""
        kept: dict[str, str | int] = {"draft": draft, "coaching": int(coaching)}
        if not kept.items() <= self._meta.items():
            self._meta |= kept
            self.write(lambda db: _write_meta(db, kept))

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
        also: Callable[[sqlite3.Connection, Game], None] | None = None,
    ) -> tuple[Event, ...]:
        """Act for the holder of `token`, or for the room. `grant` becomes the token of the seat taken.

        `also` is a further change, which is stored with the action or not at all.
        """
        held = self.tokens.of(token)
        by = held.seat if held else None
        game, events = rules.apply(self.game, action, by, secrets.randbits(32))
        tokens = self.tokens
        if token and by and seq is not None:
            tokens = tokens.issue(token, Holder(by, seq))
        tokens = tokens.after(game, events, grant)
        now = time.time()
        began = self._began
        # A lobby may wait for days, so a game is dated from its last moment there.
        if "lobby" in (self.game.phase, game.phase):
            began = Moment.at(now)
        meta: dict[str, str | int] = {}
        if self.draft and any(event.kind in _NEW_ROUND and event.part != "amended" for event in events):
            meta["draft"] = ""

        def store(db: sqlite3.Connection) -> None:
            row = (game.id, by, as_text(action), as_text(events))
            db.execute("INSERT INTO actions (game, seat, action, events) VALUES (?, ?, ?, ?)", row)
            self._write_game(db, game, now)
            self._write_date(db, game, began)
            _write_tokens(db, self.tokens, tokens)
            pictures.drop_cleared(db, self.game, game)
            _write_meta(db, meta)
            if also:
                also(db, game)

        self._commit(store, game)
        self._meta |= meta
        self.game = self._written = game
        self.tokens = tokens
        self.touched = now
        self._began = began
        if any(event.kind in _CHECKPOINTS for event in events):
            self._writer.checkpoint()
        return events

    def note_clock(self, phone: str, now: float) -> None:
        """Hear what time a phone makes it, in seconds since 1970."""
        self._clocks.report(phone, now, Moment.at(time.time()))

    def write(self, change: Callable[[sqlite3.Connection], None]) -> None:
        """Make a change that is no action, in one transaction. Raises `Unsaved`."""
        self._commit(change, self.game)

    def delete(self, game: int) -> None:
        """Erase a past game, with its pictures and the regulars who played no other."""
        assert game != self.game.id

        def erase(db: sqlite3.Connection) -> None:
            game_rows.delete(db, game)
            pictures.delete_game(db, game)
            regulars.forget_game(db, game)

        self.write(erase)
        self._writer.checkpoint()

    def keep_file(self) -> None:
        """Write the file again now if it has been deleted, as the next action would."""
        self.write(lambda db: None)

    def close(self) -> None:
        with suppress(sqlite3.Error, OSError, StorageError), self._writer.transaction() as db:
            if self.game.ending:
                db.execute("REPLACE INTO meta VALUES ('put_away', ?)", (self.game.step,))
        self._writer.close()

    def _open(self, code: str | None) -> None:
        try:
            self._writer.open()
            self._load(self._writer.db)
        except (sqlite3.Error, database.Damaged) as error:
            if not database.is_damage(error):
                raise
            self._start_afresh()
        self._meta |= {"runs": self.runs + 1, "code": code or self.code}
        with self._writer.transaction() as db:
            db.executemany("REPLACE INTO meta VALUES (?, ?)", self._meta.items())
            if self.skipped:
                db.execute("DELETE FROM passes")
                game_rows.write_in_play(db, self.game, None, self.touched)
            self.pictures = pictures.index(db, self.game.id)
        self._writer.checkpoint()

    def _load(self, db: sqlite3.Connection) -> None:
        self._meta |= dict(db.execute("SELECT key, value FROM meta"))
        ids = game_rows.ids(db)
        if not ids:
            return
        game = game_rows.latest_readable(db)
        if game is None:
            raise database.Damaged
        if game.id != ids[0]:
            self.skipped = ids[0]
            self.game = Game(id=ids[0] + 1, step=game.step + 1, settings=game.settings)
            return
        self.game = game
        (self.touched,) = db.execute("SELECT touched FROM games WHERE id = ?", (game.id,)).fetchone()
        rows = db.execute("SELECT hash, seat, seq FROM passes")
        self.tokens = Tokens({digest: Holder(seat, seq) for digest, seat, seq in rows})

    def _start_afresh(self) -> None:
        """Move a damaged file out of the way, and carry the live game over to a new one."""
        self.set_aside = database.set_aside(self.path)
        self._writer.open()
        self._written = None
        self.pictures = {}
        with self._writer.transaction() as db:
            db.executemany("REPLACE INTO meta VALUES (?, ?)", self._meta.items())
            game_rows.write_in_play(db, self.game, None, time.time())
            _write_tokens(db, Tokens(), self.tokens)

    def _commit(self, change: Callable[[sqlite3.Connection], None], game: Game) -> None:
        def attempt() -> None:
            with self._writer.transaction() as db:
                change(db)
                index = pictures.index(db, game.id)
            self.pictures = index

        try:
            try:
                attempt()
            except sqlite3.Error as error:
                if not database.is_damage(error):
                    raise
                self._start_afresh()
                attempt()
        except (sqlite3.Error, OSError, StorageError, database.Damaged) as error:
            # A commit that failed may have reached the disk all the same.
            self._written = None
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                raise Unsaved("disk_full") from None
            raise Unsaved("disk_failed") from None

    def _write_game(self, db: sqlite3.Connection, game: Game, now: float) -> None:
        before = self.game
        written = self._written
        if game.id != before.id:
            game_rows.write_past(db, lifecycle.put_away(before))
            written = None
        game_rows.write_in_play(db, game, written, now)
        in_play = game.phase != "lobby" and game.record is None
        new_company = game.players != before.players or before.phase in ("lobby", "finished")
        if in_play and new_company:
            regulars.remember(db, game)

    def _write_date(self, db: sqlite3.Connection, game: Game, began: Moment | None) -> None:
        """A phone may first tell the time when the game is under way."""
        if began is None or game.record:
            return
        date = self._clocks.date(began)
        if date is not None or began is not self._began:
            game_rows.set_date(db, game.id, date or began.wall)


def _write_meta(db: sqlite3.Connection, values: Mapping[str, str | int]) -> None:
    db.executemany("REPLACE INTO meta VALUES (?, ?)", values.items())


def _write_tokens(db: sqlite3.Connection, old: Tokens, new: Tokens) -> None:
    """The stored format calls them `passes`."""
    db.executemany("DELETE FROM passes WHERE hash = ?", [(d,) for d in old.by_hash if d not in new.by_hash])
    db.executemany(
        "INSERT INTO passes VALUES (?, ?, ?)"
        " ON CONFLICT (hash) DO UPDATE SET seat = excluded.seat, seq = excluded.seq",
        [
            (digest, held.seat, held.seq)
            for digest, held in new.by_hash.items()
            if held != old.by_hash.get(digest)
        ],
    )
