"""A scored round told as a small story, in the richest way that fits in twelve seconds."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from companion.game.reveal import Result, Reveal
from companion.game.state import Seat
from companion.game.views import View
from companion.host import fixes, pace, roster
from companion.host.dialogue import Beat, Line
from companion.host.turn import Turn
from companion.languages.words import Phrase, Series, Value

LONGEST_SECONDS = 12.0
#: For the drum roll, and the gaps between the lines.
_OVERHEAD_SECONDS = 1.8
_EASY_SPEED, _FASTEST = 1.15, 1.35

_Words = tuple[Phrase, ...]
#: A number of points, and who has it.
_Group = tuple[int, list[Seat]]


def tell(turn: Turn) -> None:
    last = turn.view.last_round
    assert last is not None
    turn.add(Line((turn.phrase("reveal.drum"),), "reveal", chime="drum_roll", silent=True, beat="drum"))
    if not last.numbered:
        _read_back(turn, last)
        return
    card, votes, hops = _card(turn, last), _votes(turn, last), moves(turn, last)

    def speed(*words: Phrase) -> float:
        return pace.seconds(words, turn.language) / (LONGEST_SECONDS - _OVERHEAD_SECONDS)

    # The moves matter most, so the story is shortened first. Captions have no clock to beat.
    tellings = [(told, moved, speed(*card, *told, *moved)) for moved in hops for told in votes]
    on_screen = (votes[-1], (turn.phrase("reveal.on_screen"),), 1.0)
    fitting = (t for limit in (_EASY_SPEED, _FASTEST) for t in tellings if t[2] <= limit)
    told, moved, needed = next(fitting, on_screen) if turn.scene.voiced else tellings[0]
    beats: dict[Beat, _Words] = {"card": card, "votes": told, "moves": moved}
    for beat, words in beats.items():
        if words:
            turn.add(Line(words, "reveal", beat=beat, speed=min(_FASTEST, max(1.0, round(needed, 2)))))


def tell_change(turn: Turn, before: View) -> None:
    """After a fix: what was changed, and which rabbits move because of it, forwards or back."""
    view, last, old = turn.view, turn.view.last_round, before.last_round
    assert last is not None and old is not None
    moved = [p for p in view.players if (was := before.player(p.seat)) and was.score != p.score]
    ranked = sorted(moved, key=lambda player: -player.score)
    places = tuple(
        turn.phrase("mend.adjusted", names=turn.names(player.seat for player in level), number=score)
        for score, level in groupby(ranked, key=lambda player: player.score)
    )
    turn.add(Line((turn.phrase("mend.changed"), *_changes(turn, old, last)), "reveal", beat="votes"))
    turn.add(Line(places or (turn.phrase("mend.same_scores"),), "reveal", beat="moves"))


def _changes(turn: Turn, old: Reveal, last: Reveal) -> Iterator[Phrase]:
    if not last.numbered:
        voters = roster.of_scored(turn.view, last)
        earlier = roster.votes_in(old, voters)
        votes = {seat: now for seat, now in roster.votes_in(last, voters).items() if now != earlier.get(seat)}
        yield from fixes.votes_in_words(turn, votes, voters)
        return
    for result in last.results:
        was = old.result(result.seat)
        for part in ("votes", "cards"):
            if was and getattr(was, part) != (slots := getattr(result, part)) and slots:
                yield turn.phrase(f"mend.{part}", name=turn.name(result.seat), slots=slots)
    if last.trap and last.trap != old.trap:
        yield turn.phrase("mend.trap", slots=last.trap)


def every_vote(turn: Turn, last: Reveal) -> _Words:
    if last.outcome == "party":
        return (*_card(turn, last), *_votes(turn, last)[0])
    voters = roster.of_scored(turn.view, last)
    votes = roster.votes_in(last, voters)
    if last.outcome == "some":
        return tuple(fixes.votes_in_words(turn, votes, voters))
    on_decoys = {seat: tuple(o for o in owners if o != last.storyteller) for seat, owners in votes.items()}
    return (turn.phrase(f"reveal.{last.outcome}"), *fixes.votes_in_words(turn, on_decoys, voters))


def _read_back(turn: Turn, last: Reveal) -> None:
    """A reported round has no other read-back, so every vote is said, however long that takes."""
    told, hops = every_vote(turn, last), moves(turn, last)[0]
    needed = pace.seconds((*told, *hops), turn.language) / (LONGEST_SECONDS - _OVERHEAD_SECONDS)
    speed = min(_EASY_SPEED, max(1.0, round(needed, 2)))
    turn.add(Line(told, "reveal", beat="votes", speed=speed))
    turn.add(Line(hops, "reveal", beat="moves", speed=speed))


def _card(turn: Turn, last: Reveal) -> _Words:
    if last.outcome == "party":
        (slot, count), *others = Counter(v for result in last.results for v in result.votes).most_common()
        tied = any(rival == count for _, rival in others)
        return (turn.phrase("reveal.no_favourite" if tied else "reveal.favourite", slot=slot),)
    told = last.result(last.storyteller)
    if told is None or not told.cards:
        return (turn.phrase("reveal.drum"),)
    named = pace.seconds((turn.name(last.storyteller),), turn.language) < 1.5
    key = "reveal.card" if named else "reveal.card_plain"
    return (turn.phrase(key, name=turn.name(last.storyteller), slot=told.cards[0]),)


def _votes(turn: Turn, last: Reveal) -> list[_Words]:
    """Ways to tell of the votes, the fullest first."""
    if last.outcome == "party":
        trap = (turn.phrase("reveal.trap", slot=last.trap),) if last.trap else ()
        trapped = turn.names(result.seat for result in last.results if last.trap in result.votes)
        return [(*trap, turn.phrase("reveal.trapped", names=trapped)), trap] if trapped else [trap]
    if last.outcome == "some":
        found = turn.phrase("reveal.found", names=turn.names(last.finders))
        shortest = turn.phrase("reveal.found_count", count=len(last.finders))
    else:
        found = shortest = turn.phrase(f"reveal.{last.outcome}")
    decoys = [
        (result.seat, reason.seats)
        for result in last.results
        for reason in result.reasons
        if reason.kind == "decoy" and result.cards and result.seat != last.storyteller
    ]
    most = {"brief": 0, "normal": 2 if turn.length == "full" else 1, "chatty": 3}[turn.view.settings.talk]
    fooled = [
        turn.phrase("reveal.fooled", name=turn.name(seat), names=turn.names(dict.fromkeys(seats)))
        for seat, seats in sorted(decoys, key=lambda decoy: -len(decoy[1]))[:most]
    ]
    return [*((found, *fooled[:count]) for count in range(len(fooled), -1, -1)), (shortest,)]


def moves(turn: Turn, last: Reveal) -> list[_Words]:
    """Ways to tell where the rabbits go, the clearest first."""
    movers = [result for result in last.results if result.points]
    if not movers:
        return [(turn.phrase("reveal.still"),)]
    players = {p.seat: p for p in turn.view.players + turn.view.gone}

    def colour(seat: Seat) -> Value:
        return turn.phrase(f"colour.{players[seat].colour}")

    places = _groups(movers, lambda result: players[result.seat].score)
    gains = _groups(list(last.results), lambda result: result.points)
    return [
        (turn.phrase("reveal.moves", moves=Series(tuple(clauses))),)
        for clauses in (
            _hops(turn, "to", places, turn.name),
            _hops(turn, "by", [group for group in gains if group[0]], turn.name),
            _with_the_rest(turn, gains, turn.name),
            _with_the_rest(turn, gains, colour),
        )
    ]


def _groups(results: list[Result], key: Callable[[Result], int]) -> list[_Group]:
    ranked = sorted(results, key=key, reverse=True)
    return [(number, [result.seat for result in group]) for number, group in groupby(ranked, key)]


def _hops(turn: Turn, kind: str, groups: list[_Group], called: Callable[[Seat], Value]) -> Iterator[Phrase]:
    for index, (number, seats) in enumerate(groups):
        key = "stays" if not number else kind if index else f"first_{kind}"
        yield turn.phrase(f"reveal.{key}", names=tuple(map(called, seats)), number=number)


def _with_the_rest(turn: Turn, gains: list[_Group], called: Callable[[Seat], Value]) -> Iterator[Phrase]:
    """The largest group goes unnamed."""
    rest = max(gains, key=lambda group: len(group[1]))
    yield from _hops(turn, "by", [group for group in gains if group is not rest], called)
    if rest[0]:
        yield turn.phrase("reveal.rest_by" if len(gains) > 1 else "reveal.all_by", number=rest[0])
