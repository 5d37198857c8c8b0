"""The one owner of the pending question: which it is, when it is put, and when it is put again.

It follows from the game's state and the round's draft, so a restart or a refusal cannot lose it.
"""

from dataclasses import replace
from typing import Any

from companion.game import actions
from companion.game.views import OpenView
from companion.host.conversation import questions, speaking
from companion.host.reading import roster
from companion.host.state.dialogue import Ask, Line, Pending
from companion.host.turn import Turn
from voices.heard import Match

#: Time to say "no" after the last number.
_OBJECTION_SECONDS = 2.0
_REMIND_SECONDS = 15
_REST_SECONDS = 30
#: An answer that begins sooner than this into a question was meant for the one before.
_AUDIBLE_SECONDS = 0.6
_MOST_TIMES = 2
#: Nobody can hold more votes than this in mind, to say yes to them all.
_MOST_CHECKED_AT_ONCE = 4
_OF_A_REPORT = ("found", "whose", "nearly", "all_nearly", "stranger", "speaker", "seconds")
#: Names come up in any talk, so these do not stay open for ever.
_RESTING = (*_OF_A_REPORT, "score")
_REMINDED = (*_OF_A_REPORT, "who", "number", "were_down")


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
    """Something else has been said meanwhile. The question is put twice, unless it is the only reply."""
    pending = turn.dialogue.pending
    if pending:
        _change(turn, resting=False, put=pending.put and pending.times >= _MOST_TIMES and bool(turn.added))


def rest(turn: Turn) -> None:
    """The table does not want to answer now."""
    turn.draft.raised, turn.draft.held, turn.draft.unfixed = None, None, ()
    resting = turn.ask is not None and turn.ask.kind in _RESTING
    _change(turn, put=True, times=_MOST_TIMES, resting=resting, nearly=None)


def not_understood(turn: Turn) -> None:
    pending = turn.dialogue.pending
    # The table talks while it sets its dials, and none of that is meant as an answer.
    if pending is None or pending.resting or pending.ask.kind == "dials":
        return
    _change(turn, misses=pending.misses + 1, times=pending.times + 1)
    if not pending.misses:
        speaking.drop(turn, "ask")
        turn.add(Line(questions.once_more(turn, pending), "ask"))
    elif pending.misses == 1 and pending.ask.kind not in ("confirm", "review"):
        turn.say("ask.tap_instead", "ask")


def check(turn: Turn, nearly: Match) -> None:
    """Ask whether that was the answer. The question itself stands, and may still be answered."""
    pending = turn.dialogue.pending
    assert pending is not None
    _change(turn, nearly=nearly, checks=pending.checks + 1, put=False)


def end_check(turn: Turn) -> None:
    """If the question is still open after this, it is put anew."""
    _change(turn, nearly=None, put=False)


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
    if view.open and (view.open.numbered or not view.open.missing):
        return _of_the_numbers(turn, view.open)
    return None


def _awaits_a_report(turn: Turn) -> bool:
    if not turn.may_report:
        return False
    if turn.draft.has_votes or (turn.draft.begun and turn.view.open and turn.view.open.by_owner):
        return True
    dials_are_set = turn.view.open is not None and not turn.correcting
    return turn.by_report and (turn.draft.begun or (dials_are_set and turn.scene.hears))


def _of_the_report(turn: Turn, voters: roster.Roster) -> Ask | None:
    sheet = turn.draft.sheet
    missing = sheet.missing(voters)
    if not missing:
        return Ask("seconds") if voters.most_votes > 1 and not turn.draft.seconds_known else None
    nearly = [seat for seat in missing if seat in sheet.nearly]
    if nearly and not voters.mutual:
        owners = sheet.nearly[nearly[0]]
        seats = tuple(seat for seat in nearly if sheet.nearly[seat] == owners)
        each = tuple(owner for seat in nearly for owner in sheet.nearly[seat])
        if len(seats) < len(nearly) == len(each) <= _MOST_CHECKED_AT_ONCE and not turn.draft.card_by_card:
            return Ask("all_nearly", seats=tuple(nearly), owners=each)
        return Ask("nearly", seats[0] if len(seats) == 1 else None, seats=seats, owners=owners)
    if len(missing) > 1 and not (turn.draft.has_votes or turn.draft.by_name):
        return Ask("found")
    if voters.mutual:
        return Ask("nearly", missing[0], seats=missing[:1], owners=(voters.sought_by(missing[0]),))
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
    pending = turn.dialogue.pending
    assert pending is not None
    words = questions.check(turn, pending.nearly) if pending.nearly else questions.words(turn, pending.ask)
    _change(turn, put=True, words=words, times=pending.times + 1)
    speaking.drop(turn, "ask")
    turn.add_words(words, "ask")


def _wait(turn: Turn, pending: Pending) -> None:
    kind = pending.ask.kind
    may_remind = turn.scene.hears and turn.view.settings.reminders and pending.times < _MOST_TIMES
    may_rest = not pending.resting and (turn.draft.raised is not None or kind in _RESTING)
    if kind == "review" and speaking.is_quiet(turn, _OBJECTION_SECONDS):
        turn.act(actions.Score())
    elif kind in _REMINDED and may_remind and speaking.is_quiet(turn, _REMIND_SECONDS):
        _put(turn)
    elif may_rest and speaking.is_quiet(turn, _REST_SECONDS):
        rest(turn)


def _change(turn: Turn, **changes: Any) -> None:
    if turn.dialogue.pending:
        turn.dialogue.pending = replace(turn.dialogue.pending, **changes)
