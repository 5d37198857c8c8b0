"""Asking before doing what a misheard command could spoil."""

from msgspec.structs import replace

from companion.game import actions
from companion.host.dialogue import Confirmation, ConfirmationKind
from companion.host.turn import Turn

_SECONDS = {"voice": 20, "tap": 45}


def ask(turn: Turn, kind: ConfirmationKind, *then: actions.Action) -> None:
    until = turn.scene.now + _SECONDS[turn.view.settings.confirm]
    turn.dialogue.confirmation = Confirmation(kind, then, turn.view.step, until)


def offer_odyssey(turn: Turn, refused: actions.Action, rest: tuple[actions.Action, ...]) -> None:
    if isinstance(refused, actions.AddPlayer):
        ask(turn, "odyssey", replace(refused, odyssey=True), *rest)
    else:
        ask(turn, "odyssey", actions.Configure({"rules": "odyssey"}), refused, *rest)


def answer(turn: Turn, yes: bool) -> None:
    confirmation = turn.dialogue.confirmation
    turn.dialogue.confirmation = None
    if confirmation is None:
        return
    if not yes:
        turn.say("confirm.dropped", "aside")
    elif confirmation.kind == "shut_down":
        turn.say("end.goodbye")
        turn.effects.append("shut_down")
    else:
        turn.act(*confirmation.actions)


def expire(turn: Turn) -> None:
    confirmation = turn.dialogue.confirmation
    if confirmation and (confirmation.step != turn.view.step or confirmation.until <= turn.scene.now):
        turn.dialogue.confirmation = None
