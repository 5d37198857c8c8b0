"""Everything that is heard comes here, and goes to the part of the conversation that it belongs to."""

from dataclasses import replace
from itertools import takewhile

from companion.game import actions
from companion.host.commands import dispatch
from companion.host.conversation import asking, listening, nearly_caught, speaking
from companion.host.narration import clues
from companion.host.reading import clauses, reports
from companion.host.routing import replies
from companion.host.turn import Turn
from companion.host.votes import numbering, reporting, rounds
from companion.languages.words import Phrase
from voices.heard import (
    Dictation,
    GoingOn,
    Heard,
    LeadIn,
    Match,
    NoDictation,
    Revision,
    Said,
    UnknownNames,
    Woken,
)


def heard(turn: Turn, heard: Heard) -> None:
    if turn.dialogue.question is None:
        return
    match heard:
        case Revision():
            clues.revise(turn, heard)
        case GoingOn() if turn.draft.has_votes or listening.just_reported(turn):
            listening.wait_for_more(turn, talking=True)
        case Woken():
            _addressed(turn)
            speaking.pause(turn)
            # A chime must not talk over someone in mid-sentence, as a storyteller is after a lead-in.
            listening.attend(turn, "command", chime=not heard.followed)
        case LeadIn() if listening.began_in(turn, heard, "step"):
            _addressed(turn)
            speaking.pause(turn)
            listening.attend(turn, "clue", chime=False)
        case Dictation() if listening.began_in(turn, heard, "step"):
            _addressed(turn)
            clues.heard(turn, heard)
        case NoDictation():
            _addressed(turn)
            turn.say("clue.missed", "aside")
        case UnknownNames():
            _go_by_colour(turn, heard.names)
        case Said(called=True):
            _addressed(turn)
            _called(turn, nearly_caught.as_meant(turn, heard))
        case Said():
            _overheard(turn, nearly_caught.as_meant(turn, heard))


def take_up_held(turn: Turn) -> None:
    """Take up what had to wait for the storyteller's name, the cards or the phones."""
    view, held = turn.view, turn.draft.held
    if held is None or turn.draft.raised or view.storyteller is None or view.cards_question:
        return
    is_report = reports.is_report(held.said, turn.draft.sheet, turn.language)
    if is_report and not (turn.may_report or view.open):
        return
    turn.draft.held = None
    if is_report:
        reporting.take(turn, held.said)
    elif view.open:
        numbering.heard(turn, held.said)


def _addressed(turn: Turn) -> None:
    turn.dialogue.quiet_since, turn.dialogue.attention = turn.scene.now, None


def _called(turn: Turn, said: Said) -> None:
    """The wake phrase was said, so there is always an act, an answer or a question."""
    is_report, only = _is_report(turn, said), said.only
    if only and only.key == "stop" and not is_report:
        dispatch.stop(turn)
        return
    speaking.make_way_for_reply(turn)
    if nearly_caught.checks(turn, said):
        return
    turn.replying = True
    if is_report:
        turn.dialogue.confirmation = None
        rounds.heard(turn, said)
        _obey_the_rest(turn, said)
    elif numbering.last_word(said):
        turn.dialogue.confirmation = None
        numbering.heard(turn, said)
    elif only and only.key in replies.KEYS:
        replies.heard(turn, said, only)
    else:
        dispatch.heard(turn, said)
    turn.replying = False
    if _reply_waits_for_play(turn):
        turn.act(actions.Resume())
    if not (only and only.key == "not_yet"):
        asking.again(turn)


def _obey_the_rest(turn: Turn, said: Said) -> None:
    """Only a whole sentence beside a report is a command. Anything less is an aside."""
    others = (*clauses.KEYS, *numbering.KEYS, *replies.KEYS, "stop")
    # "Never mind" takes back a command before it too.
    kept = takewhile(
        lambda match: match.key != "stop" and not match.values("withdraw"), reversed(said.matches)
    )
    commands = tuple(m for m in kept if m.key not in others and m.is_plain and _is_a_sentence(m))[::-1]
    if commands:
        dispatch.heard(turn, replace(said, pieces=commands, guesses=()))


def _is_a_sentence(match: Match) -> bool:
    """One with a free slot fits too much: "Leo is sulking" gives him no second name."""
    return len(match.text.split()) > 2 and not (match.values("word") or match.values("text"))


def _reply_waits_for_play(turn: Turn) -> bool:
    """No question is put in a pause, so a command whose only reply is one ends the pause."""
    dialogue = turn.dialogue
    replied = turn.added or turn.acting or dialogue.confirmation or dialogue.lesson
    has_a_question = turn.draft.raised is not None or turn.draft.begun
    return turn.view.paused and has_a_question and not replied


def _overheard(turn: Turn, said: Said) -> None:
    attention, only = turn.dialogue.attention, said.only
    if attention and attention.kind == "more":
        turn.dialogue.attention = None
    # Talk that merely sounds like an answer must not keep a question open.
    if only:
        _addressed(turn)
    if nearly_caught.checks(turn, said):
        return
    if _is_report(turn, said) and not (only and only.key in replies.KEYS and not said.follows):
        rounds.heard(turn, said)
    elif numbering.last_word(said):
        numbering.heard(turn, said)
    elif only and only.key in replies.KEYS:
        replies.heard(turn, said, only)
    elif only and only.key in ("cards_down", "ready"):
        if listening.began_in(turn, said, "step"):
            dispatch.heard(turn, said)
    elif said.attempt and not only and listening.began_in(turn, said, "ask"):
        asking.not_understood(turn)


def _is_report(turn: Turn, said: Said) -> bool:
    reported = listening.just_reported(turn)
    return reports.is_report(said, reported.sheet if reported else turn.draft.sheet, turn.language)


def _go_by_colour(turn: Turn, names: tuple[str, ...]) -> None:
    for player in turn.view.players:
        if player.name in names:
            colour = Phrase(f"narration.colour.{player.colour}")
            turn.say("people.by_colour", name=turn.name(player.seat), colour=colour)
