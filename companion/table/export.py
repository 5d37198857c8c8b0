"""Past games as JSON, or as CSV with a row for each player in each round."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from companion.game.state import DECK, RABBIT
from companion.table.archive import PastGame

#: Tells a spreadsheet that the names in a CSV file are in UTF-8.
BYTE_ORDER_MARK = "\ufeff"
_COLUMNS = (
    "game", "date", "edition", "round", "storyteller", "clue", "player", "cards", "votes", "voted_for",
    "found", "points", "score",
)  # fmt: skip
# Some spreadsheets split cells at a semicolon, whatever the quotes say.
_FORMULA = re.compile(r"(^|;)(?=[\s\u200b-\u200f\u2060\ufeff\"]*([^\s\u200b-\u200f\u2060\ufeff\"]))")


def json_pieces(past: Iterable[PastGame], unreadable: Sequence[int] = ()) -> Iterator[str]:
    """A game at a time. `unreadable` is read last, so it may be filled while `past` is gone through."""
    yield '{"format": 1, "games": ['
    for index, game in enumerate(past):
        if index:
            yield ", "
        yield json.dumps(game.as_json(), ensure_ascii=False)
    yield "]"
    if unreadable:
        yield f', "unreadable": {list(unreadable)}'
    yield "}\n"


def csv_pieces(past: Iterable[PastGame]) -> Iterator[str]:
    yield _csv_lines([_COLUMNS])
    for game in past:
        yield _csv_lines(_rows(game))


def _csv_lines(rows: Iterable[tuple[str | int, ...]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def _rows(game: PastGame) -> Iterator[tuple[str | int, ...]]:
    story = game.story
    players = {player.seat: player for player in story.players}
    for index, round in enumerate(story.rounds, 1):
        teller = players[round.storyteller].name
        told = (story.game, game.date, round.edition, round.round, teller, round.clue or "")
        for result in round.results:
            cards = votes = ""
            if round.numbered:
                cards = " ".join(map(str, result.cards))
                votes = " ".join(map(str, result.votes))
            yield (
                *told,
                players[result.seat].name,
                cards,
                votes,
                " / ".join(DECK if seat == DECK else players[seat].name for seat in result.voted_for if seat),
                int(result.seat in round.finders),
                result.points,
                players[result.seat].race[index],
            )
        if story.rabbit_race:
            yield (*told, RABBIT, "", "", "", 0, int(round.outcome == "rabbit"), story.rabbit_race[index])


def _inert(cell: str | int) -> str | int:
    """Put an apostrophe before anything that a spreadsheet would run."""
    if isinstance(cell, int):
        return cell

    def guard(match: re.Match[str]) -> str:
        if unicodedata.normalize("NFKC", match[2]) in ("=", "+", "-", "@"):
            return match[1] + "'"
        return match[1]

    return _FORMULA.sub(guard, cell)
