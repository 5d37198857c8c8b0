"""The single writer: apply an action, store it, and only then let anyone see it."""

import copy
import hashlib
import hmac
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from companion.game import actions, rules
from companion.game.events import Event
from companion.game.past import Past
from companion.game.refusal import Refusal
from companion.game.state import Game, Seat
from companion.table import arrivals, careers, database, disk, game_rows, people, pictures, shelf, tokens
from companion.table.clock import Moment, PhoneClocks
from companion.table.database import StorageError
from companion.table.game_rows import BrokenGame
from companion.table.meta import Meta, read_meta, write_meta
from companion.table.salvage import Salvage
from companion.table.tokens import Holder, Tokens
from companion.table.writer import Writer

IDLE_SECONDS = 6 * 3600
#: A longer gap between two actions is a break, and no part of the time played.
_BREAK_SECONDS = 20 * 60
#: After these, a plain copy of the file is up to date.
_CHECKPOINTS = frozenset({"scored", "finished", "lobby"})
_DISK_ERRORS = (sqlite3.Error, OSError, StorageError, database.Damaged)
_T = TypeVar("_T")
Change = Callable[[sqlite3.Connection], None]


class Unsaved(Refusal):
    """The disk would not take an action, so it did not happen."""


class Table:
    """Not thread-safe. Its attributes are immutable, so what was read from them may be shared."""

    def __init__(self, folder: Path, code: str | None = None) -> None:
        self.path = folder / database.FILE_NAME
        #: Where a damaged file was moved to, if one was, and what came of it.
        self.set_aside: Path | None = None
        self.salvaged: Salvage | None = None
        #: The step at which that was.
        self.salvaged_step = 0
        self.game = Game()
        #: When the game last changed. For offering a new game only: a Pi's clock may jump.
        self.touched = time.time()
        self.tokens = Tokens()
        self.meta = Meta()
        #: The id of each round's set of pictures, for this game.
        self.pictures: Mapping[int, str] = {}
        #: Which regular is in which seat.
        self.regulars_here: Mapping[Seat, int] = {}
        #: When each game that waits to be erased was deleted, and those of them that were in the history.
        self.deleted: Mapping[int, float] = {}
        self.restorable: tuple[int, ...] = ()
        #: The game that was put away unfinished for this lobby, while it can be taken up again.
        self.unfinished: int | None = None
        #: Rises whenever the regulars or their past may have changed.
        self.revision = 0
        #: The number of the game in play, if it could not be read and a lobby has taken its place.
        self.skipped: int | None = None
        self._clocks = PhoneClocks()
        self._careers = careers.Careers()
        #: When this game began, if that was in this run; and the game as this run last wrote it.
        self._began: Moment | None = None
        self._written: Game | None = None
        with ExitStack() as undo:
            self._writer = Writer(folder)
            undo.callback(self._writer.close)
            try:
                self._open(code)
            except (sqlite3.Error, OSError, database.Damaged) as error:
                raise database.unwritable(folder, error) from None
            undo.pop_all()

    @property
    def code(self) -> str:
        return self.meta.code

    @property
    def name(self) -> str:
        """Tells this table from any other, and gives nothing away."""
        return hashlib.sha256(self.meta.secret.encode()).hexdigest()[:10]

    @property
    def runs(self) -> int:
        return self.meta.runs

    @property
    def untouched_rematch(self) -> int:
        """The game that this lobby is the rematch of, until anyone does anything in it. Otherwise 0."""
        return self.meta.rematch_of

    @property
    def idle(self) -> bool:
        """Whether the players seem to have gone home, so that a new game is on offer."""
        stopped = self.meta.put_away == self.game.step and bool(self.game.ending or self.untouched_rematch)
        return bool(self.game.seated) and (stopped or time.time() - self.touched > IDLE_SECONDS)

    @property
    def deserted(self) -> bool:
        """Whether whoever arrives has come for a new game: last night's ending or rematch is still up."""
        again = self.game.phase == "lobby" and bool(self.regulars_here or self.untouched_rematch)
        return self.idle and (again or self.game.ending is not None)

    @property
    def rescued(self) -> bool:
        """Whether the file was deleted during play, and has been written again."""
        return self._writer.rescued

    def token_for(self, key: str | None) -> str:
        """The same key always gives the same token, so neither has to be stored."""
        seed = secrets.token_bytes(32) if key is None else key.encode(errors="surrogatepass")
        return hmac.new(self.meta.secret.encode(), seed, "sha256").hexdigest()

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
        before, held = self.game, self.tokens.of(token)
        by = held.seat if held else None
        if isinstance(action, actions.AddPlayer):
            arrival = action
            action = self.read(lambda db: arrivals.recognised(db, before, arrival))
        game, events = rules.apply(before, action, by, secrets.randbits(32))
        if game.id != before.id:
            game = replace(game, id=self.meta.newest + 1)
        holders = self.tokens
        if token and by and seq is not None:
            holders = holders.issue(token, Holder(by, seq))
        holders = holders.after(game, events, grant)
        meta = self.meta.after(before, game, action, by, events)
        now = time.time()
        # A lobby may wait for days, so a game is dated from its last moment there.
        began = Moment.at(now) if "lobby" in (before.phase, game.phase) else self._began
        new_company = _company(game) != _company(before)

        def store(db: sqlite3.Connection) -> None:
            game_rows.log(db, game.id, by, action, events)
            written = self._written if game.id == before.id else None
            game_rows.write_in_play(db, game, written, now, self._played(now))
            self._write_date(db, game, began)
            if new_company:
                people.follow(db, before, game, arrivals.known(db, before, game, action))
            pictures.drop_cleared(db, before, game)
            if game.id != before.id:
                shelf.put_away(db, before, now)
            tokens.write(db, self.tokens, holders)
            write_meta(db, self.meta, meta)
            if also:
                also(db, game)

        self._commit(store, game, revise=new_company)
        self.game = self._written = game
        self.tokens, self.meta, self.touched, self._began = holders, meta, now, began
        if any(event.kind in _CHECKPOINTS for event in events):
            self.checkpoint()
        return events

    def take_up(self, id: int) -> tuple[Event, ...]:
        """Go on with a game that was put away unfinished. Its phones have to take their seats again."""
        before, now = self.game, time.time()
        if before.round_in_play:
            raise Refusal("game_in_play")
        try:
            game = None if id in self.restorable else self.read(lambda db: game_rows.read(db, id))
        except BrokenGame:
            raise Refusal("game_unreadable") from None
        if game is None or id == before.id:
            raise Refusal("no_such_game")
        if game.round_in_play is None:
            raise Refusal("game_over")
        given = max(before.seats_given, game.seats_given)
        resumed = replace(game, step=before.step + 1, seats_given=given, paused=False)
        meta = replace(self.meta, in_play=id, draft="", rematch_of=0, unfinished=0)

        def store(db: sqlite3.Connection) -> None:
            shelf.mark_deleted(db, id, None)
            game_rows.write_in_play(db, resumed, None, now)
            people.follow(db, resumed, resumed, {})
            shelf.put_away(db, before, now)
            tokens.write(db, self.tokens, Tokens())
            write_meta(db, self.meta, meta)

        self._commit(store, resumed, revise=True)
        self.game = self._written = resumed
        self.tokens, self.meta, self.touched, self._began = Tokens(), meta, now, None
        self.checkpoint()
        return Event("resumed"), Event("round", number=game.round_in_play.number)

    @contextmanager
    def told_time(self, phone: str, now: float | None) -> Iterator[None]:
        """Hear what time a phone makes it, in seconds since 1970, unless its request is then refused."""
        before = self._clocks
        if now is not None:
            self._clocks = copy.copy(before)
            self._clocks.report(phone, now, Moment.at(time.time()))
        try:
            yield
        except Refusal:
            self._clocks = before
            raise

    def past(self) -> Past:
        now = Moment.at(time.time())
        agreed = self._clocks.date(now)
        game, confirmed = self.game.id, agreed is not None
        return self.read(lambda db: self._careers.before(db, game, agreed or now.wall, confirmed=confirmed))

    def keep_for_host(self, draft: str, coaching: bool) -> None:
        """Raises `Unsaved`, once for each change."""
        before, self.meta = self.meta, replace(self.meta, draft=draft, coaching=int(coaching))
        if self.meta != before:
            self.write(lambda db: write_meta(db, before, self.meta))

    def read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        """Raises `Unsaved`."""
        return self._mending(lambda: query(self._writer.db))

    def write(self, change: Change) -> None:
        """Make a change that is no action, in one transaction. Raises `Unsaved`."""
        self._commit(change, self.game, revise=False)

    def revise(self, change: Change) -> None:
        """As `write`, for a change to past games or to people. What it removes leaves the log too."""
        self._careers = careers.Careers()
        self._commit(change, self.game, revise=True)
        self.checkpoint()

    def checkpoint(self) -> None:
        self._writer.checkpoint()

    def catch_up(self) -> None:
        """Make a checkpoint that had to be put off for a reader."""
        self._writer.catch_up()

    def keep_file(self) -> None:
        """Write the file again now if it has been deleted, as the next action would."""
        self.write(lambda db: None)

    def mend(self) -> None:
        """After a reader has met damage. Raises `Unsaved`."""
        self.read(database.check_all)

    def close(self) -> None:
        with suppress(*_DISK_ERRORS), self._writer.transaction() as db:
            if self.game.ending or self.untouched_rematch:
                write_meta(db, self.meta, replace(self.meta, put_away=self.game.step))
        self._writer.close()

    def _open(self, code: str | None) -> None:
        try:
            self._writer.open()
            self._resume(code)
        except (sqlite3.Error, database.Damaged) as error:
            if not database.is_damage(error):
                raise
            self.game, self.tokens, self.skipped = Game(), Tokens(), None
            self.set_aside, self.salvaged = self._writer.salvage()
            self._resume(code)
            self.salvaged_step = self.game.step

    def _resume(self, code: str | None) -> None:
        self._load(self._writer.db)
        self.meta = replace(self.meta, runs=self.runs + 1, code=code or self.code)
        with self._writer.transaction() as db:
            write_meta(db, None, self.meta)
            if self.skipped:
                db.execute("DELETE FROM passes")
                game_rows.write_in_play(db, self.game, None, self.touched)
            self._index(db, self.game, revise=True)
        self.checkpoint()

    def _load(self, db: sqlite3.Connection) -> None:
        meta, id = read_meta(db), game_rows.in_play(db)
        newest = max(meta.newest, id, *game_rows.ids(db)[:1])
        game = game_rows.latest_readable(db)
        if game is None and game_rows.ids(db):
            raise database.Damaged
        if game and game.id == id:
            self.game, self.tokens = game, tokens.read(db)
            (self.touched,) = db.execute("SELECT touched FROM games WHERE id = ?", (id,)).fetchone()
        elif game or (self.salvaged and self.salvaged.games):
            game, self.skipped = game or Game(), id
            self.game = Game(id=newest + 1, step=game.step + 1, settings=game.settings)
            meta = replace(meta, draft="", rematch_of=0, unfinished=0)
        self.meta = replace(meta, in_play=self.game.id, newest=max(newest, self.game.id))

    def _commit(self, change: Change, game: Game, *, revise: bool) -> None:
        def attempt() -> None:
            try:
                with self._writer.transaction() as db:
                    change(db)
                    self._index(db, game, revise=revise)
            except BaseException:
                # A commit that failed may have reached the disk all the same.
                self._written = None
                with suppress(sqlite3.Error):
                    self._index(self._writer.db, self.game, revise=revise)
                raise

        self._mending(attempt)
        if game.id != self.game.id:
            self._careers = careers.Careers()

    def _mending(self, attempt: Callable[[], _T]) -> _T:
        """Damage is mended on the way."""
        try:
            try:
                return attempt()
            except (sqlite3.Error, database.Damaged) as error:
                if not database.is_damage(error):
                    raise
                self._salvage()
                return attempt()
        except _DISK_ERRORS as error:
            raise Unsaved("disk_full" if disk.is_full(error, self.path.parent) else "disk_failed") from None

    def _salvage(self) -> None:
        """The game in play is in memory, so nothing of it is lost."""
        self.set_aside, salvaged = self._writer.salvage(self.game)
        self.salvaged = replace(salvaged, seats=False)
        self.salvaged_step, self._careers = self.game.step, careers.Careers()
        with self._writer.transaction() as db:
            write_meta(db, None, self.meta)
            tokens.write(db, tokens.read(db), self.tokens)
            self._index(db, self.game, revise=True)
        self._written = None

    def _index(self, db: sqlite3.Connection, game: Game, *, revise: bool) -> None:
        self.pictures = pictures.index(db, game.id)
        if revise:
            self.regulars_here, self.deleted = people.regulars_in(db, game.id), shelf.deleted(db)
            self.restorable = tuple(id for id in self.deleted if shelf.is_listed(db, id))
            left = read_meta(db).unfinished
            offered = game.phase == "lobby" and left not in self.restorable and game_rows.exists(db, left)
            self.unfinished = left if offered else None
            self.revision += 1

    def _played(self, now: float) -> float:
        """The seconds of play since the last action."""
        gap, game = now - self.touched, self.game
        playing = game.round_in_play and not game.paused and not game.record
        return gap if playing and 0 < gap < _BREAK_SECONDS else 0

    def _write_date(self, db: sqlite3.Connection, game: Game, began: Moment | None) -> None:
        """A phone may first tell the time when the game is under way."""
        if began is None or game.record:
            return
        date = self._clocks.date(began)
        if date is not None or began is not self._began:
            game_rows.set_date(db, game.id, date or began.wall)


def _company(game: Game) -> object:
    """All that decides who is a regular, and what is remembered of them."""
    return game.id, game.players, game.phase == "lobby", game.record is None
