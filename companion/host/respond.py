"""The one way to the host."""

from copy import copy
from dataclasses import replace

from companion.game.actions import LayOut, Replay, Score, Skip, Tally
from companion.host.commands import dispatch, duo
from companion.host.conversation import asking, confirming, drafts, listening, speaking
from companion.host.narration import announcements, clues, lesson, news, prompts, sand_glass
from companion.host.routing import utterances
from companion.host.signals import Button, Declined, Effect, Happened, News, Stimulus
from companion.host.state.dialogue import Dialogue, Scene
from companion.host.turn import Turn
from companion.host.votes import reporting
from companion.languages.words import Value
from voices.heard import Heard
from voices.messages import Ended

_AFTER_EVERY_STIMULUS = (
    confirming.expire,
    dispatch.take_up,
    lesson.close_if_over,
    utterances.take_up_held,
    reporting.score_when_ready,
    sand_glass.run,
    prompts.prompt,
    asking.put_question,
    listening.update_question,
)


def respond(dialogue: Dialogue, scene: Scene, stimulus: Stimulus) -> tuple[Dialogue, tuple[Effect, ...]]:
    turn = Turn(replace(dialogue, draft=copy(dialogue.draft)), scene)
    match stimulus:
        case Happened():
            _happened(turn, stimulus)
        case Declined():
            _declined(turn, stimulus)
        case _ if isinstance(stimulus, Heard):
            utterances.heard(turn, stimulus)
        case Button():
            _pressed(turn, stimulus)
        case News():
            news.tell(turn, stimulus)
        case Ended():
            speaking.ended(turn, stimulus.speech)
    # An action is about to change the view, and its `Happened` or `Declined` will come straight back.
    for step in _AFTER_EVERY_STIMULUS:
        if not turn.acting:
            step(turn)
    speaking.remember(turn)
    if not turn.acting:
        speaking.advance(turn)
    return turn.dialogue, tuple(turn.effects)


def _happened(turn: Turn, happened: Happened) -> None:
    turn.dialogue.quiet_since = turn.scene.now
    drafts.update(turn, happened)
    sand_glass.follow(turn, happened.before)
    announcements.announce(turn, happened)


def _pressed(turn: Turn, button: Button) -> None:
    match button.kind:
        case "speak":
            speaking.make_way_for_clue(turn)
            listening.attend(turn, "bare")
        case "repeat_clue":
            clues.repeat(turn)
        case "hush":
            speaking.hush(turn)
            lesson.close(turn)
        case "teach":
            lesson.teach(turn)
        case "yes" | "no":
            confirming.answer(turn, button.kind == "yes")
        case "sound_check":
            speaking.make_way_for_reply(turn)
            turn.say("lobby.sound_check")
            asking.again(turn)


def _declined(turn: Turn, declined: Declined) -> None:
    refusal = declined.refusal
    turn.dialogue.on_success = turn.dialogue.requests = ()
    if declined.done:
        _happened(turn, declined.done)
    # What the rules have refused is not offered to them again unasked.
    if isinstance(declined.action, Score):
        turn.draft.waits_for_table = True
    if isinstance(declined.action, Tally | Skip | LayOut | Replay):
        drafts.forget_report(turn)
    if refusal.code == "box_full":
        confirming.offer_odyssey(turn, declined.action, declined.rest)
        return
    if duo.offer_way_on(turn, declined):
        return
    details: dict[str, Value] = dict(refusal.details)
    name = details.get("name")
    if isinstance(name, str):
        details["name"] = turn.written(name)
    names = details.get("names")
    if isinstance(names, tuple):
        details["names"] = tuple(turn.written(str(name)) for name in names)
    turn.refuse(refusal.code, **details)
    asking.again(turn)
