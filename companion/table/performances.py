"""How each player did in one game."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from companion.game.state import Colour, Seat
from companion.game.story import Racer, Story


class Performance(Struct, frozen=True, gc=False):
    seat: Seat
    name: str
    colour: Colour
    score: int
    result: Literal["won", "lost", "unfinished"]
    #: Storytellers' cards found, out of how many guesses.
    found: int
    guesses: int
    #: How often each seat voted for their decoy.
    lured: dict[Seat, int]

    @property
    def fooled(self) -> int:
        return sum(self.lured.values())


def performances(story: Story) -> tuple[Performance, ...]:
    return tuple(_performance(story, player) for player in story.players)


def _performance(story: Story, player: Racer) -> Performance:
    found = guesses = 0
    lured: Counter[Seat] = Counter()
    for round in story.rounds:
        result = round.result(player.seat)
        if result:
            found += player.seat in round.finders
            guesses += bool(result.votes) and round.outcome != "party"
            lured.update(seat for reason in result.reasons if reason.kind == "decoy" for seat in reason.seats)
    return Performance(
        player.seat,
        player.name,
        player.colour,
        player.score,
        "unfinished" if story.ending is None else "won" if player.seat in story.winners else "lost",
        found,
        guesses,
        dict(lured),
    )
