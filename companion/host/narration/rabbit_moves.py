"""The ways to tell where the rabbits go after a round."""

from collections.abc import Callable, Iterator
from itertools import groupby

from companion.game.reveal import Result, Reveal
from companion.game.state import Seat
from companion.host.narration import duo
from companion.host.turn import Turn
from companion.languages.words import Phrase, Series, Value

#: A number of points, and who has it.
_Group = tuple[int, list[Seat]]


def tellings(turn: Turn, last: Reveal) -> list[tuple[Phrase, ...]]:
    """The clearest comes first, and the shortest last."""
    if last.against_rabbit:
        return duo.moves(turn, last)
    movers = [result for result in last.results if result.points]
    if not movers:
        return [(turn.phrase("reveal.still"),)]
    players = {p.seat: p for p in turn.view.players + turn.view.gone}
    places = _groups(movers, lambda result: players[result.seat].score)
    gains = _groups(list(last.results), lambda result: result.points)
    return [
        (turn.phrase("reveal.moves", moves=Series(tuple(clauses))),)
        for clauses in (
            _hops(turn, "to", places, turn.name),
            _hops(turn, "by", [group for group in gains if group[0]], turn.name),
            _with_the_rest(turn, gains, turn.name),
            _with_the_rest(turn, gains, lambda seat: colour(turn, seat)),
        )
    ]


def colour(turn: Turn, seat: Seat) -> Value:
    player = turn.view.player(seat)
    assert player is not None
    return turn.phrase(f"colour.{player.colour}")


def _groups(results: list[Result], key: Callable[[Result], int]) -> list[_Group]:
    ranked = sorted(results, key=key, reverse=True)
    return [(number, [result.seat for result in group]) for number, group in groupby(ranked, key)]


def _hops(turn: Turn, kind: str, groups: list[_Group], called: Callable[[Seat], Value]) -> Iterator[Phrase]:
    for index, (number, seats) in enumerate(groups):
        if number == 0:
            key = "stays"
        elif index == 0:
            key = f"first_{kind}"
        else:
            key = kind
        yield turn.phrase(f"reveal.{key}", names=tuple(map(called, seats)), number=number)


def _with_the_rest(turn: Turn, gains: list[_Group], called: Callable[[Seat], Value]) -> Iterator[Phrase]:
    """The largest group goes unnamed."""
    rest = max(gains, key=lambda group: len(group[1]))
    yield from _hops(turn, "by", [group for group in gains if group is not rest], called)
    points, _ = rest
    if points and len(gains) > 1:
        yield turn.phrase("reveal.rest_by", number=points)
    elif points:
        yield turn.phrase("reveal.all_by", number=points)
