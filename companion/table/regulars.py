"""Those who have played here, so that they can be seated with one tap."""

import sqlite3

from companion.game.state import Game
from companion.game.text import name_key
from companion.table.game_rows import as_text

MOST_OFFERED = 200


def remember(db: sqlite3.Connection, game: Game) -> None:
    rows = [(name_key(p.name), p.name, p.colour, p.say, game.id) for p in game.seated]
    db.executemany("REPLACE INTO regulars VALUES (?, ?, ?, ?, ?)", rows)


def latest(db: sqlite3.Connection) -> list[dict[str, str]]:
    found: dict[str, dict[str, str]] = {}
    query = "SELECT name, colour, say FROM regulars ORDER BY game DESC, key LIMIT ?"
    for name, colour, say in db.execute(query, (MOST_OFFERED,)):
        # Two spellings may have been stored apart before they counted as one name.
        found.setdefault(name_key(name), {"name": name, "colour": colour, "say": say})
    return list(found.values())


def forget_game(db: sqlite3.Connection, game: int) -> None:
    """After a game has been deleted, whoever is in no other game is forgotten."""
    for key, name in db.execute("SELECT key, name FROM regulars WHERE game = ?", (game,)).fetchall():
        query = "SELECT id FROM games WHERE instr(state, ?) ORDER BY id DESC LIMIT 1"
        other = db.execute(query, (f'"name":{as_text(name)}',)).fetchone()
        if other:
            db.execute("UPDATE regulars SET game = ? WHERE key = ?", (other[0], key))
        else:
            db.execute("DELETE FROM regulars WHERE key = ?", (key,))
