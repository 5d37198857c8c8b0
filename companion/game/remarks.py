"""What is worth saying about a round, given the rounds before it."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from companion.game.reveal import Result, Reveal
from companion.game.state import Seat
from companion.game.story import Story, foremost

RemarkKind = Literal[
    "match_point", "comeback", "fooled_again", "kindred", "stumped", "first_find", "streak", "lead", "level",
    "decider", "pair_close", "rabbit_close", "pair_run",
]  # fmt: skip
#: A gap that is worth closing, in points.
COMEBACK = 5
#: What a finder earns in one round.
_REACH = 3
#: So many times make a habit, and so many rounds a race.
_HABIT = 3


class Remark(Struct, frozen=True):
    """`count` is points for the remarks on the race, and times for the others."""

    kind: RemarkKind
    seats: tuple[Seat, ...]
    count: int = 0
    #: For `fooled_again`: whose cards did it.
    of: Seat | None = None

    @property
    def subject(self) -> tuple[object, ...]:
        return (self.kind, self.seats, self.of)


def remarks(story: Story, played: int) -> list[Remark]:
    """On the story as it stood after so many rounds."""
    if story.rabbit_race:
        return list(_against_the_rabbit(story, played))[:1]
    rounds = story.rounds[:played]
    found = [*_match_point(story, played), *_lead(story, played), *_stumped(rounds)]
    # A report does not say which of two partners voted, or gave the card.
    if all(round.numbered or round.edition != "team" for round in rounds):
        found += _fooled_again(rounds)
        # A card that everyone found says nothing of those who found it.
        if rounds[-1].outcome == "some":
            found += [*_kindred(rounds), *_finds(rounds)]
    return found


def _against_the_rabbit(story: Story, played: int) -> Iterator[Remark]:
    ours, its = (score + 1 == story.target for score in story.duel_after(played))
    outcomes = [round.outcome for round in story.rounds[:played]]
    if ours and its:
        yield Remark("decider", ())
    if ours and outcomes[-1] == "pair":
        yield Remark("pair_close", ())
    if its and outcomes[-1] == "rabbit":
        yield Remark("rabbit_close", ())
    if outcomes[-_HABIT:] == ["pair"] * _HABIT:
        yield Remark(
            "pair_run", (), len(list(takewhile(lambda outcome: outcome == "pair", reversed(outcomes))))
        )


def _match_point(story: Story, played: int) -> Iterator[Remark]:
    if story.target is None:
        return
    now, before = story.scores_after(played), story.scores_after(played - 1)
    playing = (result.seat for result in story.rounds[played - 1].results)
    near = {s: now[s] for s in playing if before[s] < story.target - _REACH <= now[s] < story.target}
    if near:
        yield Remark("match_point", foremost(near), story.target - max(near.values()))


def _lead(story: Story, played: int) -> Iterator[Remark]:
    leaders, earlier = foremost(story.scores_after(played)), foremost(story.scores_after(played - 1))
    first = story.rounds[played - 1].result(leaders[0])
    if played == 1 or first is None or leaders == earlier:
        return
    if set(leaders) <= {first.seat, first.partner}:
        gap = max(story.behind(first.seat, round) for round in range(played))
        if gap >= COMEBACK and first.seat not in earlier:
            yield Remark("comeback", leaders, gap)
        elif first.seat not in earlier:
            yield Remark("lead", leaders)
    elif len(leaders) == 2 and played > _HABIT:
        yield Remark("level", leaders)


def _fooled_again(rounds: tuple[Reveal, ...]) -> Iterator[Remark]:
    for voter in rounds[-1].results:
        for owner in _lured_by(rounds[-1], voter):
            times = sum(owner in _lured_by(round, round.result(voter.seat)) for round in rounds)
            if times >= _HABIT:
                yield Remark("fooled_again", (voter.seat,), times, owner)


def _lured_by(round: Reveal, voter: Result | None) -> list[Seat]:
    if voter is None:
        return []
    return [
        seat
        for seat in voter.voted_for
        if seat and seat not in (round.storyteller, voter.seat, voter.partner)
    ]


def _kindred(rounds: tuple[Reveal, ...]) -> Iterator[Remark]:
    """Two who have found each other's card every time that they looked for it."""
    teller = rounds[-1].storyteller
    for finder in rounds[-1].finders:
        one_way, other_way = (
            [reader in round.finders for round in _guessed(rounds, reader) if round.storyteller == read]
            for reader, read in ((finder, teller), (teller, finder))
        )
        if other_way and all(one_way + other_way) and len(one_way + other_way) >= _HABIT:
            yield Remark("kindred", tuple(sorted((finder, teller))), len(one_way + other_way))


def _stumped(rounds: tuple[Reveal, ...]) -> Iterator[Remark]:
    teller = rounds[-1].storyteller
    times = sum(round.outcome == "nobody" for round in rounds if round.storyteller == teller)
    if rounds[-1].outcome == "nobody" and times > 1:
        yield Remark("stumped", (teller,), times)


def _finds(rounds: tuple[Reveal, ...]) -> Iterator[Remark]:
    for seat in rounds[-1].finders:
        found = [seat in round.finders for round in _guessed(rounds, seat)]
        run = len(list(takewhile(bool, reversed(found))))
        if run >= _HABIT:
            yield Remark("streak", (seat,), run)
        elif len(found) > _HABIT and sum(found) == 1:
            yield Remark("first_find", (seat,))


def _guessed(rounds: tuple[Reveal, ...], seat: Seat) -> list[Reveal]:
    """The rounds in which the seat looked for the storyteller's card."""
    return [r for r in rounds if r.outcome != "party" and (result := r.result(seat)) and result.votes]
