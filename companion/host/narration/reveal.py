"""A scored round told as a small story, in the richest way that fits in twelve seconds."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from companion.game.reveal import Reveal
from companion.game.state import Seat
from companion.game.views import View
from companion.host.dialogue import Beat, Line
from companion.host.narration import pace, rabbit_moves
from companion.host.turn import Turn
from companion.host.votes import roster
from companion.languages.words import Phrase

LONGEST_SECONDS = 12.0
#: For the drum roll, and the gaps between the lines.
_OVERHEAD_SECONDS = 1.8
_EASY_SPEED = 1.15
_FASTEST = 1.35
#: A name that takes longer to say is left out of "It was Ana's card".
_LONG_NAME_SECONDS = 1.5

_Words = tuple[Phrase, ...]


def tell(turn: Turn) -> None:
    last = turn.view.last_round
    assert last is not None
    turn.add(Line((turn.phrase("reveal.drum"),), "reveal", chime="drum_roll", silent=True, beat="drum"))
    if not last.numbered:
        _read_back(turn, last)
        return
    card = _card(turn, last)
    votes, moves, speed = _richest_that_fits(turn, last, card)
    beats: dict[Beat, _Words] = {"card": card, "votes": votes, "moves": moves}
    for beat, words in beats.items():
        if words:
            turn.add(Line(words, "reveal", beat=beat, speed=min(_FASTEST, max(1.0, round(speed, 2)))))


def _richest_that_fits(turn: Turn, last: Reveal, card: _Words) -> tuple[_Words, _Words, float]:
    """The votes, the moves, and the speed that they need."""
    of_votes = _votes(turn, last)
    # The moves matter most, so the story is shortened first.
    tellings = [
        (votes, moves, _speed_needed(turn, (*card, *votes, *moves)))
        for moves in rabbit_moves.tellings(turn, last)
        for votes in of_votes
    ]
    if not turn.scene.voiced:
        # Captions have no clock to beat.
        return tellings[0]
    for limit in (_EASY_SPEED, _FASTEST):
        for votes, moves, speed in tellings:
            if speed <= limit:
                return votes, moves, speed
    return of_votes[-1], (turn.phrase("reveal.on_screen"),), 1.0


def _speed_needed(turn: Turn, words: _Words) -> float:
    return pace.seconds(words, turn.language) / (LONGEST_SECONDS - _OVERHEAD_SECONDS)


def tell_change(turn: Turn, before: View) -> None:
    """After a fix: what was changed, and which rabbits move because of it, forwards or back."""
    last, old = turn.view.last_round, before.last_round
    assert last is not None and old is not None
    earlier = {player.seat: player.score for player in before.players + before.gone}
    moved = [p for p in turn.view.players if p.score != earlier.get(p.seat, p.score)]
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
        yield from votes_in_words(turn, votes, voters)
        return
    for result in last.results:
        was = old.result(result.seat)
        for part in ("votes", "cards"):
            slots = getattr(result, part)
            if was and slots and slots != getattr(was, part):
                yield turn.phrase(f"mend.{part}", name=turn.name(result.seat), slots=slots)
    if last.trap and last.trap != old.trap:
        yield turn.phrase("mend.trap", slots=last.trap)


def every_vote(turn: Turn, last: Reveal) -> _Words:
    if last.outcome == "party":
        return (*_card(turn, last), *_votes(turn, last)[0])
    voters = roster.of_scored(turn.view, last)
    votes = roster.votes_in(last, voters)
    if last.outcome == "some":
        return tuple(votes_in_words(turn, votes, voters))
    on_decoys = {seat: tuple(o for o in owners if o != last.storyteller) for seat, owners in votes.items()}
    return (turn.phrase(f"reveal.{last.outcome}"), *votes_in_words(turn, on_decoys, voters))


def votes_in_words(turn: Turn, votes: roster.Votes, voters: roster.Roster) -> list[Phrase]:
    """Who found it, and then who chose each of the other cards."""
    chosen_by: dict[tuple[Seat, ...], list[Seat]] = {(voters.teller,): []}
    for voter, owners in votes.items():
        for owner in owners:
            whose = (owner,) if voters.voter(owner) is None else voters.side(owner)
            chosen_by.setdefault(whose, []).extend(voters.side(voter))
    words = []
    finders = chosen_by.pop((voters.teller,))
    if finders:
        words.append(turn.phrase("reveal.found_it", names=turn.names(finders)))
    for whose, seats in chosen_by.items():
        words.append(turn.phrase("reveal.picked", names=turn.names(seats), name=turn.names(whose)))
    return words


def _read_back(turn: Turn, last: Reveal) -> None:
    """A reported round has no other read-back, so every vote is said, however long that takes."""
    told = every_vote(turn, last)
    hops = rabbit_moves.tellings(turn, last)[0]
    needed = _speed_needed(turn, (*told, *hops))
    speed = min(_EASY_SPEED, max(1.0, round(needed, 2)))
    turn.add(Line(told, "reveal", beat="votes", speed=speed))
    turn.add(Line(hops, "reveal", beat="moves", speed=speed))


def _card(turn: Turn, last: Reveal) -> _Words:
    if last.outcome == "party":
        (slot, count), *others = Counter(v for result in last.results for v in result.votes).most_common()
        if any(rival == count for _, rival in others):
            return (turn.phrase("reveal.no_favourite", slot=slot),)
        return (turn.phrase("reveal.favourite", slot=slot),)
    told = last.result(last.storyteller)
    if told is None or not told.cards:
        return (turn.phrase("reveal.drum"),)
    named = pace.seconds((turn.name(last.storyteller),), turn.language) < _LONG_NAME_SECONDS
    key = "reveal.card" if named else "reveal.card_plain"
    return (turn.phrase(key, name=turn.name(last.storyteller), slot=told.cards[0]),)


def _votes(turn: Turn, last: Reveal) -> list[_Words]:
    """Ways to tell of the votes, the fullest first."""
    if last.outcome == "party":
        return _trap(turn, last)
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
    usually = 2 if turn.length == "full" else 1
    most = {"brief": 0, "normal": usually, "chatty": 3}[turn.view.settings.talk]
    fooled = [
        turn.phrase("reveal.fooled", name=turn.name(seat), names=turn.names(dict.fromkeys(seats)))
        for seat, seats in sorted(decoys, key=lambda decoy: -len(decoy[1]))[:most]
    ]
    return [*((found, *fooled[:count]) for count in range(len(fooled), -1, -1)), (shortest,)]


def _trap(turn: Turn, last: Reveal) -> list[_Words]:
    if not last.trap:
        return [()]
    trap = turn.phrase("reveal.trap", slot=last.trap)
    trapped = turn.names(result.seat for result in last.results if last.trap in result.votes)
    if not trapped:
        return [(trap,)]
    return [(trap, turn.phrase("reveal.trapped", names=trapped)), (trap,)]
