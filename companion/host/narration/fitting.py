"""The richest way to tell a round that fits in ten seconds, or in twelve from six players on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.game.reveal import Reveal
from companion.host.narration import pace, rabbit_moves
from companion.host.turn import Turn
from companion.languages.words import Phrase

Words = tuple[Phrase, ...]
#: What is said of the card, and of the votes.
Opening = tuple[Words, Words]

_SMALL_TABLE = 5
_SECONDS_AT_A_SMALL_TABLE, _SECONDS = 10.0, 12.0
#: For the drum roll, and the gaps between the lines.
_OVERHEAD_SECONDS = 1.4


@dataclass(frozen=True)
class Telling:
    card: Words
    votes: Words
    moves: Words
    #: How long the words take at the usual speed.
    seconds: float
    speed: float = 1.0
    has_room_for_remark: bool = False


def richest(
    turn: Turn, last: Reveal, openings: list[Opening], by_colour: Opening | None, remark: Phrase | None
) -> Telling:
    """`openings` come fullest first. `by_colour` is for spoken votes whose names would take too long."""
    small = len(last.results) <= _SMALL_TABLE
    room = (_SECONDS_AT_A_SMALL_TABLE if small else _SECONDS) - _OVERHEAD_SECONDS
    moves = rabbit_moves.tellings(turn, last)
    named = list(_tellings(turn, openings, moves[:-1] or moves))
    if not turn.scene.voiced:
        # Captions have no clock to beat.
        return replace(named[0], has_room_for_remark=True)

    def fitting(tellings: list[Telling], limit: float, extra: float = 0.0) -> Telling | None:
        needs = ((telling, (telling.seconds + extra) / room) for telling in tellings)
        return next((replace(t, speed=pace.speed(need, limit)) for t, need in needs if need <= limit), None)

    if remark and small and (telling := fitting(named, pace.BRISK, pace.seconds((remark,), turn.language))):
        return replace(telling, has_room_for_remark=True)
    shortest = min(named, key=lambda telling: telling.seconds)
    terse = list(_tellings(turn, openings, moves[-1:]))
    if by_colour and not small:
        # These votes have no other read-back, so they are said clearly, however long that takes.
        hurried = replace(shortest, speed=pace.EASY)
    elif by_colour:
        terse += _tellings(turn, [by_colour], moves[-1:])
        hurried = fitting(named + terse, pace.FASTEST) or replace(terse[-1], speed=pace.FASTEST)
    else:
        on_screen = replace(shortest, moves=(turn.phrase("reveal.on_screen"),))
        hurried = fitting(named + terse, pace.FASTEST) or on_screen
    return fitting(named, pace.EASY) or hurried


def _tellings(turn: Turn, openings: list[Opening], moves: list[Words]) -> Iterator[Telling]:
    """The moves matter most, so the story is shortened first."""
    lengths = [pace.seconds((*card, *votes), turn.language) for card, votes in openings]
    for hops in moves:
        hopping = pace.seconds(hops, turn.language)
        for (card, votes), length in zip(openings, lengths, strict=True):
            yield Telling(card, votes, hops, length + hopping)
