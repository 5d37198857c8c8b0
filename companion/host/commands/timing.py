"""Asking for the sand-glass: once for someone, or as the table's setting."""

from dataclasses import replace

from companion.game import actions, limits
from companion.game.settings import Settings
from companion.host.conversation import confirming
from companion.host.narration.sand_glass import MINUTE, in_words, tell_setting
from companion.host.state.dialogue import Glass
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.languages.catalogue import catalogue
from voices.hearing.grammar.pieces import words_of

_POINTS = ("give_points", "take_points", "set_score")


def never_points(request: Request, sentence: str, language: str) -> Request:
    """However it is put, a sentence about minutes or seconds changes no score."""
    if request.key not in (*_POINTS, "give_time", "set_timer") or request.sure:
        return request
    said = {word.text.casefold() for word in words_of(sentence)}
    kinds = catalogue(language, "listening")["time_units"]
    units = [unit for unit, words in kinds.items() if said.intersection(words.split())]
    if not units or "points" in units:
        return request
    key = "give_time" if request.key in _POINTS else request.key
    return replace(request, key=key, parts=(*request.parts, ("unit", units[0])))


def give_time(turn: Turn, request: Request) -> None:
    seconds = _seconds(turn, request)
    if seconds and not request.sure:
        confirming.offer(turn, request, (turn.phrase("timer.ask", time=in_words(turn, seconds)),))
    elif seconds:
        seats = tuple(request.seats(turn.view))
        turn.dialogue.glass = Glass(seconds, seconds, seats=seats)
        key = "timer.given" if seats else "timer.turned"
        turn.say(key, "aside", names=turn.names(seats), time=in_words(turn, seconds))


def stop_timer(turn: Turn) -> None:
    turn.say("timer.stopped" if turn.dialogue.glass else "timer.none", "aside")
    turn.dialogue.glass = None


def set_timer(turn: Turn, request: Request) -> None:
    seconds = 0 if request.value("off") else _seconds(turn, request)
    if seconds == turn.view.settings.timer:
        turn.dialogue.glass = turn.dialogue.glass if seconds else None
        tell_setting(turn)
    elif seconds is not None:
        turn.act(actions.Configure({"timer": seconds}))


def _seconds(turn: Turn, request: Request) -> int | None:
    """A minute, unless the sentence says otherwise. `None`, and the table is told, if it cannot be."""
    seconds = int(request.value("amount") or 1) * int(request.value("unit") or MINUTE)
    most = limits.range_of(Settings, "timer")["high"]
    if 0 < seconds <= most:
        return seconds
    turn.refuse("bad_setting", field="timer", low=1, high=most)
    return None
