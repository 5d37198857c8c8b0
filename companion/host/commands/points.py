"""Changing scores by hand: "give Ben three points", "take two from Ben" and "Ben is on twelve"."""

from itertools import groupby

from companion.game import actions
from companion.host.state.request import Request
from companion.host.turn import Turn


def change(turn: Turn, request: Request) -> None:
    amounts = _amounts(request)
    for player in turn.view.players + turn.view.gone:
        if player.name not in amounts:
            continue
        amount = amounts[player.name]
        scores = {"give_points": player.score + amount, "take_points": max(0, player.score - amount)}
        score = min(actions.HIGHEST_SCORE, scores.get(request.key, amount))
        if score == player.score:
            turn.say("answer.position", "aside", name=turn.name(player.seat), number=score)
        else:
            turn.act(actions.Adjust(player.seat, score))


def _amounts(request: Request) -> dict[str, int]:
    """In "Ben and Leo two, and Mia three", each run of names has its own amount."""
    parts = (part for part in request.parts if part[0] in ("name", "amount"))
    runs = [(role, [value for _, value in run]) for role, run in groupby(parts, key=lambda part: part[0])]
    people = [values for role, values in runs if role == "name"]
    amounts = [int(values[-1]) for role, values in runs if role == "amount"]
    if len(amounts) != len(people):
        amounts = amounts[-1:] * len(people)
    return {name: amount for names, amount in zip(people, amounts, strict=True) for name in names}
