"""A scored round told as a small story. Every vote that was spoken is said back."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from companion.game.reveal import Reveal
from companion.game.state import Seat
from companion.game.views import View
from companion.host.narration import duo, fitting, pace, quotes, rabbit_moves, remarks
from companion.host.narration.fitting import Opening, Words
from companion.host.reading import roster
from companion.host.state.dialogue import Beat, Line
from companion.host.turn import Turn
from companion.languages.words import Phrase, Value

#: A name that takes longer to say is left out of "It was Ana's card".
_LONG_NAME_SECONDS = 1.5

_Called = Callable[[Seat], Value]


def tell(turn: Turn) -> None:
    last = turn.view.last_round
    assert last is not None
    turn.add(Line((turn.phrase("reveal.drum"),), "reveal", chime="drum_roll", silent=True, beat="drum"))
    by_colour = None
    if _spoke(turn, last):
        by_colour = _openings(turn, last, lambda seat: rabbit_moves.colour(turn, seat))[-1]
    remark = remarks.make(turn)
    telling = fitting.richest(turn, last, _openings(turn, last, turn.name), by_colour, remark)
    beats: dict[Beat, Words] = {"card": telling.card, "votes": telling.votes, "moves": telling.moves}
    for beat, words in beats.items():
        if words:
            turn.add(Line(words, "reveal", beat=beat, speed=telling.speed))
    if remark and telling.has_room_for_remark:
        turn.add(Line((remark,), "phase", speed=telling.speed))
    elif remark:
        # It waits until the next storyteller has been called, and is thinking.
        turn.add(Line((remark,), "phase", deferred=True))


def tell_change(turn: Turn, before: View) -> None:
    """After a fix: what was changed, and which rabbits move because of it, forwards or back."""
    last, old = turn.view.last_round, before.last_round
    assert last is not None and old is not None
    turn.add(Line((turn.phrase("mend.changed"), *_changes(turn, old, last)), "reveal", beat="votes"))
    turn.add(Line(_moved(turn, before) or (turn.phrase("mend.same_scores"),), "reveal", beat="moves"))


def _moved(turn: Turn, before: View) -> Words:
    if turn.view.rabbit_score != before.rabbit_score:
        return (duo.standing(turn),)
    earlier = {player.seat: player.score for player in before.players + before.gone}
    moved = [p for p in turn.view.players if p.score != earlier.get(p.seat, p.score)]
    ranked = sorted(moved, key=lambda player: -player.score)
    return tuple(
        turn.phrase("mend.adjusted", names=turn.names(player.seat for player in level), number=score)
        for score, level in groupby(ranked, key=lambda player: player.score)
    )


def _changes(turn: Turn, old: Reveal, last: Reveal) -> Iterator[Phrase]:
    if last.storyteller != old.storyteller:
        yield turn.phrase("round.told_by", name=turn.name(last.storyteller))
    if not last.numbered and last.against_rabbit:
        yield from every_vote(turn, last)
        return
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


def every_vote(turn: Turn, last: Reveal) -> Words:
    if last.against_rabbit:
        return duo.openings(turn, last)[0][1]
    everyone = [result.seat for result in last.results]
    if last.outcome == "party":
        return _party(turn, last, everyone, turn.name)[0]
    if last.outcome == "some":
        found = turn.phrase("reveal.found_it", names=turn.names(_finders(turn, last)))
    else:
        found = turn.phrase(f"reveal.{last.outcome}")
    return (found, *_picks(turn, last, everyone, turn.name))


def votes_in_words(turn: Turn, votes: roster.Votes, voters: roster.Roster) -> list[Phrase]:
    """Who found it, and then who chose each of the other cards."""
    if turn.view.rules.mutual:
        return list(duo.votes(turn, votes))
    finders = [
        seat for voter, owners in votes.items() if voters.teller in owners for seat in voters.side(voter)
    ]
    found = [turn.phrase("reveal.found_it", names=turn.names(finders))] if finders else []
    return found + _on_decoys(turn, votes, voters, turn.name)


def _spoke(turn: Turn, last: Reveal) -> list[Seat]:
    """Those whose votes were told to the companion, and may have been misheard."""
    return [result.seat for result in last.results if result.votes and (result.public or not last.numbered)]


def _openings(turn: Turn, last: Reveal, called: _Called) -> list[Opening]:
    """The fullest first."""
    if last.against_rabbit:
        return duo.openings(turn, last)
    spoke = _spoke(turn, last)
    if last.outcome == "party":
        return [(_favourite(turn, last), votes) for votes in _party(turn, last, spoke, called)]
    card, found = _card(turn, last), _found(turn, last, called)
    picks = _picks(turn, last, spoke, called)
    fooled = _fooled(turn, last, spoke)
    openings = [
        (head, (finding, *picks, *fooled[:count]))
        for head, finding in (*_with_the_clue(turn, last, card, found), (card, found))
        for count in range(len(fooled), -1, -1)
    ]
    if len(last.finders) > 2 and last.outcome == "some" and not set(spoke).intersection(last.finders):
        openings.append((card, (turn.phrase("reveal.found_count", count=len(last.finders)), *picks)))
    return openings


def _in_turn(turn: Turn, last: Reveal, key: str, **params: Value) -> Phrase:
    """The wording changes with the round, however many tellings are tried."""
    return replace(turn.phrase(f"reveal.{key}", **params), variant=last.round - 1)


def _card(turn: Turn, last: Reveal) -> Words:
    told = last.result(last.storyteller)
    if not last.numbered or told is None or not told.cards:
        return ()
    named = pace.seconds((turn.name(last.storyteller),), turn.language) < _LONG_NAME_SECONDS
    key = "card" if named else "card_plain"
    return (_in_turn(turn, last, key, name=turn.name(last.storyteller), slot=told.cards[0]),)


def _found(turn: Turn, last: Reveal, called: _Called) -> Phrase:
    if last.outcome != "some":
        return _in_turn(turn, last, last.outcome)
    key = "found" if last.numbered else "found_aloud"
    return _in_turn(turn, last, key, names=tuple(map(called, _finders(turn, last))))


def _finders(turn: Turn, last: Reveal) -> tuple[Seat, ...]:
    """A report does not say which of two partners voted."""
    if last.numbered:
        return last.finders
    return tuple(seat for finder in last.finders for seat in roster.of_scored(turn.view, last).side(finder))


def _with_the_clue(turn: Turn, last: Reveal, card: Words, found: Phrase) -> list[tuple[Words, Phrase]]:
    """A clue that all or none got is quoted, and any other in every second round."""
    clue, talk = quotes.of(turn, last), turn.view.settings.talk
    if clue is None or talk == "brief":
        return []
    if last.outcome != "some":
        return [(card, _in_turn(turn, last, f"{last.outcome}_clue", clue=clue))]
    if last.round % 2 and talk != "chatty":
        return []
    if card:
        return [((turn.phrase("reveal.card_clue", clue=clue, slot=card[0].params["slot"]),), found)]
    return [((), turn.phrase("reveal.found_clue", clue=clue, names=found.params["names"]))]


def _picks(turn: Turn, last: Reveal, seats: list[Seat], called: _Called) -> list[Phrase]:
    """Whose decoys these players chose. A card whose owner nobody knew goes by its number."""
    voters = roster.of_scored(turn.view, last)
    sides = {voters.voter(seat) for seat in seats}
    votes = {voter: owners for voter, owners in roster.votes_in(last, voters).items() if voter in sides}
    unknown = [r.seat for r in last.results if r.seat in seats and None in r.voted_for and last.numbered]
    return _on_decoys(turn, votes, voters, called) + _by_number(turn, last, unknown, called)


def _on_decoys(turn: Turn, votes: roster.Votes, voters: roster.Roster, called: _Called) -> list[Phrase]:
    chosen_by: dict[tuple[Seat, ...], list[Seat]] = {}
    for voter, owners in votes.items():
        for owner in owners:
            if owner != voters.teller:
                whose = (owner,) if voters.voter(owner) is None else voters.side(owner)
                chosen_by.setdefault(whose, []).extend(voters.side(voter))
    return [
        turn.phrase("reveal.picked", names=tuple(map(called, seats)), name=tuple(map(called, whose)))
        for whose, seats in chosen_by.items()
    ]


def _by_number(turn: Turn, last: Reveal, seats: list[Seat], called: _Called) -> list[Phrase]:
    chosen_by: dict[tuple[int, ...], list[Seat]] = {}
    for result in last.results:
        if result.seat in seats and result.votes:
            chosen_by.setdefault(result.votes, []).append(result.seat)
    return [
        turn.phrase("reveal.voted", names=tuple(map(called, voters)), slots=slots)
        for slots, voters in sorted(chosen_by.items())
    ]


def _fooled(turn: Turn, last: Reveal, spoke: list[Seat]) -> list[Phrase]:
    """The best decoys, of the votes that are not said back anyway."""
    decoys = [
        (result.seat, seats)
        for result in last.results
        for reason in result.reasons
        if reason.kind == "decoy" and result.cards and result.seat != last.storyteller
        if (seats := [seat for seat in reason.seats if seat not in spoke])
    ]
    usually = 2 if turn.length == "full" else 1
    most = {"brief": 0, "normal": usually, "chatty": 3}[turn.view.settings.talk]
    return [
        turn.phrase("reveal.fooled", name=turn.name(seat), names=turn.names(dict.fromkeys(seats)))
        for seat, seats in sorted(decoys, key=lambda decoy: -len(decoy[1]))[:most]
    ]


def _favourite(turn: Turn, last: Reveal) -> Words:
    (slot, count), *others = Counter(v for result in last.results for v in result.votes).most_common()
    if any(rival == count for _, rival in others):
        return (turn.phrase("reveal.no_favourite"),)
    return (turn.phrase("reveal.favourite", slot=slot),)


def _party(turn: Turn, last: Reveal, spoke: list[Seat], called: _Called) -> list[Words]:
    trapped = [result.seat for result in last.results if last.trap in result.votes]
    words = tuple(_by_number(turn, last, [seat for seat in spoke if seat not in trapped], called))
    if last.trap:
        words += (turn.phrase("reveal.trap", slot=last.trap),)
    if not trapped:
        return [words]
    whole = (*words, turn.phrase("reveal.trapped", names=tuple(map(called, trapped))))
    return [whole] if set(spoke).intersection(trapped) else [whole, words]
