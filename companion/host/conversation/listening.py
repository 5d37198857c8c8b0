"""What is worth hearing just now, and whether something heard still applies."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Literal

from companion.game.views import PlayerView, View
from companion.host.signals import Listen, Ring
from companion.host.state.dialogue import AskKind, Attention, Reported
from companion.host.turn import Turn
from companion.languages import phrases, speakable
from companion.languages.catalogue import catalogue
from voices.heard import Dictation, LeadIn, Said
from voices.hearing.grammar import phonetics
from voices.messages import Choice, Question

Topic = Literal["round", "step", "ask"]

#: Only a backstop after the wake phrase or a lead-in: the recogniser says when those came to nothing.
_ATTENTION_SECONDS = {"command": 40, "clue": 40, "bare": 20, "more": 8}
#: How long the rest of a report is waited for before a question, and listened for after the scoring.
_BREATH_SECONDS, _AFTERTHOUGHT_SECONDS = 1.2, 14
#: Commands have the same words.
_NEVER_CALLED = {"fix", "wondering"}
_MOST_SLOTS = 12
_YES_OR_NO = ("yes", "no")
_ANSWERS: dict[AskKind, tuple[str, ...]] = {
    "confirm": _YES_OR_NO,
    "were_down": (*_YES_OR_NO, "cards_down"),
    "who": ("name", "cards_down"),
    "dials": ("done", *_YES_OR_NO),
    "found": ("report", "finders", "not_yet", "wondering"),
    "whose": ("report", "owner", "unknown", "not_yet", "wondering"),
    "nearly": (*_YES_OR_NO, "report", "owner", "unknown", "not_yet", "wondering"),
    "all_nearly": (*_YES_OR_NO, "report", "not_yet", "wondering"),
    "stranger": ("name", "report", "unknown", "none", "no", "not_yet"),
    "speaker": ("name", "report", "not_yet"),
    "seconds": ("report", "none", *_YES_OR_NO),
    "which_round": _YES_OR_NO,
    "number": ("number", "numbers"),
    "review": (*_YES_OR_NO, "numbers"),
    "wrong": ("name", "numbers"),
    "score": (*_YES_OR_NO, "numbers"),
}


def attend(turn: Turn, kind: Literal["command", "clue", "bare", "more"], *, chime: bool = True) -> None:
    turn.dialogue.attention = Attention(kind, turn.view.step, turn.scene.now + _ATTENTION_SECONDS[kind])
    if chime:
        turn.effects.append(Ring("listening"))


def wait_for_more(turn: Turn, *, talking: bool) -> None:
    """Keep quiet while someone adds to a report, or for as long as they might draw breath."""
    seconds = _ATTENTION_SECONDS["more"] if talking else _BREATH_SECONDS
    turn.dialogue.attention = Attention("more", turn.view.step, turn.scene.now + seconds)


def just_reported(turn: Turn) -> Reported | None:
    reported, view = turn.dialogue.reported, turn.view
    if reported is None or view.last_round is None or view.last_round.numbered:
        return None
    stands = (view.game, view.last_round.round) == (reported.game, reported.round)
    is_recent = turn.scene.now - reported.at < _AFTERTHOUGHT_SECONDS
    return reported if stands and is_recent and view.phase in ("clue", "finished") else None


def began_in(turn: Turn, heard: Said | Dictation | LeadIn, topic: Topic) -> bool:
    """Speech belongs to the round, the step and the question under which it began."""
    began = heard.question if isinstance(heard, LeadIn) or heard.began is None else heard.began
    _, first = turn.dialogue.topics.get(topic, (None, 0))
    return began >= first


def answers_the_question(turn: Turn, heard: Said) -> bool:
    """A bare number or name does so only once the table has been told whom the question is for."""
    pending = turn.dialogue.pending
    if pending is None or not began_in(turn, heard, "ask"):
        return False
    return pending.audible or not (pending.ask.seat or pending.ask.seats)


def update_question(turn: Turn) -> None:
    dialogue = turn.dialogue
    if dialogue.attention and _has_lapsed(turn, dialogue.attention):
        dialogue.attention = None
    question = _question(turn) if turn.scene.hears else None
    changed = {
        topic: (mark, dialogue.question_id + 1)
        for topic, mark in _topics(turn).items()
        if topic not in dialogue.topics or dialogue.topics[topic][0] != mark
    }
    if changed or question != dialogue.question:
        dialogue.question_id += 1
        dialogue.question = question
        dialogue.topics = {**dialogue.topics, **changed}
        turn.effects.append(Listen(question and replace(question, id=dialogue.question_id)))


def with_names(question: Question, view: View) -> Question:
    """Players answer to their names, to how those are said, and to their rabbits' colours."""
    pronunciations = (Choice(player.name, _as_said(player, view)) for player in view.players)
    return replace(
        question,
        names=tuple(player.name for player in view.players),
        aliases=tuple(alias for player in view.players for alias in _other_names(player, view)),
        pronunciations=tuple(choice for choice in pronunciations if choice.phrases),
    )


def _has_lapsed(turn: Turn, attention: Attention) -> bool:
    return attention.until <= turn.scene.now or attention.step != turn.view.step or not turn.scene.hears


def _topics(turn: Turn) -> dict[str, Hashable]:
    pending = turn.dialogue.pending
    audible = pending and bool(pending.ask.seat or pending.ask.seats) and pending.audible
    nearly = pending and pending.nearly
    return {"round": turn.draft.serial, "step": turn.view.step, "ask": (turn.mark("ask"), audible, nearly)}


def _question(turn: Turn) -> Question:
    view = turn.view
    attention = turn.dialogue.attention
    teller = view.player(view.storyteller)
    has_clue = view.clue is not None or view.mimed
    wants_clue = view.phase in ("clue", "cards") or (view.phase == "ballot" and not has_clue)
    # A seated Maya would take in a newcomer called Mia, whose name sounds so like hers.
    seated = () if turn.scene.idle else [player.name for player in view.players]
    asked = _asked(turn)
    unasked = _unasked(turn)
    resting = turn.dialogue.pending is not None and turn.dialogue.pending.resting
    question = phrases.question(
        0,
        turn.language,
        wake=turn.scene.wake,
        answers=tuple(dict.fromkeys(asked + unasked)),
        highest=_highest_slot(turn),
        lead_in=wants_clue and not view.short and not view.paused,
        dictation=attention is not None and attention.kind == "bare",
        dictation_language=(teller and teller.language) or None,
        vocabulary=tuple(regular.name for regular in turn.scene.regulars if regular.name not in seated),
        prompted=bool(asked) and not resting,
        revise=True,
        edition=view.settings.rules,
    )
    # People say the wake phrase before an answer too.
    if question.commands:
        left_out = {command.key for command in question.commands} | _NEVER_CALLED
        called = tuple(answer for answer in question.answers if answer.key not in left_out)
        question = replace(question, commands=question.commands + called)
    if resting:
        answers = tuple(answer for answer in question.answers if answer.key in unasked)
        question = replace(question, answers=answers)
    if has_clue:
        question = replace(question, lead_ins=_first_person(question))
    return with_names(question, view)


def _highest_slot(turn: Turn) -> int:
    view = turn.view
    highest = view.slots
    if view.last_round and _may_fix(turn):
        highest = max(highest, view.last_round.slots)
    return highest or _MOST_SLOTS


def _asked(turn: Turn) -> tuple[str, ...]:
    ask = turn.ask
    if ask is None or (ask.kind == "confirm" and turn.view.settings.confirm == "tap"):
        return ()
    keys = _ANSWERS[ask.kind]
    beside_phones = ask.kind in ("dials", "number", "review") and turn.may_report and not turn.only_dials
    if beside_phones or (ask.kind == "who" and turn.draft.begun):
        keys += ("report",)
    if ask.kind == "number" and ask.part == "cards":
        keys += ("unknown",)
    if ask.kind == "number" and ask.part == "votes" and ask.given:
        keys += ("no", "done", "none")
    if turn.dialogue.pending and turn.dialogue.pending.nearly:
        keys += (*_YES_OR_NO, "correction") if ask.kind == "number" else _YES_OR_NO
    return keys


def _unasked(turn: Turn) -> tuple[str, ...]:
    view, draft = turn.view, turn.draft
    if view.paused or turn.dialogue.confirmation:
        return ()
    keys: tuple[str, ...] = ()
    if draft.last_numbers or (turn.ask and turn.ask.given):
        keys += ("correction",)
    if view.phase == "cards" and not draft.begun:
        keys += ("cards_down",)
        if turn.by_report:
            keys += ("ready",)
    if just_reported(turn) or (draft.has_votes and turn.ask is None):
        keys += ("report",)
    elif _may_fix(turn) and turn.only_dials and not draft.begun:
        keys += ("fix",)
    return keys


def _may_fix(turn: Turn) -> bool:
    return turn.view.last_round is not None and turn.view.phase in ("clue", "finished")


def _first_person(question: Question) -> tuple[str, ...]:
    """Once there is a clue, "the clue is ..." is someone repeating it."""
    return tuple(lead_in for lead_in in question.lead_ins if lead_in not in question.common_lead_ins)


def _other_names(player: PlayerView, view: View) -> tuple[Choice, ...]:
    """A second name is written out in plain words, so that it is never read as a template."""
    plain = (" ".join(phonetics.words(alias)) for alias in player.aliases)
    return (*_by_colour(player, view), *(Choice(player.name, (alias,)) for alias in plain if alias))


def _by_colour(player: PlayerView, view: View) -> tuple[Choice, ...]:
    language = view.settings.language
    colour = catalogue(language, "narration")["colour"][player.colour].casefold()
    # A player called Rosa comes before the pink rabbit.
    if any(other.name.casefold() == colour for other in view.players if other.seat != player.seat):
        return ()
    template = phrases.rule(language, "rabbit").replace("COLOUR", phrases.rule(language, player.colour))
    return (Choice(player.name, (template,)),)


def _as_said(player: PlayerView, view: View) -> tuple[str, ...]:
    ways = (speakable.spoken(text, view.settings.language) for text in (player.say, player.name))
    return tuple(dict.fromkeys(way for way in ways if way and way != player.name))
