"""Everything that is heard comes here, and goes to the part of the conversation that it belongs to."""

from companion.game import actions
from companion.host.commands import dispatch, seating
from companion.host.conversation import asking, listening, replies, speaking
from companion.host.conversation.readings import best_of, chance_of
from companion.host.narration import clues
from companion.host.turn import Turn
from companion.host.votes import numbering, report, reporting
from voices.messages import SURE, Heard

#: A doubtful report is still worth weighing vote by vote from this chance on.
_LIKELY = 0.5
#: These leave a confirmation standing, to be asked again.
_ABOUT_THE_VOICE = ("repeat", "slower", "faster", "louder", "quieter")


def heard(turn: Turn, heard: Heard) -> None:
    dialogue = turn.dialogue
    if dialogue.question is None:
        return
    if heard.kind == "revision":
        clues.revise(turn, heard)
        return
    if heard.kind in ("lead_in", "dictation") and not listening.began_in(turn, heard, "step"):
        return
    # Talk that merely sounds like an answer must not keep a question open.
    if heard.kind != "unsure":
        dialogue.quiet_since = turn.scene.now
    if heard.kind != "unsure" or (dialogue.attention and dialogue.attention.kind == "more"):
        dialogue.attention = None
    match heard.kind:
        case "wake":
            speaking.pause(turn)
            # A chime must not talk over someone in mid-sentence, as a storyteller is after a lead-in.
            listening.attend(turn, "command", chime=not heard.followed)
        case "lead_in":
            speaking.pause(turn)
            listening.attend(turn, "clue", chime=False)
        case "dictation":
            clues.heard(turn, heard)
        case "missed" if heard.key == "dictation":
            turn.say("clue.missed", "aside")
        case "command" | "missed":
            _called(turn, heard)
        case _:
            _answered(turn, heard)


def take_up_held(turn: Turn) -> None:
    """Take up what had to wait for the storyteller's name, or for the cards."""
    view, held = turn.view, turn.draft.held
    if held is None or turn.draft.raised or view.storyteller is None or view.cards_question:
        return
    turn.note(held=None)
    if _is(held, report.KEYS):
        reporting.take(turn, held)
    elif view.open:
        numbering.heard(turn, held)


def _called(turn: Turn, heard: Heard) -> None:
    """The wake phrase was said, so there is always an act, an answer or a question."""
    if heard.kind == "command" and heard.key == "stop":
        dispatch.stop(turn)
        return
    speaking.make_way_for_reply(turn)
    turn.replying = True
    if heard.kind == "command" and heard.key not in (*replies.KEYS, *_ABOUT_THE_VOICE):
        turn.dialogue.confirmation = None
    if _is(heard, report.KEYS):
        reporting.heard(turn, heard)
    elif _is(heard, numbering.KEYS):
        numbering.heard(turn, heard)
    elif heard.kind == "command" and heard.key in replies.KEYS:
        replies.heard(turn, heard)
    elif heard.kind == "command":
        dispatch.obey(turn, heard)
    elif chance_of(heard, seating.KEYS) >= SURE:
        # Only the spelling is in doubt, and the names are said back.
        seating.add(turn, best_of(heard, seating.KEYS))
    else:
        reporting.missed(turn, heard)
    turn.replying = False
    if _reply_waits_for_play(turn):
        turn.act(actions.Resume())
    if heard.key != "not_yet":
        asking.again(turn)


def _reply_waits_for_play(turn: Turn) -> bool:
    """No question is put in a pause, so a command whose only reply is one ends the pause."""
    dialogue = turn.dialogue
    replied = turn.added or turn.acting or dialogue.confirmation or dialogue.lesson
    has_a_question = turn.draft.raised is not None or turn.draft.begun
    return turn.view.paused and has_a_question and not replied


def _answered(turn: Turn, heard: Heard) -> None:
    if _is(heard, report.KEYS):
        reporting.heard(turn, heard)
    elif _is(heard, numbering.KEYS):
        numbering.heard(turn, heard)
    elif heard.kind == "unsure":
        if listening.began_in(turn, heard, "ask"):
            asking.not_understood(turn)
    elif heard.key in replies.KEYS:
        replies.heard(turn, heard)
    elif heard.key in ("cards_down", "ready") and listening.began_in(turn, heard, "step"):
        dispatch.obey(turn, heard)


def _is(heard: Heard, keys: tuple[str, ...]) -> bool:
    if heard.kind in ("command", "answer"):
        return heard.key in keys
    return chance_of(heard, keys) >= _LIKELY
