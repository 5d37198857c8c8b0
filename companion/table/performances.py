"""How each player did in one game."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from companion.game.state import Colour, Seat
from companion.game.story import Racer, Story

#: Games against the rabbit have results of their own, which keeps them out of the other records.
Result = Literal["won", "lost", "unfinished", "duo_won", "duo_lost", "duo_drawn"]


class Performance(Struct, frozen=True, gc=False):
    seat: Seat
    name: str
    colour: Colour
    score: int
    result: Result
    #: Storytellers' cards found, out of how many guesses.
    found: int
    guesses: int
    #: How often each seat voted for their decoy.
    lured: dict[Seat, int]

    @property
    def won(self) -> bool:
        return self.result in ("won", "duo_won")

    @property
    def fooled(self) -> int:
        return sum(self.lured.values())


def performances(story: Story) -> tuple[Performance, ...]:
    return tuple(_performance(story, player) for player in story.players)


def _result(story: Story, seat: Seat) -> Result:
    if story.ending is None or (story.rabbit_race and seat not in story.pair):
        return "unfinished"
    if not story.rabbit_race:
        return "won" if seat in story.winners else "lost"
    return story.duel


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
        _result(story, player.seat),
        found,
        guesses,
        dict(lured),
    )
