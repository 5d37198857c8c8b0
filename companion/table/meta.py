"""What is stored beside the games, a row for each field."""

import secrets
import sqlite3

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from companion.game import actions
from companion.game.events import Event
from companion.game.state import Game, Seat

# No vowels, so no words; and none of B, D, G, N, P and V, which sound like other letters.
_CODE_LETTERS = "CFHJKLMQRSTWXYZ"
_NEW_ROUND = frozenset({"round", "scored", "undone", "redone", "replayed", "finished", "lobby"})


class Meta(Struct, frozen=True):
    code: str = field(default_factory=lambda: "".join(secrets.choice(_CODE_LETTERS) for _ in range(4)))
    secret: str = field(default_factory=lambda: secrets.token_hex(32))
    #: How often the table had been opened before.
    runs: int = -1
    #: The step at which the program was last stopped on purpose, if no game was under way.
    put_away: int = 0
    #: The number of the game in play, and the highest that has been given.
    in_play: int = 0
    newest: int = 0
    #: The game that this lobby has followed: by a rematch, or in mid-play.
    rematch_of: int = 0
    unfinished: int = 0
    #: What the host has noted of the round in play, which goes with the round; and whether it is coaching.
    draft: str = ""
    coaching: int = 0

    def after(
        self, before: Game, game: Game, action: actions.Action, by: Seat | None, events: tuple[Event, ...]
    ) -> "Meta":
        meta = self
        if any(event.kind in _NEW_ROUND and event.part != "amended" for event in events):
            meta = replace(meta, draft="")
        # Settings also come from the command line, which is no sign that anyone is here.
        if by or not isinstance(action, actions.Configure):
            meta = replace(meta, rematch_of=before.id if isinstance(action, actions.Rematch) else 0)
        if game.id != before.id:
            meta = replace(meta, in_play=game.id, newest=game.id)
            if before.phase != "lobby":
                meta = replace(meta, unfinished=0 if before.record or before.ending else before.id)
        return meta


def read_meta(db: sqlite3.Connection) -> Meta:
    rows = db.execute("SELECT key, value FROM meta")
    return Meta(**{key: value for key, value in rows if key in Meta.__struct_fields__})


def write_meta(db: sqlite3.Connection, stored: Meta | None, meta: Meta) -> None:
    changed = [(key, value) for key, value in asdict(meta).items() if value != getattr(stored, key, None)]
    db.executemany("REPLACE INTO meta VALUES (?, ?)", changed)
