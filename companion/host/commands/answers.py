"""Answers to the table's questions."""

from companion.game.reveal import Result
from companion.game.state import Seat
from companion.host.commands import moments
from companion.host.conversation import speaking
from companion.host.narration import clues, examples, rabbit_moves, reveal
from companion.host.reading import roster
from companion.host.state.dialogue import Line
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.languages import phrases

#: Replies after which the table may not know what to say instead.
_WITH_A_SUGGESTION = ("other_talk", "cannot", "not_now", "hello")


def whose_turn(turn: Turn) -> None:
    view = turn.view
    if view.phase == "lobby":
        turn.refuse("not_started")
    elif view.phase == "finished":
        turn.refuse("game_over")
    elif view.storyteller is None:
        turn.say("round.anyone", "phase")
    else:
        turn.say("answer.turn", "step", name=turn.name(view.storyteller))


def waiting_for(turn: Turn) -> None:
    view = turn.view
    if view.short:
        turn.say("round.short", "phase", count=view.short)
    elif turn.by_report and view.storyteller and (turn.draft.begun or view.open):
        missing = turn.draft.sheet.missing(roster.of_round(view, view.storyteller))
        if missing:
            turn.say("answer.waiting", "aside", names=turn.names(missing))
        else:
            turn.say("answer.waiting_nobody", "aside")
    elif view.phase == "cards" and turn.by_report:
        turn.say("coach.report", "phase", wake=turn.scene.wake)
    elif view.phase == "cards":
        turn.say("answer.waiting_cards", "phase")
    elif view.phase in ("clue", "ballot") and view.storyteller is None:
        turn.say("round.anyone", "phase")
    elif view.phase == "clue":
        turn.say("answer.waiting", "phase", names=(turn.name(view.storyteller),))
    elif view.waiting_for:
        turn.say("answer.waiting", "waiting", names=turn.names(view.waiting_for))
    else:
        turn.say("answer.waiting_nobody", "phase")


def why_points(turn: Turn, request: Request) -> None:
    """The companion cannot tell who "I" is, so it answers for all who got that many points."""
    last = turn.view.last_round
    if last is None:
        turn.say("answer.no_round", "reveal")
        return
    alike = [result.seat for result in last.results if str(result.points) == request.value("amount")]
    for seat in request.seats(turn.view) or alike or [result.seat for result in last.results]:
        _why(turn, seat, last.result(seat))


def _why(turn: Turn, seat: Seat, result: Result | None) -> None:
    name = turn.name(seat)
    if result is None:
        turn.say("answer.why_absent", "reveal", name=name)
    elif result.points:
        reasons = tuple(
            turn.phrase(f"reason.{why.kind}", count=why.points, names=turn.names(dict.fromkeys(why.seats)))
            for why in result.reasons
        )
        turn.say("answer.why", "reveal", name=name, count=result.points, reasons=reasons)
    else:
        turn.say(f"answer.why_{result.why}", "reveal", name=name)


def repeat(turn: Turn) -> None:
    """Of a reveal, what the table acts on: the rabbits' moves, and the votes if they were its read-back."""
    # Lines that the request itself interrupted are part of what is repeated.
    turn.dialogue.queue = tuple(
        line for line in turn.dialogue.queue if line.beat is None and line.scope not in ("phase", "clue")
    )
    turn.replying = False
    lines = speaking.last_announcement(turn)
    last = turn.view.last_round
    if any(line.beat for line in lines):
        beats = ("moves",) if last and last.numbered else ("votes", "moves")
        lines = [line for line in lines if line.beat in beats or line.scope == "phase"]
    if turn.ask and not any(line.reply for line in lines):
        return
    for line in lines:
        if line.scope == "clue" and line.chime:
            clues.repeat(turn)
        elif line.page is None:
            turn.add(Line(line.words, line.scope, replay=line.replay))
    if turn.added:
        return
    if turn.view.clue or turn.view.mimed:
        clues.repeat(turn)
    elif last:
        moves(turn)
    else:
        whose_turn(turn)


def moves(turn: Turn) -> None:
    if turn.view.last_round:
        turn.add(Line(rabbit_moves.tellings(turn, turn.view.last_round)[0], "reveal"))
    else:
        turn.say("answer.no_round", "reveal")


def votes(turn: Turn) -> None:
    if turn.view.last_round:
        turn.add(Line(reveal.every_vote(turn, turn.view.last_round), "reveal"))
    else:
        turn.say("answer.no_round", "reveal")


def help(turn: Turn) -> None:
    offers = " ".join(_example(turn, key) for key in moments.suggestions(turn))
    turn.say("answer.help", "step", wake=turn.scene.wake, offers=offers)


def reply(turn: Turn, key: str) -> None:
    """A word back for what is no command, and where it helps, something that can be said instead."""
    turn.say(f"reply.{key}", "aside")
    if key == "report":
        _suggest(turn, "report" if turn.by_report else "numbers")
    elif key in _WITH_A_SUGGESTION and not turn.ask:
        _suggest(turn, moments.suggestions(turn)[turn.dialogue.uses.get("reply.suggest", 0) % 2])


def lacks(turn: Turn, request: Request, role: str) -> None:
    seated = turn.names(player.seat for player in turn.view.players)
    if role == "name" and not seated:
        turn.say("people.nobody", "aside")
    elif role == "name" and request.value("word"):
        turn.say("reply.stranger", "aside", name=turn.written(request.value("word")), names=seated)
    else:
        turn.say("people.name_missed" if role == "text" else f"reply.no_{role}", "aside")
        if request.key in phrases.examples(turn.language):
            _suggest(turn, request.key)


def _suggest(turn: Turn, key: str) -> None:
    turn.say("reply.suggest", "aside", example=_example(turn, key))


def _example(turn: Turn, key: str) -> str:
    example = examples.at_this_table(turn, key)
    return example if example.endswith(("?", "!")) else f"{example}."
