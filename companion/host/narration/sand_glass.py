"""The sand-glass. It only ever says a line: nothing is skipped, scored or forced.

It is turned by what happens and never stored, so a restart finds none running.
"""

from dataclasses import replace

from companion.game.views import View
from companion.host.conversation import speaking
from companion.host.state.dialogue import Glass
from companion.host.turn import Turn
from companion.languages.words import Phrase

MINUTE = 60
#: With no tick for this long the machine has slept, or its clock has jumped, and no sand has run.
_LONGEST_GAP_SECONDS = 5


def follow(turn: Turn, before: View) -> None:
    """A glass lasts as long as the wait that it was turned for."""
    view, glass = turn.view, turn.dialogue.glass
    seats = set(glass.seats if glass else ())
    if seats.intersection(before.waiting_for) and seats.isdisjoint(view.waiting_for):
        turn.dialogue.glass = None
    if _wait(view) != _wait(before):
        seconds = view.settings.timer
        turn.dialogue.glass = Glass(seconds, seconds) if seconds and _is_timed(view) else None


def run(turn: Turn) -> None:
    dialogue, now = turn.dialogue, turn.scene.now
    glass, awake_at, dialogue.awake_at = dialogue.glass, dialogue.awake_at, now
    if glass and not glass.seats and turn.draft.begun:
        glass = dialogue.glass = None
    if glass is None:
        return
    # Its one line stands in for the reminder.
    dialogue.reminded = turn.mark("phase")
    if not glass.left:
        return
    if glass.since is not None and not 0 <= now - awake_at <= _LONGEST_GAP_SECONDS:
        glass = replace(glass, left=glass.left_at(max(awake_at, glass.since)), since=now)
    held = turn.view.paused or speaking.is_revealing(turn) or (dialogue.lesson and turn.scene.voiced)
    if held or not glass.left_at(now):
        glass = replace(glass, left=glass.left_at(now), since=None)
    elif glass.since is None:
        glass = replace(glass, since=now)
    dialogue.glass = glass
    if not glass.left:
        _say_it_is_out(turn, glass)


def _wait(view: View) -> tuple[object, ...]:
    return view.step, view.phase, view.storyteller, _is_timed(view), view.settings.timer


def _is_timed(view: View) -> bool:
    """Whether the storyteller is thinking, or the voters are. Dials beside phones have had their time."""
    if view.storyteller is None or view.short or view.cards_question:
        return False
    if view.open:
        return not view.open.dials_set and all(player.dial for player in view.players if player.playing)
    return view.phase in ("clue", "ballot")


def _say_it_is_out(turn: Turn, glass: Glass) -> None:
    view = turn.view
    thinking = (view.storyteller,) if view.phase == "clue" and view.storyteller else view.waiting_for
    seats = glass.seats or thinking
    if 0 < len(seats) <= 2:
        turn.say("timer.out", "phase", names=turn.names(seats))
    else:
        turn.say("timer.out_for_all", "phase")


def tell_setting(turn: Turn) -> None:
    seconds = turn.view.settings.timer
    turn.say("timer.on" if seconds else "timer.off", "settings", time=in_words(turn, seconds))


def in_words(turn: Turn, seconds: int) -> Phrase:
    if seconds % MINUTE:
        return turn.phrase("timer.seconds", count=seconds)
    return turn.phrase("timer.minutes", count=seconds // MINUTE)
