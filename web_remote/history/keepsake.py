"""A game as one HTML file that needs nothing else."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from web_remote.drawing import rendering
from web_remote.history.story_pictures import StoryPictures
from web_remote.protocol import Json
from web_remote.words import Words

_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 300, 20, 220
_RABBIT = 26
_MOST_ROUND_MARKS = 12


@dataclass(frozen=True)
class _Line:
    seat: str
    colour: str
    points: str
    #: Where the rabbit sits: beside the end of its line, and beside any other that ended near it.
    x: int
    y: int


def render(
    story: Json,
    words: Words,
    language: str,
    *,
    whole_page: bool = True,
    pictures: StoryPictures | None = None,
    back: str | None = None,
) -> str:
    """Without `whole_page`, only its body, for a screen to show. A saved file has no link `back`."""
    players = story["players"]
    if story["rabbit_race"]:
        rabbit = {"seat": "rabbit", "name": words("duo.rabbit"), "colour": "the-rabbit", "left": False}
        players = [*players, rabbit | {"score": story["rabbit_score"], "race": story["rabbit_race"]}]
    top = max([1, *(score for player in players for score in player["race"])])
    lines = _lines(players, top)
    by_seat = {player["seat"]: player for player in players} | {"deck": {"name": words("duo.deck")}}

    def names(seats: Iterable[str]) -> str:
        # Someone who left the lobby can be in a note and nowhere else.
        return str(words.list(by_seat[seat]["name"] if seat in by_seat else "?" for seat in seats))

    return rendering.render(
        "keepsake.html" if whole_page else "story.html",
        words,
        language,
        story=story,
        racers=players,
        unfolded=whole_page,
        pictures=pictures or StoryPictures(story, None),
        back=back,
        by_seat=by_seat,
        moments=[(moment, _moment(moment, story, words, names)) for moment in story["finale"]],
        handed_on=_handed_on(players),
        names=names,
        worded=lambda note: _note(note, words, names),
        rounds=_round_marks(len(story["rounds"])),
        lines=lines,
        grid=_score_marks(top),
        width=max([_RIGHT, *(line.x for line in lines)]) + _RABBIT + 4,
    )


def _moment(moment: Json, story: Json, t: Words, names: Callable[[Iterable[str]], str]) -> str:
    kind, number = moment["kind"], moment["round"]
    clue = story["rounds"][number - 1]["clue"] if kind in ("clue", "lone_clue") else None
    key = f"finale.{kind}_quoted" if clue else f"finale.{kind}"
    other = names([moment["of"]])
    figures = {"count": moment["count"], "against": moment["against"], "round": number}
    return str(t(key, names=names(moment["seats"]), other=other, clue=clue, **figures))


def _handed_on(players: list[Json]) -> set[str]:
    """The leavers whose rabbit someone else has too. If all who had it left, the last keeps it."""
    keepers = {player["colour"]: player["seat"] for player in sorted(players, key=lambda p: not p["left"])}
    return {player["seat"] for player in players} - set(keepers.values())


def _note(note: Json, t: Words, names: Callable[[Iterable[str]], str]) -> str:
    """Whose it was, what changed, and from what to what, as far as the note knows."""
    kind = note["kind"]
    part = note["part"]
    before = t.list(note["before"])
    after = names(note["owners"]) or t.list(note["after"])
    if kind == "corrected" and note["seat"]:
        kind = f"corrected_{part or 'entry'}"
    elif kind == "renamed":
        before = part
    elif kind == "rules_changed" and part:
        after = t(f"box.{part}")
    sentences = [t(f"note.{kind}", name=names([note["seat"]]), number=note["number"])]
    if before:
        sentences.append(t("note.before", value=before))
    if after:
        sentences.append(t("note.after", value=after))
    return " ".join(sentences)


def _score_marks(top: int) -> list[tuple[int, int]]:
    """Scores for beside the chart, each with its height."""
    every = 1
    if top > 6:
        every = 5 * (top // 35 + 1)
    return [(score, _height(score, top)) for score in range(0, top + 1, every)]


def _round_marks(count: int) -> list[tuple[int, int]]:
    """Round numbers for under the chart, each with its place."""
    every = math.ceil(max(1, count) / _MOST_ROUND_MARKS)
    numbers = range(every, count + 1, every)
    return [(number, round(_LEFT + (_RIGHT - _LEFT) * number / count)) for number in numbers]


def _height(score: int, top: int) -> int:
    return round(_BOTTOM - (_BOTTOM - _TOP) * max(0, score) / top)


def _lines(players: list[Json], top: int) -> list[_Line]:
    lines: list[_Line] = []
    for player in sorted(players, key=lambda player: -player["score"]):
        race = player["race"]
        stride = (_RIGHT - _LEFT) / max(1, len(race) - 1)
        points = " ".join(f"{_LEFT + stride * i:.0f},{_height(score, top)}" for i, score in enumerate(race))
        x = _RIGHT + 2
        y = _height(race[-1], top) - 18
        while any(line.x == x and abs(line.y - y) < _RABBIT - 6 for line in lines):
            x += _RABBIT
        lines.append(_Line(player["seat"], player["colour"], points, x, y))
    return lines
