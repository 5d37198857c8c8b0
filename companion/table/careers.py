"""What the narrator remembers of each person. It comes from one index, and no past game is read for it."""

import sqlite3
import sys
from collections import Counter
from datetime import date
from itertools import combinations

from companion.game.past import Career, LastGame, PairRecord, Past
from companion.game.state import Seat
from companion.table import people
from companion.table.game_rows import DELETED, in_play

#: The latest regulars are listened for by name. Each makes the search a little wider.
MOST_KNOWN = 24
#: A Pi's clock stands still between two evenings, so by itself it shows a gap shorter than this.
_SURE_GAP_SECONDS = 12 * 3600
_THEIRS = f"FROM appearances WHERE person = :person AND game < :before AND game NOT IN {DELETED}"


class Careers:
    """Each person's games are added up once, so make a new one when any past game changes."""

    def __init__(self) -> None:
        self._sums: dict[int, tuple[int, ...]] = {}

    def before(self, db: sqlite3.Connection, game: int, now: float, *, confirmed: bool = False) -> Past:
        """`confirmed` says that phones agree with `now`."""
        # A game that has been taken up again comes after all the others.
        before = sys.maxsize if game == in_play(db) else game

        def career(known: people.Person | None) -> Career | None:
            if known is None:
                return None
            if known.person not in self._sums:
                self._sums[known.person] = _sums(db, known.person, before)
            last, *sums = self._sums[known.person]
            if not last:
                return None
            return Career(
                known.name, LastGame(last, _days_ago(db, last, now, confirmed), _winners(db, last)), *sums
            )

        here = people.regulars_in(db, game)
        seats = {seat: career(people.regular(db, person)) for seat, person in here.items()}
        others = (career(one) for one in people.regulars(db, MOST_KNOWN) if one.person not in here.values())
        known = {seat: one for seat, one in seats.items() if one}
        return Past(known, tuple(one for one in others if one), _pairs(db, here, before))


def _pairs(db: sqlite3.Connection, here: dict[Seat, int], before: int) -> dict[frozenset[Seat], PairRecord]:
    query = f"SELECT game, result {_THEIRS} AND result IN ('duo_won', 'duo_lost')"
    games = {seat: set(db.execute(query, {"person": one, "before": before})) for seat, one in here.items()}
    pairs = {}
    for one, other in combinations(games, 2):
        if results := Counter(result for _, result in games[one] & games[other]):
            pairs[frozenset((one, other))] = PairRecord(results["duo_won"], results["duo_lost"])
    return pairs


def _sums(db: sqlite3.Connection, person: int, before: int) -> tuple[int, ...]:
    """Their last game, and then the figures of a `Career`."""
    whose = {"person": person, "before": before}

    def latest(results: str) -> int:
        query = f"SELECT game {_THEIRS} AND result IN ({results}) ORDER BY game DESC LIMIT 1"
        return int((db.execute(query, whose).fetchone() or (0,))[0])

    sums = db.execute(
        "SELECT count(*), sum(result = 'won'), sum(game > :lost), max(score), max(found), max(fooled)"
        f" {_THEIRS} AND result IN ('won', 'lost')",
        whose | {"lost": latest("'lost'")},
    ).fetchone()
    return latest("'won', 'lost', 'unfinished'"), *(figure or 0 for figure in sums)


def _winners(db: sqlite3.Connection, game: int) -> tuple[str, ...]:
    query = "SELECT name FROM appearances JOIN people ON id = person WHERE game = ? AND result = 'won'"
    return tuple(name for (name,) in db.execute(query, (game,)))


def _days_ago(db: sqlite3.Connection, game: int, now: float, confirmed: bool) -> int | None:
    (started,) = db.execute("SELECT started FROM games WHERE id = ?", (game,)).fetchone() or (0,)
    if not 0 < started <= now - (0 if confirmed else _SURE_GAP_SECONDS):
        return None
    return (date.fromtimestamp(now) - date.fromtimestamp(started)).days
