"""A warning, as people sit down, that two names could be taken for each other."""

from rapidfuzz.distance import Levenshtein

from companion.game.state import Seat
from companion.host.narration import rabbit_moves
from companion.host.turn import Turn
from voices.hearing.grammar.phonetics import sound

#: In a shorter name, one sound is too much of it to be missed.
_SHORTEST = 3


def warn(turn: Turn, named: list[Seat]) -> None:
    """`named` have just got their names. Each is told of one likeness, and no pair twice."""
    if not turn.scene.hears:
        return
    seats = [player.seat for player in turn.view.players]
    earlier = [seat for seat in seats if seat not in named]
    for seat in (seat for seat in seats if seat in named):
        other = next((other for other in earlier if _alike(turn, seat, other)), None)
        if other:
            turn.say(
                "people.alike",
                first=turn.name(other),
                second=turn.name(seat),
                first_colour=rabbit_moves.colour(turn, other),
                second_colour=rabbit_moves.colour(turn, seat),
            )
        earlier.append(seat)


def _alike(turn: Turn, *seats: Seat) -> bool:
    first, second = (sound(turn.name(seat).said) for seat in seats)
    return Levenshtein.distance(first, second) <= (1 if min(len(first), len(second)) >= _SHORTEST else 0)
