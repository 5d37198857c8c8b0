"""Offering Duo to two and the ordinary game to three, and what is answered differently against the rabbit."""

from collections.abc import Callable

from msgspec import structs

from companion.game import actions
from companion.host.conversation import confirming
from companion.host.narration import duo, lesson
from companion.host.signals import Declined
from companion.host.turn import Turn


def play_with_two(turn: Turn) -> None:
    view = turn.view
    if view.settings.rules == "duo":
        turn.say("duo.already", "aside")
    elif len(view.players) > 2:
        turn.say("duo.exists", "aside")
    elif turn.in_play:
        _offer(turn, "duo.offer_afresh", actions.Configure({"rules": "duo"}, afresh=True))
    else:
        _offer(turn, "duo.offer", actions.Configure({"rules": "duo"}))


def offer_way_on(turn: Turn, declined: Declined) -> bool:
    """Whether there is something to offer in place of what was refused."""
    action, rest = declined.action, declined.rest
    match declined.refusal.code, action:
        case "too_few", actions.Start() if turn.view.instead:
            _offer(turn, "duo.offer", actions.Configure({"rules": turn.view.instead}), action, *rest)
        case "duo_full", actions.AddPlayer() as third:
            key = "duo.third_in_play" if turn.in_play else "duo.third"
            _offer(turn, key, structs.replace(third, ordinary=True), *rest)
        case "new_game_needed", actions.Configure() as change:
            _offer(turn, "duo.afresh", structs.replace(change, afresh=True), *rest)
        case _:
            return False
    return True


def _offer(turn: Turn, key: str, *then: actions.Action) -> None:
    confirming.ask(turn, "request", *then, words=(turn.phrase(key),))


def _score(turn: Turn) -> None:
    view = turn.view
    turn.add_words(
        [duo.result(turn, view.story) if view.story and view.last_round else duo.standing(turn)], "reveal"
    )


def _needs(turn: Turn) -> None:
    target = turn.view.rules.target
    if turn.view.phase == "finished":
        turn.refuse("game_over")
    elif target:
        ours, its = (max(0, target - score) for score in duo.scores(turn))
        turn.say("duo.needs", "reveal", ours=ours, its=its)
    else:
        turn.add_words([lesson.goal(turn.view.rules), duo.standing(turn)], "reveal")


#: There are two scores, so every question about the race has one of two answers.
ANSWERS: dict[str, Callable[[Turn], None]] = {
    **dict.fromkeys(("score", "place", "winner", "position"), _score),
    **dict.fromkeys(("needs", "remaining"), _needs),
}
