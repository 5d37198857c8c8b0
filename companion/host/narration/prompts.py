"""Telling the table what to do next, and reminding it once."""

from companion.game.views import RulesView
from companion.host.conversation import speaking
from companion.host.state.dialogue import Line
from companion.host.turn import Turn
from companion.languages import phrases
from companion.languages.words import Phrase

_STUCK_SECONDS = 75
_STRAGGLER_SECONDS = 20
_SLOW_VOTE_SECONDS = 60


def prompt(turn: Turn) -> None:
    dialogue = turn.dialogue
    moment = turn.mark("phase")
    if turn.view.paused:
        dialogue.prompted = moment
    elif moment != dialogue.prompted:
        dialogue.prompted = moment
        for words in _prompt(turn):
            turn.add(Line((words,), "phase"))
    elif turn.view.settings.reminders and dialogue.reminded != moment and not (turn.view.short or turn.ask):
        _remind(turn)


def how_to_tell(turn: Turn) -> Phrase:
    return turn.phrase("coach.say_clue", lead_in=phrases.question(0, turn.language, lead_in=True).lead_ins[0])


def _prompt(turn: Turn) -> list[Phrase]:
    view = turn.view
    if view.phase in ("lobby", "finished", "open") or view.cards_question or turn.draft.begun:
        return []
    if view.short:
        return [turn.phrase("round.short", count=view.short), *_or_with_two(turn)]
    if view.phase == "clue":
        return _clue(turn)
    if view.phase == "check":
        return [turn.phrase("check.clash")]
    if view.storyteller is None:
        return []
    if view.phase == "cards":
        return _cards(turn)
    return _ballot(turn)


def _or_with_two(turn: Turn) -> list[Phrase]:
    return [turn.phrase("duo.exists")] if turn.view.instead else []


def _clue(turn: Turn) -> list[Phrase]:
    view, dialogue = turn.view, turn.dialogue
    if view.storyteller is None:
        words = [turn.phrase("round.anyone")]
    else:
        words = [turn.phrase(f"teller.{turn.length}", name=turn.name(view.storyteller))]
    if dialogue.coaching and view.rules.trap:
        words.append(turn.phrase("coach.clue_party"))
    elif dialogue.coaching:
        words.append(turn.phrase("coach.clue"))
    if turn.scene.hears and turn.length == "full" and (dialogue.coaching or view.round == 1):
        words.append(how_to_tell(turn))
    return words


def _cards(turn: Turn) -> list[Phrase]:
    view = turn.view
    key = f"cards{_variant(view.rules)}.{turn.length}"
    words = [turn.phrase(key, name=turn.name(view.storyteller), slots=view.slots)]
    if not turn.scene.hears or turn.length != "full":
        return words
    if turn.by_report:
        words.append(turn.phrase("coach.report", wake=turn.scene.wake))
    elif turn.dialogue.coaching or turn.only_dials:
        words.append(turn.phrase("coach.cards", words=phrases.examples(turn.language)["cards_down"]))
    return words


def _ballot(turn: Turn) -> list[Phrase]:
    view = turn.view
    kind = "ballot_party" if view.rules.trap else "ballot"
    words = [turn.phrase(f"{kind}.{turn.length}", name=turn.name(view.storyteller))]
    if turn.dialogue.coaching and not view.rules.trap:
        words.append(turn.phrase(f"coach.ballot{_variant(view.rules)}"))
    return words


def _variant(rules: RulesView) -> str:
    """The ending of a line's key, where these rules have a wording of their own."""
    if rules.trap:
        return "_party"
    if rules.pairs:
        return "_team"
    if rules.decoys > 1:
        return "_three"
    return ""


def _remind(turn: Turn) -> None:
    view = turn.view
    delay = _STRAGGLER_SECONDS if len(view.waiting_for) <= 2 else _SLOW_VOTE_SECONDS
    if view.phase == "clue" and view.storyteller and speaking.is_quiet(turn, _STUCK_SECONDS):
        nudge = turn.phrase("answer.no_hurry", name=turn.name(view.storyteller))
        turn.add(Line((nudge, turn.phrase("answer.idea")), "phase"))
    elif view.phase in ("ballot", "check") and view.waiting_for and speaking.is_quiet(turn, delay):
        turn.say("answer.waiting", "waiting", names=turn.names(view.waiting_for))
    else:
        return
    turn.dialogue.reminded = turn.mark("phase")
