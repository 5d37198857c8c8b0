"""Answers about the race: the scores, the places, and how far there is to go."""

from itertools import groupby
from math import ceil

from companion.game.editions import EDITIONS
from companion.game.state import Seat
from companion.game.views import PlayerView
from companion.host.narration import lesson
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.languages.words import Name


def scores(turn: Turn) -> None:
    if not turn.view.players:
        turn.refuse("not_started")
        return
    levels = _levels(turn, turn.view.players)
    turn.add_words((turn.phrase("answer.score", names=names, number=n) for n, names in levels), "reveal")


def place(turn: Turn, request: Request) -> None:
    """Those who are level share each of the places that they take up."""
    if turn.view.phase == "lobby" or not turn.view.players:
        turn.refuse("not_started")
        return
    places = [level for level in _levels(turn, turn.view.players) for _ in level[1]]
    asked = request.value("place") or "1"
    score, names = places[-1 if asked == "last" else min(int(asked), len(places)) - 1]
    if asked != "last" and int(asked) > len(places):
        scores(turn)
    else:
        turn.say("answer.place", "reveal", names=names, number=score)


def winner(turn: Turn) -> None:
    view = turn.view
    if view.story and view.winners:
        winners = [racer for racer in view.story.players if racer.seat in view.winners]
        names = tuple(turn.written(racer.name) for racer in winners)
        turn.say("answer.won", "reveal", names=names, number=winners[0].score)
        return
    turn.say("answer.no_winner", "reveal")
    if view.last_round and view.players:
        score, names = _levels(turn, view.players)[0]
        turn.say("answer.leading", "reveal", names=names, number=score)


def position(turn: Turn, seat: Seat) -> None:
    view = turn.view
    player = view.player(seat)
    assert player is not None
    result = view.last_round.result(seat) if view.last_round else None
    if result and result.points and view.phase == "clue":
        turn.say("answer.hopped", "reveal", name=turn.name(seat), count=result.points, number=player.score)
    else:
        turn.say("answer.position", "reveal", name=turn.name(seat), number=player.score)


def needs(turn: Turn, request: Request) -> None:
    """The companion cannot tell who "I" is, so it answers for everyone."""
    view, named = turn.view, request.values("name")
    target = view.rules.target
    asked_about = tuple(player for player in view.players if not named or player.name in named)
    if view.phase == "finished":
        turn.refuse("game_over")
    elif target and asked_about:
        gaps = ((max(0, target - score), names) for score, names in _levels(turn, asked_about))
        turn.add_words((turn.phrase("answer.needs", names=names, number=n) for n, names in gaps), "reveal")
    else:
        turn.add_words([lesson.goal(view.rules)], "step")
        if asked_about:
            scores(turn)


def remaining(turn: Turn) -> None:
    """The round in play counts as one that is left."""
    view, rules = turn.view, turn.view.rules
    played = max(0, view.round - 1)
    lead = max((player.score for player in view.players), default=0)
    if view.phase == "finished":
        turn.refuse("game_over")
    elif view.final_round:
        turn.say("round.last", "step")
    elif rules.rounds:
        turn.say("answer.rounds_left", "step", count=max(1, rules.rounds - played))
    elif not (played and lead):
        turn.add_words([lesson.goal(rules)], "step")
    elif rules.target is None:
        tellers = sum(not player.away for player in view.players)
        turn.say("answer.rounds_about", "step", count=max(1, rules.turns * tellers - played))
    else:
        left = ceil((rules.target - lead) * played / lead)
        if not EDITIONS[rules.edition].reshuffles and view.slots:
            left = min(left, ceil(view.pile / view.slots))
        names = _levels(turn, view.players)[0][1]
        turn.say("answer.rounds_about", "step", count=max(1, left))
        turn.say("answer.needs", "step", names=names, number=max(0, rules.target - lead))


def _levels(turn: Turn, players: tuple[PlayerView, ...]) -> list[tuple[int, tuple[Name, ...]]]:
    """Each score with those who have it, the highest first."""
    ranked = sorted(players, key=lambda player: -player.score)
    levels = groupby(ranked, key=lambda player: player.score)
    return [(score, turn.names(player.seat for player in level)) for score, level in levels]
