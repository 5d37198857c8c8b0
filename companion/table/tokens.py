"""Which token holds which seat. Only a token's hash is ever kept."""

import hashlib
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from companion.game.events import Event
from companion.game.state import Game, Seat


@dataclass(frozen=True)
class Holder:
    """What a token stands for, and the `seq` of its last action."""

    seat: Seat
    seq: int | None = None


@dataclass(frozen=True)
class Tokens:
    by_hash: Mapping[str, Holder] = field(default_factory=dict)

    def of(self, token: str | None) -> Holder | None:
        if token is None:
            return None
        return self.by_hash.get(_hash(token))

    def seats(self) -> set[Seat]:
        return {held.seat for held in self.by_hash.values()}

    def issue(self, token: str, held: Holder) -> "Tokens":
        """A seat has one token, so this ends any other."""
        return Tokens({**self._without({held.seat}).by_hash, _hash(token): held})

    def after(self, game: Game, events: Iterable[Event], grant: str | None) -> "Tokens":
        """`grant` becomes the token of the seat that these events have filled."""
        tokens = self._without(self.seats() - {player.seat for player in game.players})
        for event in events:
            if event.seat and grant and event.kind in ("joined", "came_back", "moved"):
                tokens = tokens.issue(grant, Holder(event.seat))
            elif event.seat and event.kind == "to_dial" and event.seat != event.by:
                tokens = tokens._without({event.seat})
        return tokens

    def _without(self, seats: set[Seat]) -> "Tokens":
        return Tokens({digest: held for digest, held in self.by_hash.items() if held.seat not in seats})


def read(db: sqlite3.Connection) -> Tokens:
    """The stored format calls them `passes`."""
    rows = db.execute("SELECT hash, seat, seq FROM passes")
    return Tokens({digest: Holder(seat, seq) for digest, seat, seq in rows})


def write(db: sqlite3.Connection, old: Tokens, new: Tokens) -> None:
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


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="surrogatepass")).hexdigest()
