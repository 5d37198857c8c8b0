"""Answers to the table's questions."""

from itertools import groupby

from companion.game.state import Seat
from companion.host.conversation import speaking
from companion.host.dialogue import Line
from companion.host.narration import clues, lesson, rabbit_moves, reveal
from companion.host.turn import Turn
from companion.host.votes import roster
from companion.languages import phrases


def scores(turn: Turn) -> None:
    if not turn.view.players:
        turn.refuse("not_started")
        return
    ranked = sorted(turn.view.players, key=lambda player: -player.score)
    standings = tuple(
        turn.phrase("answer.score", names=turn.names(player.seat for player in level), number=score)
        for score, level in groupby(ranked, key=lambda player: player.score)
    )
    turn.add(Line(standings, "reveal"))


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


def why_points(turn: Turn, seat: Seat) -> None:
    last = turn.view.last_round
    if last is None:
        turn.say("answer.no_round", "reveal")
        return
    name = turn.name(seat)
    result = last.result(seat)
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


def help(turn: Turn) -> None:
    """The few commands that are of most use just now."""
    wanted: tuple[str, ...] = {
        "lobby": ("introduce", "start", "teach", "how_to_join"),
        "open": ("change_vote", "score_round", "replay_round"),
        "finished": ("score", "undo", "play_again"),
    }.get(turn.view.phase, ("score", "repeat_clue", "cards_down", "undo", "pause"))
    if turn.by_report:
        wanted = ("report", "repeat", "score", "undo")
    examples = phrases.examples(turn.language)
    offers = " ".join(_as_a_sentence(examples[key]) for key in wanted)
    turn.say("answer.help", "step", wake=turn.scene.wake, offers=offers)


def _as_a_sentence(example: str) -> str:
    if example.endswith(("?", "!")):
        return example
    return f"{example}."


def repeat(turn: Turn) -> None:
    """Of a reveal, what the table acts on: the rabbits' moves, and the votes if they were its read-back."""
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


def position(turn: Turn, seat: Seat) -> None:
    view = turn.view
    player = view.player(seat)
    assert player is not None
    result = view.last_round.result(seat) if view.last_round else None
    if result and result.points and view.phase == "clue":
        turn.say("answer.hopped", "reveal", name=turn.name(seat), count=result.points, number=player.score)
    else:
        turn.say("answer.position", "reveal", name=turn.name(seat), number=player.score)


def needs(turn: Turn, seat: Seat | None) -> None:
    """The companion cannot tell who "I" is, so it answers for everyone."""
    view = turn.view
    target = view.rules.target
    if view.phase == "finished":
        turn.refuse("game_over")
        return
    asked_about = [player for player in view.players if seat in (None, player.seat)]
    if target is None or not asked_about:
        turn.add(Line((lesson.goal(view.rules),), "step"))
        if asked_about:
            scores(turn)
        return
    ranked = sorted(asked_about, key=lambda player: -player.score)
    gaps = (
        turn.phrase("answer.needs", names=turn.names(p.seat for p in level), number=max(0, target - score))
        for score, level in groupby(ranked, key=lambda player: player.score)
    )
    turn.add_words(gaps, "reveal")
