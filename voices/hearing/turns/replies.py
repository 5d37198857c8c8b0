"""Turns a finished utterance into a report: a command, an answer or free speech."""

from dataclasses import dataclass, replace
from typing import Literal

from voices.hearing.audio.tape import Clip, seconds
from voices.hearing.grammar.nodes import fold
from voices.hearing.grammar.phonetics import words
from voices.hearing.grammar.phrases import EXCLAMATION, answers_of, commands_of
from voices.hearing.recogniser import Recogniser, Reviser, Spot, Transcript, Verdict
from voices.hearing.turns.free_speech import dangles, end_of_lead_in, tidy
from voices.messages import Heard, Question, Reading

#: No utterance is over after a shorter pause.
SHORTEST_WAIT = seconds(0.45)

_AFTER_A_FEW_WORDS = seconds(0.72)
_AFTER_A_SENTENCE = seconds(1.1)
_FOR_THE_REST = seconds(1.4)
_FOR_THOUGHT = seconds(2.0)
_FEW_WORDS = 7
_SHORTEST_HUM = seconds(1.2)
_UNSURE_WORDS = 4
_MOST_READINGS = 5


@dataclass(frozen=True)
class Reply:
    """What to report if the speaker says no more for `wait` samples."""

    heard: Heard | None = None
    wait: int = SHORTEST_WAIT
    #: All the words that were made out.
    text: str = ""


def command(recogniser: Recogniser, clip: Clip, question: Question, after: Spot | None) -> Reply:
    verdict = recogniser.choose(clip, commands_of(question), after)
    wait = _wait(verdict, question)
    if verdict.likely:
        return Reply(_taken(question, "command", verdict), wait, verdict.text)
    # A stray word may be a cough or a neighbour, so the command is still awaited.
    stray = len(words(tidy(verdict.text, question))) < 2 and not verdict.meaning
    if stray or (after and not after.followed):
        return Reply()
    return Reply(_doubted(question, "missed", verdict), max(wait, _AFTER_A_FEW_WORDS), verdict.text)


def answer(recogniser: Recogniser, clip: Clip, question: Question, near: bool) -> Reply:
    """Only what was said `near` is asked about: a "Sorry?" to the room's noise would talk over the answer."""
    verdict = recogniser.choose(clip, answers_of(question))
    heard = None
    if verdict.meaning and verdict.meaning.key and verdict.likely:
        heard = _taken(question, "answer", verdict)
    elif verdict.kind_is_sure or (question.prompted and near and _is_an_attempt(verdict)):
        heard = _doubted(question, "unsure", verdict)
    return Reply(heard, _wait(verdict, question), verdict.text)


def dictation(
    recogniser: Recogniser, clip: Clip, question: Question, after: Spot | None, sound: int
) -> Reply:
    """`sound` is for how long the speaker made any."""
    language = question.dictation_language or question.language
    if question.revise and isinstance(recogniser, Reviser) and recogniser.revises(language):
        transcript, revising = recogniser.glance(clip, language, after), True
    else:
        transcript, revising = recogniser.transcribe(clip, language, after), False
    heard = replace(_written(question, transcript), revising=revising)
    if not heard.text:
        return Reply(Heard(question.id, "lead_in")) if heard.announced else wordless(question, sound)
    if dangles(transcript.text, question):
        return Reply(heard, _FOR_THOUGHT, heard.text)
    brief = len(words(heard.text)) <= _FEW_WORDS and not transcript.trails_off
    return Reply(heard, _AFTER_A_FEW_WORDS if brief else _AFTER_A_SENTENCE, heard.text)


def revision(reviser: Reviser, clip: Clip, question: Question, after: Spot | None, first: Heard) -> Heard:
    """Where the closer look finds no words, the first guess stands, as a doubtful one."""
    closer = _written(question, reviser.revise(clip, question.dictation_language or question.language, after))
    revised = replace(first, kind="revision", revising=False, confident=False)
    if not closer.text:
        return revised
    return replace(revised, text=closer.text, confident=closer.confident, readings=closer.readings)


def wordless(question: Question, sound: int) -> Reply:
    """A sound with no words is a clue only if it outlasts a cough or a chime."""
    if sound < _SHORTEST_HUM:
        return Reply(wait=_AFTER_A_FEW_WORDS)
    return Reply(Heard(question.id, "dictation", confident=False), _FOR_THOUGHT)


def _written(question: Question, transcript: Transcript) -> Heard:
    readings: dict[str, Reading] = {}
    for guess, chance in transcript.readings:
        if text := tidy(guess, question):
            readings.setdefault(fold(text).replace(" ", ""), Reading(chance, text=text))
    return Heard(
        question.id,
        "dictation",
        text=tidy(transcript.text, question),
        confident=transcript.confident,
        announced=end_of_lead_in(transcript.text, question) > 0,
        readings=tuple(readings.values())[:_MOST_READINGS],
    )


def _is_an_attempt(verdict: Verdict) -> bool:
    if verdict.meaning is None or (verdict.likely and verdict.meaning == EXCLAMATION):
        return False
    return bool(verdict.meaning.key) or len(words(verdict.text)) <= _UNSURE_WORDS


def _wait(verdict: Verdict, question: Question) -> int:
    said = len(words(verdict.text))
    # "For" alone is a four; "I voted for" is not.
    if verdict.unfinished or (dangles(verdict.text, question) and not (verdict.likely and said == 1)):
        return _FOR_THE_REST
    # Whoever says much takes a breath in the middle of it.
    return _AFTER_A_FEW_WORDS if said > _UNSURE_WORDS else SHORTEST_WAIT


def _taken(question: Question, kind: Literal["command", "answer"], verdict: Verdict) -> Heard:
    meaning = verdict.meaning
    assert meaning
    return Heard(
        question.id,
        kind,
        meaning.key,
        meaning.text,
        meaning.name,
        meaning.number,
        verdict.plain,
        parts=meaning.parts,
        readings=_readings(verdict) or (Reading(1.0, meaning.key, meaning.parts, verdict.text),),
    )


def _doubted(question: Question, kind: Literal["missed", "unsure"], verdict: Verdict) -> Heard:
    return Heard(question.id, kind, text=verdict.text, confident=False, readings=_readings(verdict))


def _readings(verdict: Verdict) -> tuple[Reading, ...]:
    return tuple(
        Reading(chance, meaning.key, meaning.parts, text) for meaning, text, chance in verdict.readings
    )
