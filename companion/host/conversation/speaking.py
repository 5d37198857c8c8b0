"""Saying one line at a time, giving way to people, and dropping the lines that events have overtaken."""

from dataclasses import replace

from companion.host.signals import Say
from companion.host.state.dialogue import Line, Scope
from companion.host.turn import Turn

_LONGEST_QUEUE = 24
#: Questions are put again by their owner, and the others are not worth hearing twice.
_NOT_REPEATED: tuple[Scope, ...] = ("ask", "settings", "aside")


def advance(turn: Turn) -> None:
    dialogue = turn.dialogue
    dialogue.queue = tuple(line for line in dialogue.queue if _current(turn, line))[-_LONGEST_QUEUE:]
    if dialogue.speaking and not (_current(turn, dialogue.speaking) and turn.scene.voiced):
        _cut(turn)
    if not turn.scene.voiced:
        _show_all(turn)
    while dialogue.queue and not dialogue.speaking and not dialogue.attention:
        line, dialogue.queue = dialogue.queue[0], dialogue.queue[1:]
        dialogue.caption = line.words or dialogue.caption
        if line.chime or not line.silent:
            dialogue.speaking, dialogue.speech = line, dialogue.speech + 1
            dialogue.speaking_since = turn.scene.now
            turn.effects.append(Say(dialogue.speech, line))
    if is_revealing(turn):
        dialogue.revealed_at = turn.scene.now


def ended(turn: Turn, speech: int) -> None:
    if speech == turn.dialogue.speech:
        turn.dialogue.speaking = None
        turn.dialogue.quiet_since = turn.scene.now


def remember(turn: Turn) -> None:
    """Lines that follow each other without a break are one announcement."""
    lines = tuple(line for line in turn.added if line.scope not in _NOT_REPEATED)
    if not lines:
        return
    under_way = any(line not in turn.added and not line.deferred for line in _unsaid(turn))
    earlier = turn.dialogue.announced if under_way and not turn.replying else ()
    turn.dialogue.announced = (earlier + lines)[-_LONGEST_QUEUE:]


def last_announcement(turn: Turn) -> list[Line]:
    """What still holds of it."""
    return [line for line in turn.dialogue.announced if _current(turn, line) and line.beat != "drum"]


def pause(turn: Turn) -> None:
    """Someone has begun to speak to the companion. The line in hand starts again afterwards."""
    unsaid = tuple(line for line in _unsaid(turn) if line.beat != "drum")
    _cut(turn)
    turn.dialogue.queue = unsaid


def make_way_for_reply(turn: Turn) -> None:
    """The reply comes first. The reveal and the round's instructions follow it."""
    pause(turn)
    lasting = (line for line in turn.dialogue.queue if _lasts(line))
    turn.dialogue.queue = tuple(replace(line, deferred=True) for line in lasting)


def make_way_for_clue(turn: Turn) -> None:
    """Of a reveal, the rabbits' moves wait; and the votes too, where they are the read-back of a report."""
    pause(turn)
    last = turn.view.last_round
    dropped = ("card", "votes") if last and last.numbered else ()
    turn.dialogue.queue = tuple(
        line for line in turn.dialogue.queue if _lasts(line) and line.beat not in dropped
    )


def hush(turn: Turn) -> None:
    """Fall silent. What was left unsaid becomes the caption."""
    turn.dialogue.queue = tuple(line for line in _unsaid(turn) if line.page is None and not line.moment)
    _cut(turn)
    _show_all(turn)


def drop(turn: Turn, scope: Scope) -> None:
    dialogue = turn.dialogue
    if dialogue.speaking and dialogue.speaking.scope == scope:
        _cut(turn)
    dialogue.queue = tuple(line for line in dialogue.queue if line.scope != scope)


def has_more_to_say(turn: Turn) -> bool:
    return bool(_unsaid(turn))


def is_revealing(turn: Turn) -> bool:
    return any(line.beat for line in _unsaid(turn))


def has_said(turn: Turn, scope: Scope, seconds: float) -> bool:
    """Whether the lines of that scope are over, or have been sounding for so long."""
    dialogue = turn.dialogue
    if dialogue.speaking and dialogue.speaking.scope == scope and _current(turn, dialogue.speaking):
        return turn.scene.now - dialogue.speaking_since >= seconds
    return not turn.scene.voiced or all(line.scope != scope for line in dialogue.queue)


def is_quiet(turn: Turn, seconds: float) -> bool:
    dialogue = turn.dialogue
    busy = dialogue.speaking or dialogue.queue or dialogue.attention or dialogue.confirmation
    return not busy and turn.scene.now - dialogue.quiet_since >= seconds


def _lasts(line: Line) -> bool:
    return line.beat is not None or not (
        line.reply or line.moment or line.scope in ("ask", "lesson", "aside")
    )


def _current(turn: Turn, line: Line) -> bool:
    return line.mark == turn.mark(line.scope)


def _unsaid(turn: Turn) -> tuple[Line, ...]:
    speaking = turn.dialogue.speaking
    return ((speaking,) if speaking else ()) + turn.dialogue.queue


def _cut(turn: Turn) -> None:
    if turn.dialogue.speaking:
        turn.dialogue.speaking = None
        turn.dialogue.quiet_since = turn.scene.now
        turn.effects.append("cut")


def _show_all(turn: Turn) -> None:
    dialogue = turn.dialogue
    if words := tuple(word for line in dialogue.queue if line.beat != "drum" for word in line.words):
        dialogue.caption, dialogue.quiet_since = words, turn.scene.now
    dialogue.queue = ()
