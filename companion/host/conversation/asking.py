"""The one owner of the pending question: which it is, when it is put, and when it is put again.

It follows from the game's state and the round's draft, so a restart or a refusal cannot lose it.
"""

from dataclasses import replace
from typing import Any

from companion.game import actions
from companion.game.views import OpenView
from companion.host.conversation import questions, speaking
from companion.host.dialogue import Ask, Line, Pending
from companion.host.turn import Turn
from companion.host.votes import report, roster

#: Time to say "no" after the last number.
_OBJECTION_SECONDS = 2.0
_REMIND_SECONDS = 15
_REST_SECONDS = 30
#: An answer that begins sooner than this into a question was meant for the one before.
_AUDIBLE_SECONDS = 0.6
_RETRIES = 2
#: Names come up in any talk, so these do not stay open for ever.
_RESTING = ("found", "whose", "seconds", "score")
_REMINDED = ("who", "found", "whose", "seconds", "number", "were_down")


def put_question(turn: Turn) -> None:
    ask = _wanted(turn)
    pending = turn.dialogue.pending
    about = turn.dialogue.confirmation or (turn.view.step, turn.draft.serial)
    if ask is None:
        turn.dialogue.pending = None
        return
    if pending is None or (pending.ask, pending.about) != (ask, about):
        pending = turn.dialogue.pending = Pending(ask, about)
    if not pending.put:
        _put(turn)
    elif speaking.is_quiet(turn, 0):
        _wait(turn, pending)
    if speaking.has_said(turn, "ask", _AUDIBLE_SECONDS):
        _change(turn, audible=True)


def again(turn: Turn) -> None:
    """Something else has been said meanwhile, so the question is put afresh."""
    _change(turn, put=False, resting=False, reminded=False)


def rest(turn: Turn) -> None:
    """The table does not want to answer now."""
    turn.note(raised=None, held=None, unfixed=())
    resting = turn.ask is not None and turn.ask.kind in _RESTING
    _change(turn, put=True, reminded=True, resting=resting)


def not_understood(turn: Turn) -> None:
    pending = turn.dialogue.pending
    # The table talks while it sets its dials, and none of that is meant as an answer.
    if pending is None or pending.resting or pending.ask.kind == "dials":
        return
    _change(turn, misses=pending.misses + 1)
    if pending.misses < _RETRIES:
        speaking.drop(turn, "ask")
        turn.add(Line(questions.once_more(turn, pending.ask), "ask"))
    elif pending.misses == _RETRIES and pending.ask.kind not in ("confirm", "review"):
        turn.say("ask.tap_instead", "ask")


def _wanted(turn: Turn) -> Ask | None:
    view, draft = turn.view, turn.draft
    if turn.dialogue.confirmation:
        return Ask("confirm")
    if view.paused:
        return None
    if view.cards_question:
        return Ask("were_down")
    if draft.raised:
        return draft.raised
    if view.short or not turn.in_play:
        return None
    if view.storyteller is None:
        if view.phase == "clue" and not draft.begun:
            return None
        return Ask("who")
    if view.open and not view.open.dials_set and not draft.begun:
        return Ask("dials")
    if _awaits_a_report(turn):
        return _of_the_report(turn, roster.of_round(view, view.storyteller))
    if view.open:
        return _of_the_numbers(turn, view.open)
    return None


def _awaits_a_report(turn: Turn) -> bool:
    if not turn.may_report:
        return False
    if turn.draft.pieces:
        return True
    dials_are_set = turn.view.open is not None and not turn.correcting
    return turn.by_report and (turn.draft.begun or (dials_are_set and turn.scene.hears))


def _of_the_report(turn: Turn, voters: roster.Roster) -> Ask | None:
    sheet = turn.draft.sheet
    missing = report.missing(sheet, voters)
    if not missing:
        return Ask("seconds")
    someone_found = any(voters.teller in owners for owners in sheet.votes.values())
    untold = [seat for seat in missing if seat not in sheet.missed]
    if not someone_found and len(untold) > 1:
        return Ask("found")
    return Ask("whose", missing[0])


def _of_the_numbers(turn: Turn, open: OpenView) -> Ask | None:
    if open.missing:
        return Ask("number", open.missing[0].seat, open.missing[0].part)
    if turn.draft.waits_for_table or not turn.scene.hears:
        return None
    if open.correcting:
        return Ask("score")
    return Ask("review")


def _put(turn: Turn) -> None:
    assert turn.ask is not None
    words = questions.words(turn, turn.ask)
    _change(turn, put=True, words=words)
    speaking.drop(turn, "ask")
    turn.add_words(words, "ask")


def _wait(turn: Turn, pending: Pending) -> None:
    kind = pending.ask.kind
    may_remind = turn.scene.hears and turn.view.settings.reminders and not pending.reminded
    may_rest = not pending.resting and (turn.draft.raised is not None or kind in _RESTING)
    if kind == "review" and speaking.is_quiet(turn, _OBJECTION_SECONDS):
        turn.act(actions.Score())
    elif kind in _REMINDED and may_remind and speaking.is_quiet(turn, _REMIND_SECONDS):
        _change(turn, reminded=True)
        _put(turn)
    elif may_rest and speaking.is_quiet(turn, _REST_SECONDS):
        rest(turn)


def _change(turn: Turn, **changes: Any) -> None:
    if turn.dialogue.pending:
        turn.dialogue.pending = replace(turn.dialogue.pending, **changes)
