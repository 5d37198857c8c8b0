"""Votes and cards by their numbers: for Party, for dials beside phones, and for a table that prefers it."""

from collections import defaultdict
from typing import cast

from companion.game import actions
from companion.game.duties import Part
from companion.game.state import Seat
from companion.host.conversation import asking, listening
from companion.host.conversation.readings import readings_of
from companion.host.dialogue import Ask
from companion.host.turn import Turn
from companion.host.votes import fixes
from companion.languages.words import Phrase
from voices.messages import SURE, Heard, Reading

KEYS = ("number", "numbers", "correction")

#: For a player and a part of their ballot, the slots.
_Numbers = dict[tuple[Seat, Part], tuple[int, ...]]


def heard(turn: Turn, heard: Heard, *, is_fix: bool | None = None) -> None:
    """`is_fix` is given once the table has said which round it meant."""
    if not listening.began_in(turn, heard, "round"):
        return
    view = turn.view
    fresh = listening.answers_the_question(turn, heard)
    ask = None
    if fresh and turn.ask and turn.ask.kind == "number":
        ask = turn.ask
    numbers = _sure_of(turn, heard, ask)
    if not numbers:
        _not_placed(turn, heard, fresh)
    elif view.open:
        _enter(turn, numbers, ask, correcting=heard.key == "correction")
    elif is_fix or (ask and ask.scored) or _is_about_the_last_round(turn, heard):
        _amend(turn, numbers, ask, correcting=heard.key == "correction")
    elif is_fix is None and fixes.just_scored(turn):
        turn.note(held=heard, raised=Ask("which_round"))
    elif view.phase in ("clue", "cards") and view.storyteller and turn.only_dials:
        turn.note(held=heard)
        turn.act(actions.LayOut())
    else:
        turn.refuse({"lobby": "not_started", "finished": "game_over"}.get(view.phase, f"in_{view.phase}"))


def finish(turn: Turn, ask: Ask, *, unknown: bool = False) -> None:
    """There is no second vote, or nobody knows the card."""
    assert ask.seat is not None
    turn.note(raised=None)
    slots = () if unknown else ask.given
    entries = (_entry_for(ask.seat, ask.part, slots),)
    if ask.scored:
        turn.act(actions.Amend(entries=entries))
    else:
        last_numbers = ask if ask.given else None
        turn.note(last_numbers=last_numbers, echoed=turn.draft.echoed | {ask.seat})
        turn.act(actions.Enter(entries))


def _not_placed(turn: Turn, heard: Heard, fresh: bool) -> None:
    if heard.kind in ("command", "missed"):
        turn.say("answer.missed", "aside")
        asking.again(turn)
    elif fresh:
        asking.not_understood(turn)


def _is_about_the_last_round(turn: Turn, heard: Heard) -> bool:
    view = turn.view
    if view.last_round is None:
        return False
    put_as_a_fix = any(role == "fix" for role, _ in readings_of(heard)[0].parts)
    return view.phase == "finished" or put_as_a_fix


def _sure_of(turn: Turn, heard: Heard, ask: Ask | None) -> _Numbers:
    chances: dict[tuple[tuple[Seat, Part], tuple[int, ...]], float] = defaultdict(float)
    for reading in readings_of(heard):
        if reading.key in KEYS:
            for fact in _numbers_in(turn, reading, ask).items():
                chances[fact] += reading.chance
    return dict(fact for fact, chance in chances.items() if chance >= SURE)


def _numbers_in(turn: Turn, reading: Reading, ask: Ask | None) -> _Numbers:
    """Each clause names its players, or goes on about the same ones: at first, whoever was asked."""
    if reading.key == "correction":
        return _corrected(turn, reading)
    numbers: _Numbers = {}
    asked: list[Seat] = []
    usual_part: Part = "votes"
    if ask and ask.seat:
        asked = [ask.seat]
        usual_part = ask.part
    subjects = asked
    for clause in _clauses(reading):
        named = [seat for seat in map(turn.seat_named, clause["voter"]) if seat]
        if named:
            subjects = named
        elif clause["me"]:
            subjects = asked
        part = cast(Part, clause["part"][0]) if clause["part"] else usual_part
        whose = subjects
        if part == "trap":
            whose = [seat for seat in (_teller(turn),) if seat]
        for seat in whose:
            key = (_answering_for(turn, seat, part), part)
            numbers[key] = tuple(dict.fromkeys((*numbers.get(key, ()), *map(int, clause["number"]))))
    return {key: slots for key, slots in numbers.items() if slots}


def _corrected(turn: Turn, reading: Reading) -> _Numbers:
    """ "No, four" replaces the number that was said last."""
    last = _half_answered(turn) or turn.draft.last_numbers
    slots = [int(value) for role, value in reading.parts if role == "number"]
    if last is None or last.seat is None or not slots:
        return {}
    return {(last.seat, last.part): (*last.given[:-1], slots[0])}


def _half_answered(turn: Turn) -> Ask | None:
    """The pending question, if it has the first of two numbers."""
    if turn.ask and turn.ask.given:
        return turn.ask
    return None


def _clauses(reading: Reading) -> list[dict[str, list[str]]]:
    clauses: list[dict[str, list[str]]] = [defaultdict(list)]
    for role, value in reading.parts:
        if role == "end":
            clauses.append(defaultdict(list))
        else:
            clauses[-1][role].append(value)
    return clauses


def _teller(turn: Turn) -> Seat | None:
    view = turn.view
    if view.phase in ("clue", "finished") and view.last_round:
        return view.last_round.storyteller
    return view.storyteller


def _answering_for(turn: Turn, seat: Seat, part: Part) -> Seat:
    """Either name stands for a pair, in which one seat holds the vote and the other the card."""
    player = turn.view.player(seat)
    if player is None or player.partner is None or turn.view.storyteller in (seat, player.partner):
        return seat
    entry = turn.entry(seat)
    if entry and not getattr(entry.duty, part):
        return player.partner
    return seat


def _enter(turn: Turn, numbers: _Numbers, ask: Ask | None, *, correcting: bool) -> None:
    waiting = _half_answered(turn)
    entries = []
    echoes = []
    turn.note(raised=None)
    for (seat, part), slots in numbers.items():
        entry = turn.entry(seat)
        is_asked = ask is not None and (ask.seat, ask.part) == (seat, part)
        continues = waiting is not None and (waiting.seat, waiting.part) == (seat, part)
        # A number that is changed gets its own announcement.
        if not (entry and getattr(entry, part)) or continues:
            echoes.append(_echo(turn, seat, part, slots, bare=is_asked and len(numbers) == 1))
        if waiting and continues and not correcting:
            slots = tuple(dict.fromkeys(waiting.given + slots))
        wanted = getattr(entry.duty, part) if entry else 0
        answered_in_part = len(numbers) == 1 and (is_asked or continues) and (correcting or not continues)
        if len(slots) < wanted and (part == "cards" or answered_in_part):
            turn.note(raised=Ask("number", seat, part, slots))
        else:
            entries.append(_entry_for(seat, part, slots))
            turn.note(last_numbers=Ask("number", seat, part, slots))
        if part == "votes":
            turn.note(echoed=turn.draft.echoed | {seat})
    if entries:
        turn.dialogue.on_success = tuple(echoes)
        turn.act(actions.Enter(tuple(entries)))
    else:
        turn.add_words(echoes, "aside")
    asking.again(turn)


def _echo(turn: Turn, seat: Seat, part: Part, slots: tuple[int, ...], *, bare: bool) -> Phrase:
    if bare:
        return turn.phrase("ask.echo", number=slots)
    return turn.phrase(f"mend.{part}", name=turn.name(seat), slots=slots)


def _amend(turn: Turn, numbers: _Numbers, ask: Ask | None, *, correcting: bool) -> None:
    turn.note(raised=None)
    last = fixes.open_to_fixes(turn)
    if last is None:
        return
    (seat, part), slots = next(iter(numbers.items()))
    result = last.result(seat)
    if not last.numbered:
        turn.say("mend.no_numbers", "aside")
        fixes.ask_for(turn, seat, part)
        return
    given = slots
    if ask and (ask.seat, ask.part) == (seat, part) and not correcting:
        given = ask.given + slots
    if part == "cards" and result and len(given) < len(result.cards):
        turn.note(raised=Ask("number", seat, part, given, scored=True))
        return
    numbers = numbers | {(seat, part): given}
    turn.act(actions.Amend(entries=tuple(_entry_for(*key, slots) for key, slots in numbers.items())))


def _entry_for(seat: Seat, part: Part, slots: tuple[int, ...]) -> actions.Entry:
    if part == "trap":
        return actions.Entry(seat, trap=next(iter(slots), None))
    if part == "votes":
        return actions.Entry(seat, votes=slots)
    return actions.Entry(seat, cards=slots)
