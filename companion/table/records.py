"""Past games in brief, and each regular's record."""

import threading
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from companion.game.story import Racer, Story
from companion.game.text import name_key
from companion.table.archive import Archive, PastGame


class _Part(Struct, frozen=True, gc=False):
    """One player's part in one game."""

    key: str
    name: str
    colour: str
    score: int
    won: bool
    found: int
    guesses: int
    fooled: int


class _Summary(Struct, frozen=True):
    game: int
    date: str
    edition: str
    rounds: int
    finished: bool
    parts: tuple[_Part, ...]


class _Record(Struct):
    name: str
    colour: str
    games: int = 0
    wins: int = 0
    points: int = 0
    best: int = 0
    #: Storytellers' cards found, out of how many guesses; and votes drawn by decoys.
    found: int = 0
    guesses: int = 0
    fooled: int = 0

    def add(self, part: _Part) -> None:
        self.games += 1
        self.wins += part.won
        self.points += part.score
        self.best = max(self.best, part.score)
        self.found += part.found
        self.guesses += part.guesses
        self.fooled += part.fooled


def history(past: Iterable[PastGame]) -> dict[str, Any]:
    """`past` comes newest first, so a regular is shown under their latest spelling and rabbit."""
    return _tabulated(map(_summary, past))


class CachedHistory:
    """The history, for which each past game is read only once. Threads take turns."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._lock = threading.Lock()
        self._stamps: dict[int, object] = {}
        self._summaries: dict[int, _Summary] = {}

    def read(self) -> dict[str, Any]:
        """As `history`, with the number of each game that cannot be read under `unreadable`."""
        with self._lock:
            stamps = self._archive.stamps()
            newest = next(iter(stamps), None)
            summaries = {
                id: summary
                for id, summary in self._summaries.items()
                if id != newest and stamps.get(id) == self._stamps.get(id)
            }
            unreadable: list[int] = []
            for past in self._archive.these([id for id in stamps if id not in summaries], unreadable.append):
                summaries[past.story.game] = _summary(past)
            # The game in play is written once more, with no new stamp, when it is put away.
            self._stamps = stamps | {newest or 0: None}
            self._summaries = summaries
            return _tabulated(summaries[id] for id in stamps if id in summaries) | {"unreadable": unreadable}


def _summary(past: PastGame) -> _Summary:
    story = past.story
    parts = tuple(_part(story, player) for player in story.players)
    return _Summary(story.game, past.date, story.edition, len(story.rounds), story.ending is not None, parts)


def _part(story: Story, player: Racer) -> _Part:
    found = guesses = fooled = 0
    for round in story.rounds:
        result = round.result(player.seat)
        if result:
            found += player.seat in round.finders
            guesses += bool(result.votes) and round.outcome != "party"
            fooled += sum(len(reason.seats) for reason in result.reasons if reason.kind == "decoy")
    won = player.seat in story.winners
    return _Part(name_key(player.name), player.name, player.colour, player.score, won, found, guesses, fooled)


def _tabulated(summaries: Iterable[_Summary]) -> dict[str, Any]:
    games = []
    records: dict[str, _Record] = {}
    for summary in summaries:
        games.append(_in_brief(summary))
        for part in summary.parts:
            records.setdefault(part.key, _Record(part.name, part.colour)).add(part)
    ranked = sorted(records.values(), key=lambda record: (-record.wins, -record.games, -record.points))
    return {"games": games, "records": [asdict(record) for record in ranked]}


def _in_brief(summary: _Summary) -> dict[str, Any]:
    return {
        "game": summary.game,
        "date": summary.date,
        "edition": summary.edition,
        "rounds": summary.rounds,
        "finished": summary.finished,
        "winners": [part.name for part in summary.parts if part.won],
        "players": [{"name": p.name, "colour": p.colour, "score": p.score} for p in summary.parts],
    }
