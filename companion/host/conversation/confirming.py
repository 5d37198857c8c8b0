"""Asking before doing what a misheard command could spoil."""

from dataclasses import replace

from msgspec import structs

from companion.game import actions
from companion.host.state.dialogue import Confirmation, ConfirmationKind
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.languages.words import Phrase

_SECONDS = {"voice": 20, "tap": 45}


def ask(turn: Turn, kind: ConfirmationKind, *then: actions.Action, words: tuple[Phrase, ...] = ()) -> None:
    turn.dialogue.confirmation = Confirmation(kind, then, turn.view.step, _until(turn), words)


def offer(turn: Turn, request: Request, words: tuple[Phrase, ...]) -> None:
    agreed = replace(request, sure=True)
    turn.dialogue.confirmation = Confirmation("request", (), turn.view.step, _until(turn), words, agreed)


def offer_odyssey(turn: Turn, refused: actions.Action, rest: tuple[actions.Action, ...]) -> None:
    if isinstance(refused, actions.AddPlayer):
        ask(turn, "odyssey", structs.replace(refused, odyssey=True), *rest)
    else:
        ask(turn, "odyssey", actions.Configure({"rules": "odyssey"}), refused, *rest)


def answer(turn: Turn, yes: bool) -> None:
    confirmation = turn.dialogue.confirmation
    turn.dialogue.confirmation = None
    if confirmation is None:
        return
    turn.dialogue.requests = confirmation.rest
    if not yes:
        turn.say("confirm.dropped", "aside")
    elif confirmation.request:
        turn.dialogue.requests = (confirmation.request, *confirmation.rest)
    elif confirmation.kind == "shut_down":
        turn.say("end.goodbye")
        turn.effects.append("shut_down")
    else:
        turn.act(*confirmation.actions)


def expire(turn: Turn) -> None:
    confirmation = turn.dialogue.confirmation
    if confirmation and (confirmation.step != turn.view.step or confirmation.until <= turn.scene.now):
        turn.dialogue.confirmation = None


def _until(turn: Turn) -> float:
    return turn.scene.now + _SECONDS[turn.view.settings.confirm]
