"""A game against the rabbit, who is also the narrator, and so speaks of its own points."""

from collections.abc import Mapping

from companion.game.past import PairRecord
from companion.game.reveal import Reveal
from companion.game.state import DECK, Seat
from companion.game.story import Story
from companion.host.turn import Turn
from companion.languages.words import Phrase, Value

Words = tuple[Phrase, ...]


def scores(turn: Turn) -> tuple[int, int]:
    """The pair's, and the rabbit's."""
    return max((player.score for player in turn.view.players), default=0), turn.view.rabbit_score or 0


def standing(turn: Turn) -> Phrase:
    ours, its = scores(turn)
    return turn.phrase("duo.level" if ours == its else "duo.standing", ours=ours, its=its)


def openings(turn: Turn, last: Reveal) -> list[tuple[Words, Words]]:
    """What is said of the cards and of the votes, the fullest first."""
    told = votes(turn, {result.seat: result.voted_for for result in last.results}, last.round)
    if not last.numbered:
        return [((), told)]
    teller, other = sorted(last.results, key=lambda result: result.seat != last.storyteller)
    numbers = {"slot": teller.cards[0], "other_slot": other.cards[0]}
    named = turn.phrase("duo.cards", name=turn.name(teller.seat), other=turn.name(other.seat), **numbers)
    return [((named,), told), ((turn.phrase("duo.cards_plain", **numbers),), told)]


def votes(turn: Turn, chosen: Mapping[Seat, tuple[Seat | None, ...]], round: int = 1) -> Words:
    """Of both players or of one. A vote for the deck, or for one's own card, is a miss."""
    found = [voter for voter, owners in chosen.items() if set(owners) - {voter, DECK, None}]
    missed = [voter for voter in chosen if voter not in found]
    if len(chosen) == 2 and not (found and missed):
        return (_in_round("duo.both" if found else "duo.neither", round),)
    if found and missed:
        return (_in_round("duo.one", round, name=turn.name(found[0]), other=turn.name(missed[0])),)
    return tuple(turn.phrase("duo.found" if found else "duo.missed", name=turn.name(seat)) for seat in chosen)


def moves(turn: Turn, last: Reveal) -> list[Words]:
    """The rabbit crows, or takes it well, unless there is no time for it or the ending is about to."""
    plain = (turn.phrase(f"duo.point_{last.outcome}"), standing(turn))
    if turn.view.settings.talk == "brief" or turn.view.ending:
        return [plain, plain[1:]]
    return [(_in_round(f"duo.cheer_{last.outcome}", last.round + turn.view.game), plain[1]), plain, plain[1:]]


def result(turn: Turn, story: Story) -> Phrase:
    ours, its = story.duel_after(-1)
    return _in_round(f"duo.{story.duel.removeprefix('duo_')}", story.game, ours=ours, its=its)


def record(turn: Turn) -> list[Phrase]:
    """That of the two at the table, if they have one. The game in play counts once it is finished."""
    view = turn.view
    seats = frozenset(player.seat for player in view.players)
    games = turn.scene.past.pairs.get(seats, PairRecord())
    if view.story and view.story.rabbit_race and set(view.story.pair) == seats:
        games = games.after(view.story.duel)
    return [turn.phrase("duo.record", ours=games.wins, its=games.losses)] if games != PairRecord() else []


def _in_round(key: str, round: int, **params: Value) -> Phrase:
    """The wording changes with the round, however many tellings are tried."""
    return Phrase(f"narration.{key}", params, round - 1)
