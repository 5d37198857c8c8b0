"""Past games in brief, and each regular's record."""

import threading
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import Any

import msgspec
from msgspec import Struct

from companion.game.state import Seat
from companion.table.archive import Archive, PastGame
from companion.table.people import Person
from companion.table.performances import Performance, performances


class Summary(Struct, frozen=True):
    game: int
    date: str
    edition: str
    rounds: int
    finished: bool
    in_play: bool
    minutes: int
    first_storyteller: Seat
    players: tuple[Performance, ...]
    rabbit_score: int | None


class _Pair(Struct):
    """Two regulars' finished games against the rabbit."""

    players: list[dict[str, Any]]
    games: int = 0
    wins: int = 0
    lost: int = 0

    def add(self, result: str) -> None:
        self.games += 1
        self.wins += result == "duo_won"
        self.lost += result == "duo_lost"


class _Rivalry(Struct):
    """With one other regular. `games`, `ahead` and `behind` count finished games."""

    person: int
    name: str
    games: int = 0
    ahead: int = 0
    behind: int = 0
    #: Their votes on my decoys, and mine on theirs.
    fooled: int = 0
    fooled_by: int = 0

    def add(self, mine: Performance, theirs: Performance) -> None:
        if mine.result != "unfinished":
            self.games += 1
            self.ahead += mine.score > theirs.score
            self.behind += mine.score < theirs.score
        self.fooled += mine.lured.get(theirs.seat, 0)
        self.fooled_by += theirs.lured.get(mine.seat, 0)


class _Record(Struct):
    person: int
    name: str
    colour: str
    #: The date of their latest game.
    latest: str
    games: int = 0
    wins: int = 0
    lost: int = 0
    abandoned: int = 0
    minutes: int = 0
    points: int = 0
    best: int = 0
    found: int = 0
    guesses: int = 0
    fooled: int = 0
    head_to_head: list[_Rivalry] = []

    def add(self, game: Summary, mine: Performance) -> None:
        self.games += 1
        self.wins += mine.result == "won"
        self.lost += mine.result == "lost"
        self.abandoned += mine.result == "unfinished" and not game.in_play
        self.minutes += game.minutes
        self.points += mine.score
        self.best = max(self.best, mine.score)
        self.found += mine.found
        self.guesses += mine.guesses
        self.fooled += mine.fooled


class History:
    """Each past game is read only once. Threads take turns."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._lock = threading.Lock()
        self._stamps: Mapping[int, object] = {}
        self._summaries: dict[int, Summary] = {}
        self._people: Mapping[int, Mapping[Seat, Person]] = {}
        self._tables: dict[str, Any] = {"games": [], "records": [], "pairs": []}

    def read(self) -> dict[str, Any]:
        """`games`, newest first; `records`; `pairs`; and the number of each `unreadable` game."""
        with self._lock:
            stamps = self._archive.stamps()
            summaries = {
                id: known
                for id, known in self._summaries.items()
                if not known.in_play and stamps.get(id) == self._stamps[id]
            }
            unreadable: list[int] = []
            for past in self._archive.these([id for id in stamps if id not in summaries], unreadable.append):
                summaries[past.story.game] = summary(past)
            people = self._archive.people()
            if (summaries, people) != (self._summaries, self._people):
                self._tables = _tabulated((summaries[id] for id in stamps if id in summaries), people)
            self._stamps, self._summaries, self._people = stamps, summaries, people
            return self._tables | {"unreadable": unreadable}


def summary(past: PastGame) -> Summary:
    story = past.story
    return Summary(
        game=story.game,
        date=past.date,
        edition=story.edition,
        rounds=len(story.rounds),
        finished=story.ending is not None,
        in_play=past.in_play,
        minutes=round(past.seconds / 60),
        first_storyteller=story.rounds[0].storyteller,
        players=performances(story),
        rabbit_score=story.rabbit_score,
    )


def in_brief(game: Summary, people: Mapping[Seat, int]) -> dict[str, Any]:
    return {
        "game": game.game,
        "date": game.date,
        "edition": game.edition,
        "rounds": game.rounds,
        "finished": game.finished,
        "in_play": game.in_play and not game.finished,
        "minutes": game.minutes,
        "winners": [player.name for player in game.players if player.won],
        "rabbit_score": game.rabbit_score,
        "players": [
            {
                "name": player.name,
                "colour": player.colour,
                "score": player.score,
                "person": people.get(player.seat),
                "won": player.won,
                "began": player.seat == game.first_storyteller,
            }
            for player in game.players
        ],
    }


def _tabulated(summaries: Iterable[Summary], people: Mapping[int, Mapping[Seat, Person]]) -> dict[str, Any]:
    games = []
    records: dict[int, _Record] = {}
    rivalries: dict[tuple[int, int], _Rivalry] = {}
    pairs: dict[frozenset[int], _Pair] = {}
    for game in summaries:
        who = people.get(game.game, {})
        games.append(in_brief(game, {seat: known.person for seat, known in who.items()}))
        regulars = [(who[player.seat], player) for player in game.players if player.seat in who]
        for me, _ in regulars:
            if me.person not in records:
                records[me.person] = _Record(me.person, me.name, me.colour, game.date)
        if game.rabbit_score is not None:
            _add_to_pair(pairs, [(me, mine) for me, mine in regulars if mine.result != "unfinished"])
            continue
        for me, mine in regulars:
            records[me.person].add(game, mine)
        for (me, mine), (other, theirs) in permutations(regulars, 2):
            pair = (me.person, other.person)
            if pair not in rivalries:
                rivalries[pair] = _Rivalry(other.person, other.name)
                records[me.person].head_to_head.append(rivalries[pair])
            rivalries[pair].add(mine, theirs)
    for record in records.values():
        record.head_to_head.sort(key=lambda rivalry: -rivalry.games)
    ranked = sorted(records.values(), key=lambda record: (-record.wins, -record.games, -record.points))
    return {
        "games": games,
        "records": msgspec.to_builtins(ranked),
        "pairs": msgspec.to_builtins([*pairs.values()]),
    }


def _add_to_pair(pairs: dict[frozenset[int], _Pair], two: list[tuple[Person, Performance]]) -> None:
    if len(two) == 2:
        players = [{"person": me.person, "name": me.name, "colour": me.colour} for me, _ in two]
        pairs.setdefault(frozenset(me.person for me, _ in two), _Pair(players)).add(two[0][1].result)
