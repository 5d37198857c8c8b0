"""Short replies to the pending question: a yes or a no, a name, "ready" and "I don't know"."""

from companion.game import actions
from companion.host.conversation import asking, confirming, listening
from companion.host.conversation.readings import chance_of
from companion.host.dialogue import Ask
from companion.host.turn import Turn
from companion.host.votes import fixes, numbering, report, reporting
from voices.messages import Heard

KEYS = ("yes", "no", "done", "none", "not_yet", "name", "unknown")


def heard(turn: Turn, heard: Heard) -> None:
    ask = turn.ask
    if ask is None or not listening.answers_the_question(turn, heard):
        return
    if heard.key == "name":
        _name(turn, ask, heard)
    elif heard.key == "not_yet" or (ask.kind, heard.key) == ("dials", "no"):
        _not_yet(turn, ask)
    elif ask.kind == "number":
        numbering.finish(turn, ask, unknown=heard.key == "unknown")
    elif heard.key == "unknown":
        _unknown(turn, ask)
    else:
        _yes_or_no(turn, ask, yes=heard.key in ("yes", "done"))


def _yes_or_no(turn: Turn, ask: Ask, *, yes: bool) -> None:
    held = turn.draft.held
    match ask.kind:
        case "confirm":
            confirming.answer(turn, yes)
        case "were_down":
            turn.act(actions.WereDown(yes))
        case "dials":
            turn.act(actions.DialsSet())
        case "which_round" if held and chance_of(held, numbering.KEYS) > chance_of(held, report.KEYS):
            turn.note(held=None, raised=None)
            numbering.heard(turn, held, is_fix=yes)
        case "which_round" if held and yes:
            fixes.report(turn, held)
        case "which_round" if held:
            reporting.take(turn, held)
        case "seconds" if yes:
            turn.say("ask.which_seconds", "ask")
        case "seconds":
            turn.note(seconds_known=True)
        case "review" | "score" if yes:
            turn.act(actions.Score())
        case "review" | "score":
            turn.note(raised=Ask("wrong"))


def _name(turn: Turn, ask: Ask, heard: Heard) -> None:
    seat = turn.seat_named(heard.name)
    if seat is None:
        asking.not_understood(turn)
    elif ask.kind == "who":
        turn.note(raised=None, teller_confirmed=True)
        if seat != turn.view.storyteller:
            turn.act(actions.Storyteller(seat))
    else:
        fixes.ask_for(turn, seat, "votes")


def _not_yet(turn: Turn, ask: Ask) -> None:
    if ask.kind == "dials":
        turn.say("ask.take_time", "aside")
        return
    asking.rest(turn)
    turn.say("confirm.dropped", "aside")
    if not turn.draft.pieces and turn.draft.begun:
        turn.note(begun=False)
        turn.dialogue.prompted = turn.mark("phase")


def _unknown(turn: Turn, ask: Ask) -> None:
    turn.say("report.unknown_vote", "aside", name=turn.name(ask.seat))
