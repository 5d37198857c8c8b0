"""Short replies to the pending question: a yes or a no, a name, "ready" and "I don't know"."""

from companion.game import actions
from companion.game.state import Seat
from companion.host.conversation import asking, confirming, listening
from companion.host.state.dialogue import Ask
from companion.host.turn import Turn
from companion.host.votes import fixes, numbering, reporting
from voices.heard import Match, Said

KEYS = ("yes", "no", "done", "none", "not_yet", "name", "unknown")


def heard(turn: Turn, said: Said, reply: Match) -> None:
    ask, key = turn.ask, reply.key
    if ask is None or not listening.answers_the_question(turn, said):
        return
    if key == "name":
        _name(turn, ask, turn.seat_named(reply.value("name")))
    elif key == "not_yet" or (ask.kind, key) == ("dials", "no"):
        _not_yet(turn, ask)
    elif ask.kind == "number":
        numbering.finish(turn, ask, unknown=key == "unknown")
    elif ask.kind == "stranger":
        turn.draft.held = turn.draft.raised = None
    elif key == "unknown":
        turn.say("report.unknown_vote", "aside", name=turn.name(ask.seat or ask.seats[0]))
    else:
        _yes_or_no(turn, ask, yes=key in ("yes", "done"))


def _yes_or_no(turn: Turn, ask: Ask, *, yes: bool) -> None:
    held = turn.draft.held
    match ask.kind:
        case "confirm":
            confirming.answer(turn, yes)
        case "were_down":
            turn.act(actions.WereDown(yes))
        case "dials":
            turn.act(actions.DialsSet())
        case "nearly":
            reporting.confirm(turn, ask, yes=yes)
        case "all_nearly" if yes:
            for seat, owner in zip(ask.seats, ask.owners, strict=True):
                turn.draft.sheet = turn.draft.sheet.with_vote(seat, (owner,))
        case "all_nearly":
            turn.draft.card_by_card = True
        case "which_round" if held and numbering.last_word(held.said):
            turn.draft.held = turn.draft.raised = None
            numbering.heard(turn, held.said, is_fix=yes)
        case "which_round" if held and yes:
            fixes.report(turn, held.said, fixes.read(turn, held.said))
        case "which_round" if held:
            reporting.take(turn, held.said)
        case "seconds" if yes:
            turn.say("ask.which_seconds", "ask")
        case "seconds":
            turn.draft.seconds_known = True
        case "review" | "score" if yes:
            turn.act(actions.Score())
        case "review" | "score":
            turn.draft.raised = Ask("wrong")


def _name(turn: Turn, ask: Ask, seat: Seat | None) -> None:
    if seat is None:
        asking.not_understood(turn)
    elif ask.kind in ("stranger", "speaker"):
        reporting.identify(turn, ask, seat)
    elif ask.kind == "who":
        turn.draft.raised = None
        turn.draft.teller_confirmed = True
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
    if not turn.draft.has_votes and turn.draft.begun:
        turn.draft.begun = False
        turn.dialogue.prompted = turn.mark("phase")
