"""Votes and cards by their numbers: for Party, for dials beside phones, and for a table that prefers it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from companion.game import actions
from companion.game.duties import Part
from companion.game.state import Seat
from companion.host.conversation import asking, listening
from companion.host.state.dialogue import Ask, Held
from companion.host.turn import Turn
from companion.host.votes import fixes
from companion.languages.words import Phrase
from voices.heard import SIGN, Match, Said
from voices.heard import Part as HeardPart

KEYS = ("number", "numbers", "correction")

#: For a player and a part of their ballot, the slots.
_Numbers = dict[tuple[Seat, Part], tuple[int, ...]]


def last_word(said: Said) -> Match | None:
    """The numbers that stand when all is said: "three, no, four" is a four. A short one must be alone."""
    told = [match for match in said.matches if match.key in KEYS and not (match.open_start or match.open_end)]
    if len(told) < len(said.pieces):
        is_last = bool(told) and told[-1] is said.pieces[-1]
        told = told[-1:] if is_last and told[-1].key != "number" and len(told[-1].text.split()) > 2 else []
    numbers = {tuple(match.values("number")) for match in told}
    if len(told) > 1 and told[-1].key == "correction" and told[0].key != "correction":
        first = [part for part in told[-2].parts if part.role == "number"]
        [new] = [part for part in told[-1].parts if part.role == "number"]
        return replace(told[-2], parts=tuple(new if part is first[-1] else part for part in told[-2].parts))
    return told[-1] if len(numbers) == 1 else None


def heard(turn: Turn, said: Said, *, is_fix: bool | None = None) -> None:
    """`is_fix` is given once the table has said which round it meant."""
    match = last_word(said)
    if match is None or not listening.began_in(turn, said, "round"):
        return
    view = turn.view
    fresh = listening.answers_the_question(turn, said)
    ask = turn.ask if fresh and turn.ask and turn.ask.kind == "number" else None
    numbers, correcting = _numbers_in(turn, match, ask), match.key == "correction"
    is_fix = is_fix or (True if match.values("round") or (ask and ask.scored) else is_fix)
    if not numbers:
        _not_placed(turn, said, fresh)
    elif view.open and not is_fix:
        _enter(turn, numbers, ask, correcting=correcting)
    elif is_fix or _is_about_the_last_round(turn, match):
        _amend(turn, numbers, ask, correcting=correcting)
    elif is_fix is None and fixes.just_scored(turn):
        turn.draft.held, turn.draft.raised = Held(said), Ask("which_round")
    elif view.phase in ("clue", "cards") and view.storyteller and turn.only_dials:
        turn.draft.held = Held(said)
        turn.act(actions.LayOut())
    else:
        turn.refuse({"lobby": "not_started", "finished": "game_over"}.get(view.phase, f"in_{view.phase}"))


def finish(turn: Turn, ask: Ask, *, unknown: bool = False) -> None:
    """There is no second vote, or nobody knows the card."""
    assert ask.seat is not None
    turn.draft.raised = None
    slots = () if unknown else ask.given
    entries = (_entry_for(ask.seat, ask.part, slots),)
    if ask.scored:
        turn.act(actions.Amend(entries=entries))
    else:
        last_numbers = ask if ask.given else None
        turn.draft.last_numbers = last_numbers
        turn.draft.echoed = turn.draft.echoed | {ask.seat}
        turn.act(actions.Enter(entries))


def _not_placed(turn: Turn, said: Said, fresh: bool) -> None:
    if said.called and not fresh:
        turn.say("mend.whose_number", "aside")
    elif fresh:
        asking.not_understood(turn)


def _is_about_the_last_round(turn: Turn, match: Match) -> bool:
    put_as_a_fix = match.values("fix") or match.values("oops")
    return turn.view.last_round is not None and (turn.view.phase == "finished" or bool(put_as_a_fix))


def _numbers_in(turn: Turn, match: Match, ask: Ask | None) -> _Numbers:
    """Each clause names its players, or goes on about the same ones: at first, whoever was asked."""
    if match.key == "correction":
        return _corrected(turn, match)
    numbers: _Numbers = {}
    asked: list[Seat] = []
    usual_part: Part = "votes"
    if ask and ask.seat:
        asked = [ask.seat]
        usual_part = ask.part
    subjects = asked
    for clause, is_sure in _clauses(match):
        if clause["voter"] or not is_sure:
            subjects = [seat for seat in map(turn.seat_named, clause["voter"]) if seat and is_sure]
        elif clause["me"]:
            subjects = asked
        part = cast(Part, clause["part"][0]) if clause["part"] else usual_part
        whose = subjects
        if part == "trap" and is_sure:
            whose = [seat for seat in (_teller(turn),) if seat]
        for seat in whose:
            key = (_answering_for(turn, seat, part), part)
            numbers[key] = tuple(dict.fromkeys((*numbers.get(key, ()), *map(int, clause["number"]))))
    return {key: slots for key, slots in numbers.items() if slots}


def _corrected(turn: Turn, match: Match) -> _Numbers:
    """ "No, four" replaces the number that was said last."""
    last = _half_answered(turn) or turn.draft.last_numbers
    slots = [int(value) for value in match.values("number") if match.sureness == "sure"]
    if last is None or last.seat is None or not slots:
        return {}
    return {(last.seat, last.part): (*last.given[:-1], slots[0])}


def _half_answered(turn: Turn) -> Ask | None:
    """The pending question, if it has the first of two numbers."""
    if turn.ask and turn.ask.given:
        return turn.ask
    return None


def _clauses(match: Match) -> Iterator[tuple[dict[str, list[str]], bool]]:
    """Each with whether it is sure. A question never is."""
    clauses: list[list[HeardPart]] = [[]]
    for part in match.parts:
        clauses[-1].append(part)
        if part.role == "end":
            clauses.append([])
    is_plain = "?" not in match.values(SIGN) and (len(clauses) > 1 or match.sureness == "sure")
    for parts in clauses:
        values = defaultdict(list)
        for part in parts:
            values[part.role].append(part.value)
        yield values, is_plain and all(part.sureness == "sure" for part in parts)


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
    turn.draft.raised = None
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
            turn.draft.raised = Ask("number", seat, part, slots)
        else:
            entries.append(_entry_for(seat, part, slots))
            turn.draft.last_numbers = Ask("number", seat, part, slots)
        if part == "votes":
            turn.draft.echoed = turn.draft.echoed | {seat}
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
    turn.draft.raised = None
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
        turn.draft.raised = Ask("number", seat, part, given, scored=True)
        return
    numbers = numbers | {(seat, part): given}
    turn.act(actions.Amend(entries=tuple(_entry_for(*key, slots) for key, slots in numbers.items())))


def _entry_for(seat: Seat, part: Part, slots: tuple[int, ...]) -> actions.Entry:
    if part == "trap":
        return actions.Entry(seat, trap=next(iter(slots), None))
    if part == "votes":
        return actions.Entry(seat, votes=slots)
    return actions.Entry(seat, cards=slots)
