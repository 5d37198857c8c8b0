"""A whole game looked back on: the race, every clue, the awards. Built from scored rounds alone."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from companion.game.editions import target_of
from companion.game.endings import as_recorded, winners
from companion.game.reveal import Reveal, reveal
from companion.game.settings import EditionName
from companion.game.standings import races
from companion.game.state import Colour, Ending, Game, Note, Seat

AwardKind = Literal["bluffer", "detective", "storyteller", "mind_reader", "crowd_pleaser"]
_MOST_SHARING = 2


class Racer(Struct, frozen=True):
    seat: Seat
    name: str
    colour: Colour
    score: int
    #: The score at the start, then after each round.
    race: tuple[int, ...]
    left: bool


class Award(Struct, frozen=True):
    """`count` is votes lured, cards found, clues that worked, or rounds with the crowd.

    For `mind_reader`, `seats` found the card of `of` that many times.
    """

    kind: AwardKind
    seats: tuple[Seat, ...]
    count: int
    of: Seat | None = None


class Story(Struct, frozen=True):
    game: int
    edition: EditionName
    target: int | None
    ending: Ending | None
    players: tuple[Racer, ...]
    winners: tuple[Seat, ...]
    rounds: tuple[Reveal, ...]
    awards: tuple[Award, ...]
    notes: tuple[Note, ...]


def story(game: Game) -> Story:
    game = as_recorded(game)
    race = races(game)
    rounds = tuple(reveal(scored) for scored in game.history)
    return Story(
        game=game.id,
        edition=game.settings.rules,
        target=target_of(game.settings),
        ending=game.ending,
        players=tuple(
            Racer(p.seat, p.name, p.colour, race[p.seat][-1], tuple(race[p.seat]), p.presence == "left")
            for p in game.players
        ),
        winners=winners(game),
        rounds=rounds,
        awards=_awards(rounds),
        notes=game.notes,
    )


def _awards(rounds: tuple[Reveal, ...]) -> tuple[Award, ...]:
    results = [result for round in rounds for result in round.results]
    counts: dict[AwardKind, Counter[Seat]] = {
        "bluffer": Counter(
            r.seat for r in results for why in r.reasons if why.kind == "decoy" for _ in why.seats
        ),
        "detective": Counter(seat for round in rounds for seat in round.finders),
        "storyteller": Counter(round.storyteller for round in rounds if round.outcome == "some"),
        "crowd_pleaser": Counter(r.seat for r in results for why in r.reasons if why.kind == "agreed"),
    }
    awards = []
    for kind, count in counts.items():
        best = tuple(seat for seat in count if count[seat] == max(count.values()))
        # An award that half the table shares says nothing.
        if 0 < len(best) <= _MOST_SHARING:
            awards.append(Award(kind, best, count[best[0]]))
    return (*awards, *_mind_readers(rounds))


def _mind_readers(rounds: tuple[Reveal, ...]) -> list[Award]:
    """An award for each storyteller who was read most often by someone."""
    readings = Counter((seat, round.storyteller) for round in rounds for seat in round.finders)
    most = max(readings.values(), default=0)
    readers: dict[Seat, tuple[Seat, ...]] = {}
    for (reader, teller), times in readings.items():
        if times == most:
            readers[teller] = (*readers.get(teller, ()), reader)
    if most < 2 or len(readers) > _MOST_SHARING:
        return []
    return [Award("mind_reader", seats, most, teller) for teller, seats in readers.items()]
