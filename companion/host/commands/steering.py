"""Moving the game along, and adjusting the narrator."""

from companion.game import actions
from companion.host.commands import answers
from companion.host.conversation import asking, confirming, drafts
from companion.host.state.dialogue import ConfirmationKind
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.host.votes import reporting

#: For each command: its setting, its step, and the furthest that it goes.
#: A spoken "quieter" must leave the answer to "louder" audible.
KNOBS = {
    "louder": ("volume", 15, 100),
    "quieter": ("volume", -15, 10),
    "faster": ("speed", 15, 130),
    "slower": ("speed", -15, 70),
}


def start(turn: Turn) -> None:
    if turn.view.phase == "finished":
        play_again(turn)
    elif turn.view.paused:
        resume(turn)
    else:
        turn.act(actions.Start())


def storyteller(turn: Turn, request: Request) -> None:
    seat = request.seats(turn.view)[-1]
    turn.act(actions.Start(seat) if turn.view.phase == "lobby" else actions.Storyteller(seat))


def resume(turn: Turn) -> None:
    if turn.view.paused or not turn.in_play:
        turn.act(actions.Resume())
    else:
        turn.say("setting.resumed", "step")
        turn.dialogue.prompted = None


def play_again(turn: Turn) -> None:
    if turn.view.phase == "lobby":
        turn.act(actions.Start())
    elif turn.view.phase == "finished":
        turn.act(actions.Rematch())
    else:
        confirming.ask(turn, "end", actions.End(), actions.Rematch())


def end_game(turn: Turn) -> None:
    _confirm_in_play(turn, "end", actions.End())


def replay_round(turn: Turn) -> None:
    _confirm_in_play(turn, "replay", actions.Replay())


def shut_down(turn: Turn) -> None:
    if turn.scene.appliance:
        confirming.ask(turn, "shut_down")
    else:
        turn.say("answer.not_appliance", "step")


def cards_down(turn: Turn) -> None:
    turn.act(actions.WereDown(True) if turn.view.cards_question else actions.LayOut())


def ready(turn: Turn) -> None:
    view = turn.view
    if view.paused or not turn.in_play:
        start(turn)
    elif view.cards_question:
        asking.again(turn)
    elif view.phase in ("ballot", "check") or view.short:
        answers.waiting_for(turn)
    else:
        reporting.begin(turn)


def score_round(turn: Turn) -> None:
    as_it_stands = turn.correcting and not turn.draft.has_votes
    if as_it_stands or not turn.by_report:
        turn.act(actions.Score())
        return
    turn.draft.begun = True
    if turn.ask and turn.ask.kind == "seconds":
        turn.draft.seconds_known = True


def undo(turn: Turn, request: Request) -> None:
    """A bare "undo" takes back the latest thing that was said: a report so far, a fix, or else the round."""
    whole_round = bool(request.value("what"))
    if turn.draft.has_votes and not whole_round:
        drafts.forget_report(turn)
        turn.say("report.forgotten", "aside")
    elif turn.view.last_fix and not whole_round:
        turn.act(actions.TakeBack())
    elif turn.view.can_undo:
        confirming.ask(turn, "undo", actions.Undo())
    else:
        turn.act(actions.Undo())


def turn_knob(turn: Turn, request: Request) -> None:
    setting, step, furthest = KNOBS[request.key]
    now = getattr(turn.view.settings, setting)
    if (furthest - now) * step <= 0:
        turn.say("setting.volume_limit", "aside")
    else:
        turn.act(actions.Configure({setting: now + min(step, furthest - now, key=abs)}))


def set_talk(turn: Turn, request: Request) -> None:
    if request.key == turn.view.settings.talk:
        turn.say(f"setting.talk_{request.key}", "step")
    else:
        turn.act(actions.Configure({"talk": request.key}))


def _confirm_in_play(turn: Turn, kind: ConfirmationKind, action: actions.Action) -> None:
    """With no round in play there is nothing to lose, and the rules say why not."""
    if turn.in_play:
        confirming.ask(turn, kind, action)
    else:
        turn.act(action)
