"""A finished game in a few moments: the winner, the turning point, the best clue, and praise for everyone."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct

from companion.game.past import Career, Past
from companion.game.remarks import COMEBACK
from companion.game.reveal import Reveal
from companion.game.state import Seat
from companion.game.story import AwardKind, Racer, Story, feats, foremost, readings

MomentKind = Literal[
    "winner", "all_the_way", "turn", "comeback", "last_gasp", "clue", "lone_clue",
    "first_win", "wins_running", "best_score", "best_bluffer", "best_detective",
    "top_bluffer", "top_detective", "top_storyteller", "top_crowd_pleaser",
    "mind_reader", "lone_find", "big_round", "bluffer", "detective", "storyteller", "crowd_pleaser",
    "all_best", "all_bluffer", "all_detective", "all_crowd_pleaser", "company",
    "pair_detective", "pair_bluffer", "pair_storyteller",
    "duo_won", "duo_lost", "duo_drawn", "duo_comeback", "duo_run", "duo_reader", "duo_record",
]  # fmt: skip

_PERSONAL: tuple[MomentKind, ...] = (
    "first_win",
    "wins_running",
    "best_score",
    "best_bluffer",
    "best_detective",
)
_TOP: dict[AwardKind, MomentKind] = {
    "bluffer": "top_bluffer",
    "detective": "top_detective",
    "storyteller": "top_storyteller",
    "crowd_pleaser": "top_crowd_pleaser",
}
_TOGETHER: dict[AwardKind, MomentKind] = {
    "detective": "all_detective",
    "bluffer": "all_bluffer",
    "crowd_pleaser": "all_crowd_pleaser",
}
#: Half a minute has room for a sentence each for so many. At a larger table, all but a few share one.
_ONE_BY_ONE, _SINGLED_OUT = 6, 4
_BIG_ROUND = 5

_Feats = dict[AwardKind, Counter[Seat]]


class Moment(Struct, frozen=True):
    kind: MomentKind
    seats: tuple[Seat, ...]
    #: The figure in its sentence. Of several seats, the least that any of them reached.
    count: int = 0
    #: The round that it speaks of, and the other player.
    round: int | None = None
    of: Seat | None = None
    #: The rabbit's figure, beside the pair's `count`.
    against: int = 0


def finale(story: Story, past: Past) -> tuple[Moment, ...]:
    """`past` is the games before this one. A game without a result has no finale."""
    if story.rabbit_race and story.ending and story.rounds:
        return tuple(_against_the_rabbit(story, past))
    if not story.winners:
        return ()
    winner = Moment("winner", story.winners, story.scores_after(-1)[story.winners[0]])
    return (winner, *filter(None, (_turning_point(story), best_clue(story))), *_praise(story, past))


def best_clue(story: Story) -> Moment | None:
    """The one that the fewest found, while someone did. In Party, the one that gathered the largest crowd."""

    def merit(round: Reveal) -> tuple[bool, int, int]:
        votes = Counter(vote for result in round.results for vote in result.votes)
        worded = round.clue is not None
        if round.outcome == "party":
            return (worded, max(votes.values(), default=0), 0)
        # Votes that went many ways show a clue that fitted many cards.
        return (worded, -len(round.finders), len(votes))

    best = max((r for r in story.rounds if r.outcome in ("some", "party", "pair")), key=merit, default=None)
    if best is None:
        return None
    if len(best.finders) == 1 and best.edition != "team":
        return Moment("lone_clue", (best.storyteller,), round=best.round, of=best.finders[0])
    return Moment("clue", (best.storyteller,), round=best.round)


def _against_the_rabbit(story: Story, past: Past) -> Iterator[Moment]:
    pair = story.pair
    ours, its = story.duel_after(-1)
    yield Moment(story.duel, pair, ours, against=its)
    gap = max(rabbit - two for two, rabbit in map(story.duel_after, range(len(story.rounds))))
    run = max(len(list(run)) * won for won, run in groupby(r.outcome == "pair" for r in story.rounds))
    if ours > its and gap > 1:
        yield Moment("duo_comeback", pair, gap)
    elif run > 1:
        yield Moment("duo_run", pair, run)
    if clue := best_clue(story):
        yield clue
    together = tuple(round for round in story.rounds if all(map(round.result, pair)))
    found = feats(together)["detective"]
    for seat, other in (pair, pair[::-1]):
        yield (
            Moment("duo_reader", (seat,), found[seat], of=other)
            if found[seat]
            else Moment("company", (seat,))
        )
    if record := past.pairs.get(frozenset(pair)):
        record = record.after(story.duel)
        yield Moment("duo_record", pair, record.wins, against=record.losses)


def _turning_point(story: Story) -> Moment | None:
    """The round from which the winners were ahead of everyone else."""
    winners, played = story.winners, len(story.rounds)
    losers = [player for player in story.players if player.seat not in winners]
    if played == 1 or not losers:
        return None
    turn = 1
    for round in range(1, played + 1):
        scores = story.scores_after(round)
        if min(scores[seat] for seat in winners) <= max(scores[loser.seat] for loser in losers):
            turn = round + 1
    if turn > played:
        return None
    gap = max(min(story.behind(seat, round) for seat in winners) for round in range(turn))
    if gap >= COMEBACK:
        return Moment("comeback", winners, gap, turn)
    if turn == 1:
        return Moment("all_the_way", winners, round=turn)
    return Moment("last_gasp" if turn == played else "turn", winners, round=turn)


def _praise(story: Story, past: Past) -> list[Moment]:
    """The last comes first, and has the first choice of what is said."""
    done = feats(story.rounds)
    played = {result.seat for round in story.rounds for result in round.results}
    players = sorted((p for p in story.players if p.seat in played), key=lambda player: player.score)
    if any(round.edition == "team" for round in story.rounds):
        uncounted: _Feats = {kind: Counter() for kind in done}
        firsts = (next(_personal(story, p, past.seats.get(p.seat), uncounted), None) for p in players)
        return [*_of_pairs(story, players), *_together(list(filter(None, firsts)), done)]
    praise: list[Moment] = []
    for player in players:
        career = past.seats.get(player.seat)
        offers = [*_personal(story, player, career, done), *_merits(story, player.seat, done)]
        used = Counter(moment.kind.removeprefix("top_") for moment in praise)
        plain = Moment("company", (player.seat,))
        praise.append(min(offers, key=lambda offer: (_rank(offer), used[offer.kind]), default=plain))
    kinds = Counter(moment.kind for moment in praise)
    # The same plain sentence of one player after another would be a list of figures.
    alone = [m for m in praise if m.kind != "company" and not (m.kind in _TOGETHER and kinds[m.kind] > 1)]
    if len(praise) > _ONE_BY_ONE:
        alone = [moment for moment in alone if moment in sorted(alone, key=_rank)[:_SINGLED_OUT]]
    return [*alone, *_together([moment for moment in praise if moment not in alone], done)]


def _of_pairs(story: Story, players: list[Racer]) -> Iterator[Moment]:
    """Partners are praised as one, since a report does not say which of them voted."""
    partners = {result.seat: result.partner for round in story.rounds for result in round.results}
    used: Counter[MomentKind] = Counter()
    left = [player.seat for player in players]
    for seat in tuple(left):
        partner = partners[seat]
        if seat not in left or partner not in left or partner is None:
            continue
        done = feats(tuple(r for r in story.rounds if (own := r.result(seat)) and own.partner == partner))
        counts: dict[MomentKind, int] = {
            "pair_detective": done["detective"][seat] + done["detective"][partner],
            "pair_bluffer": done["bluffer"][seat],
            "pair_storyteller": done["storyteller"][seat] + done["storyteller"][partner],
        }
        kind = max(counts, key=lambda kind: counts[kind] / (1 + used[kind]))
        if counts[kind]:
            used[kind] += 1
            left = [other for other in left if other not in (seat, partner)]
            yield Moment(kind, (seat, partner), counts[kind])
    if left:
        yield Moment("company", tuple(left))


def _rank(moment: Moment) -> int:
    """What is new for a person comes first, and then what nobody else did."""
    if moment.kind in _PERSONAL:
        return 0 if moment.kind in ("first_win", "wins_running") else 1
    return 2 if moment.kind in _TOP.values() else 3


def _personal(story: Story, player: Racer, career: Career | None, done: _Feats) -> Iterator[Moment]:
    if career is None or not career.games:
        return
    seats = (player.seat,)
    if player.seat in story.winners and not career.wins:
        yield Moment("first_win", seats)
    elif player.seat in story.winners and career.streak:
        yield Moment("wins_running", seats, career.streak + 1)
    bests: tuple[tuple[MomentKind, int, int], ...] = (
        ("best_score", player.score, career.best_score),
        ("best_bluffer", done["bluffer"][player.seat], career.best_fooled),
        ("best_detective", done["detective"][player.seat], career.best_found),
    )
    yield from (Moment(kind, seats, now) for kind, now, before in bests if now > max(before, 1))


def _merits(story: Story, seat: Seat, done: _Feats) -> Iterator[Moment]:
    """The more telling come first."""
    seats = (seat,)
    for kind, counts in done.items():
        if counts[seat] > 1 and foremost(counts) == seats:
            yield Moment(_TOP[kind], seats, counts[seat])
    told_already = best_clue(story)
    for round in story.rounds:
        if round.finders == seats and not (told_already and told_already.round == round.round):
            yield Moment("lone_find", seats, round=round.round, of=round.storyteller)
    for (reader, teller), times in readings(story.rounds).most_common():
        if reader == seat and times > 1:
            yield Moment("mind_reader", seats, times, of=teller)
    points, number = max((result.points, r.round) for r in story.rounds if (result := r.result(seat)))
    if points >= _BIG_ROUND:
        yield Moment("big_round", seats, points, number)
    for kind, counts in sorted(done.items(), key=lambda feat: -feat[1][seat]):
        if counts[seat]:
            yield Moment(kind, seats, counts[seat])


def _together(praise: list[Moment], done: _Feats) -> Iterator[Moment]:
    """Few sentences that leave nobody out."""
    own = {moment.seats[0]: moment for moment in praise}
    bests = tuple(seat for seat, moment in own.items() if _rank(moment) == 1)
    yield from (moment for moment in praise if _rank(moment) == 0)
    if len(bests) == 1:
        yield own[bests[0]]
    elif bests:
        yield Moment("all_best", bests)
    left = tuple(seat for seat, moment in own.items() if moment.kind not in _PERSONAL)
    for feat, kind in _TOGETHER.items():
        seats = tuple(seat for seat in left if done[feat][seat])
        if seats:
            yield Moment(kind if len(seats) > 1 else feat, seats, min(done[feat][seat] for seat in seats))
        left = tuple(seat for seat in left if seat not in seats)
    if left:
        yield Moment("company", left)
