"""A whole game looked back on: the race, every clue, the awards. Built from scored rounds alone."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.game.editions import target_of
from companion.game.endings import as_recorded, winners
from companion.game.reveal import Reveal, reveal
from companion.game.settings import EditionName
from companion.game.standings import races
from companion.game.state import RABBIT, Colour, Ending, Game, Note, Seat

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
    #: In a game against the rabbit.
    rabbit_score: int | None = None
    rabbit_race: tuple[int, ...] = ()

    def scores_after(self, round: int) -> dict[Seat, int]:
        return {player.seat: player.race[round] for player in self.players}

    @property
    def pair(self) -> tuple[Seat, ...]:
        """Who played the rabbit last. The result is theirs."""
        return tuple(result.seat for round in self.rounds[-1:] for result in round.results)

    @property
    def duel(self) -> Literal["duo_won", "duo_lost", "duo_drawn"]:
        """How the pair did against the rabbit."""
        ours, its = self.duel_after(-1)
        if ours == its:
            return "duo_drawn"
        return "duo_won" if ours > its else "duo_lost"

    def duel_after(self, round: int) -> tuple[int, int]:
        """The pair's score and the rabbit's."""
        return self.scores_after(round)[self.pair[0]], self.rabbit_race[round]

    def behind(self, seat: Seat, round: int) -> int:
        """How far the seat was from the lead after that round."""
        scores = self.scores_after(round)
        return max(scores.values()) - scores[seat]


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
        awards=() if RABBIT in race else _awards(rounds),
        notes=game.notes,
        rabbit_score=race[RABBIT][-1] if RABBIT in race else None,
        rabbit_race=tuple(race.get(RABBIT, ())),
    )


def feats(rounds: tuple[Reveal, ...]) -> dict[AwardKind, Counter[Seat]]:
    """For each seat, what each award counts. In Team, the votes that a card lures are both partners'."""
    results = [result for round in rounds for result in round.results]
    return {
        "bluffer": Counter(
            r.seat for r in results for why in r.reasons if why.kind == "decoy" for _ in why.seats
        ),
        "detective": Counter(seat for round in rounds for seat in round.finders),
        "storyteller": Counter(round.storyteller for round in rounds if round.outcome == "some"),
        "crowd_pleaser": Counter(r.seat for r in results for why in r.reasons if why.kind == "agreed"),
    }


def readings(rounds: tuple[Reveal, ...]) -> Counter[tuple[Seat, Seat]]:
    """How often each seat found each storyteller's card."""
    return Counter((seat, round.storyteller) for round in rounds for seat in round.finders)


def foremost(counts: Mapping[Seat, int]) -> tuple[Seat, ...]:
    most = max(counts.values(), default=0)
    return tuple(seat for seat, count in counts.items() if count == most)


def _awards(rounds: tuple[Reveal, ...]) -> tuple[Award, ...]:
    rounds = tuple(map(_with_partners, rounds))
    awards = []
    for kind, count in feats(rounds).items():
        best = foremost(count)
        # An award that half the table shares says nothing.
        if 0 < len(best) <= _MOST_SHARING:
            awards.append(Award(kind, best, count[best[0]]))
    return (*awards, *_mind_readers(rounds))


def _with_partners(round: Reveal) -> Reveal:
    """A report does not say which of two partners voted, so the find is both's."""
    if round.numbered:
        return round
    found = (r.seat for r in round.results if r.seat in round.finders or r.partner in round.finders)
    return replace(round, finders=tuple(found))


def _mind_readers(rounds: tuple[Reveal, ...]) -> list[Award]:
    """An award for each storyteller who was read most often by someone."""
    read = readings(rounds)
    most = max(read.values(), default=0)
    readers: dict[Seat, tuple[Seat, ...]] = {}
    for (reader, teller), times in read.items():
        if times == most:
            readers[teller] = (*readers.get(teller, ()), reader)
    if most < 2 or len(readers) > _MOST_SHARING:
        return []
    return [Award("mind_reader", seats, most, teller) for teller, seats in readers.items()]
