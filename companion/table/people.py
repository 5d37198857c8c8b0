"""Who is who. A person lasts from game to game, and an appearance ties them to a seat in one.

An appearance has no `result` while its game is a lobby, or for a guest at the ending. It is `begun` in the
game in play, and then a `performances.Result`. A regular is someone with a `latest` game that counts.
"""

import re
import sqlite3
import unicodedata
from collections.abc import Collection, Mapping

import msgspec
from msgspec import Struct

from companion.game.refusal import Refusal
from companion.game.state import Colour, Game, Player, Seat
from companion.game.story import story
from companion.game.text import name_key
from companion.table.game_rows import DELETED, as_text
from companion.table.performances import performances

MOST_OFFERED = 200
TABLES = (
    "people (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL, name TEXT NOT NULL,"
    " colour TEXT NOT NULL, say TEXT NOT NULL, aliases TEXT NOT NULL, latest INTEGER)",
    # `person` is null once they have been forgotten.
    "appearances (game INTEGER NOT NULL, seat TEXT NOT NULL, person INTEGER, result TEXT, score INTEGER,"
    " found INTEGER, fooled INTEGER, PRIMARY KEY (game, seat))",
)
INDEXES = (
    "people_by_name ON people (key)",
    "people_by_game ON people (latest)",
    "careers ON appearances (person, game, result, score, found, fooled)",
)
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")


class Person(Struct, frozen=True):
    person: int
    name: str
    colour: Colour
    say: str
    aliases: tuple[str, ...]


def regulars(db: sqlite3.Connection, most: int = MOST_OFFERED) -> list[Person]:
    """The latest first. A negative `most` gives them all."""
    return _regulars(db, "ORDER BY latest DESC, key LIMIT ?", most)


def regular(db: sqlite3.Connection, person: int) -> Person | None:
    return next(iter(_regulars(db, "AND id = ?", person)), None)


def called(db: sqlite3.Connection, name: str, taken: Collection[int | None]) -> Person | None:
    """The regular whom a name means: one who is spelled just so, or else but for the accents."""
    alike = _regulars(db, "AND key = ? ORDER BY latest DESC", _loose_key(name))
    free = (known for known in alike if known.person not in taken)
    return max(free, key=lambda known: name_key(known.name) == name_key(name), default=None)


def in_game(db: sqlite3.Connection, game: int) -> dict[Seat, int | None]:
    return dict(db.execute("SELECT seat, person FROM appearances WHERE game = ?", (game,)))


def regulars_in(db: sqlite3.Connection, game: int) -> dict[Seat, int]:
    query = "SELECT seat, id FROM appearances JOIN people ON id = person WHERE game = ? AND latest"
    return dict(db.execute(query, (game,)))


def follow(db: sqlite3.Connection, before: Game, game: Game, known: Mapping[Seat, int | None]) -> None:
    """Keep up with the game in play. `known` says who the new seats are; the others are new people."""
    seats = in_game(db, game.id)
    earlier = {player.seat: player for player in before.players}
    for player in game.players:
        was = earlier.get(player.seat)
        person = seats.get(player.seat)
        if player.seat not in seats:
            person = known.get(player.seat) or _add(db, player)
            _appear(db, game.id, player.seat, person)
        respelled = was and _loose_key(was.name) != _loose_key(player.name)
        if person and respelled and not _has_other_games(db, person, game.id):
            # A newcomer who turns out to have mistyped a regular's name.
            meant = called(db, player.name, seats.values())
            if meant:
                _move(db, person, meant.person, [game.id])
                continue
        if person and player != was:
            _update(db, person, was, player)
    _drop(db, game.id, seats.keys() - {player.seat for player in game.players})
    if game.phase != "lobby" and game.record is None:
        db.execute("UPDATE appearances SET result = 'begun' WHERE game = ?", (game.id,))
        recount(db, game.id)


def settle(db: sqlite3.Connection, game: Game) -> None:
    """Write down how each of them did, as the game is put away. Guests at its ending had no part in it."""
    played = performances(story(game))
    _drop(db, game.id, in_game(db, game.id).keys() - {one.seat for one in played})
    db.executemany(
        "UPDATE appearances SET result = ?, score = ?, found = ?, fooled = ? WHERE game = ? AND seat = ?",
        [(one.result, one.score, one.found, one.fooled, game.id, one.seat) for one in played],
    )
    recount(db, game.id)


def adopt(db: sqlite3.Connection, game: Game, *, in_play: bool) -> bool:
    """Go by the names, in a game that was stored with no people or has lost them. Returns whether it had to.

    Games must come oldest first.
    """
    seats = in_game(db, game.id)
    players = game.record.players if game.record and not in_play else game.players
    # Where Chloé and Chloe are at one table, the exact spelling is the regular.
    unknown = sorted((p for p in players if p.seat not in seats), key=lambda p: not _spelled(db, p.name))
    for player in unknown:
        known = called(db, player.name, seats.values())
        seats[player.seat] = person = known.person if known else _add(db, player)
        _appear(db, game.id, player.seat, person)
        db.execute("UPDATE people SET name = ? WHERE id = ?", (player.name, person))
        _update(db, person, None, player)
    stored = "SELECT 1 FROM people WHERE id = ?"
    nameless = [p for p in players if seats[p.seat] and not db.execute(stored, (seats[p.seat],)).fetchone()]
    for player in nameless:
        _add(db, player, seats[player.seat])
    if not in_play:
        settle(db, game)
    elif game.phase != "lobby":
        begun = [(game.id, player.seat) for player in (game.record or game).players]
        db.executemany("UPDATE appearances SET result = 'begun' WHERE game = ? AND seat = ?", begun)
        recount(db, game.id)
    return bool(unknown or nameless)


def recount(db: sqlite3.Connection, game: int) -> None:
    """After a game has come to count, or has ceased to."""
    _recount(db, in_game(db, game).values())


def erase_game(db: sqlite3.Connection, game: int) -> None:
    _drop(db, game, in_game(db, game))


def merge(db: sqlite3.Connection, person: int, into: int) -> None:
    gone, kept = _required(db, person), _required(db, into)
    games = _games(db, person)
    if games & _games(db, into):
        raise Refusal("played_together", name=gone.name, other=kept.name)
    _move(db, person, into, games)


def split(db: sqlite3.Connection, person: int, games: Collection[int]) -> None:
    """These games were played by someone else of the same name."""
    known = _required(db, person)
    if not games or not set(games) < _games(db, person):
        raise Refusal("choose_some_games")
    _move(db, person, _add(db, Player("", known.name, known.colour)), games)


def forget(db: sqlite3.Connection, person: int) -> None:
    _required(db, person)
    _move(db, person, None, _games(db, person))


def _regulars(db: sqlite3.Connection, more: str, value: str | int) -> list[Person]:
    query = f"SELECT id, name, colour, say, aliases FROM people WHERE latest IS NOT NULL {more}"
    return [
        Person(id, name, colour, say, msgspec.json.decode(aliases, type=tuple[str, ...]))
        for id, name, colour, say, aliases in db.execute(query, (value,))
    ]


def _required(db: sqlite3.Connection, person: int) -> Person:
    known = regular(db, person)
    if known is None:
        raise Refusal("no_such_person")
    return known


def _loose_key(name: str) -> str:
    """A lone surrogate is refused later, with the name."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", name_key(name))).encode(errors="replace").decode()


def _spelled(db: sqlite3.Connection, name: str) -> bool:
    known = called(db, name, ())
    return known is not None and name_key(known.name) == name_key(name)


def _games(db: sqlite3.Connection, person: int) -> set[int]:
    return {game for (game,) in db.execute("SELECT game FROM appearances WHERE person = ?", (person,))}


def _has_other_games(db: sqlite3.Connection, person: int, game: int) -> bool:
    query = "SELECT 1 FROM appearances WHERE person = ? AND game != ?"
    return db.execute(query, (person, game)).fetchone() is not None


def _add(db: sqlite3.Connection, player: Player, id: int | None = None) -> int:
    row = (id, _loose_key(player.name), player.name, player.colour, player.say, as_text(player.aliases))
    return db.execute("INSERT INTO people VALUES (?, ?, ?, ?, ?, ?, NULL)", row).lastrowid or 0


def _appear(db: sqlite3.Connection, game: int, seat: Seat, person: int) -> None:
    db.execute("INSERT INTO appearances (game, seat, person) VALUES (?, ?, ?)", (game, seat, person))


def _update(db: sqlite3.Connection, person: int, was: Player | None, player: Player) -> None:
    """Only what was changed on purpose: a name that was typed in haste at the door is no new name."""
    changes: dict[str, str] = {"colour": player.colour}
    if player.say != (was.say if was else ""):
        changes["say"] = player.say
    if was and player.name != was.name:
        changes |= {"name": player.name, "key": _loose_key(player.name)}
    if was and player.aliases != was.aliases:
        changes["aliases"] = as_text(player.aliases)
    columns = ", ".join(f"{column} = ?" for column in changes)
    db.execute(f"UPDATE people SET {columns} WHERE id = ?", (*changes.values(), person))


def _move(db: sqlite3.Connection, person: int, to: int | None, games: Collection[int]) -> None:
    rows = [(to, person, game) for game in games]
    db.executemany("UPDATE appearances SET person = ? WHERE person = ? AND game = ?", rows)
    _recount(db, (person, to))


def _drop(db: sqlite3.Connection, game: int, seats: Collection[Seat]) -> None:
    people = in_game(db, game)
    db.executemany("DELETE FROM appearances WHERE game = ? AND seat = ?", [(game, seat) for seat in seats])
    _recount(db, [people[seat] for seat in seats])


def _recount(db: sqlite3.Connection, people: Collection[int | None]) -> None:
    """Whoever is in no game at all is erased."""
    rows = [{"id": person} for person in people]
    db.executemany(
        "DELETE FROM people WHERE id = :id AND NOT EXISTS (SELECT 1 FROM appearances WHERE person = :id)",
        rows,
    )
    db.executemany(
        "UPDATE people SET latest = (SELECT game FROM appearances WHERE person = :id AND result IS NOT NULL"
        f" AND game NOT IN {DELETED} ORDER BY game DESC LIMIT 1) WHERE id = :id",
        rows,
    )
