"""Turns a finished utterance into a report: a command, an answer or free speech."""

from dataclasses import dataclass
from typing import Literal

from voices.hearing.free_speech import dangles, end_of_lead_in, tidy
from voices.hearing.old_grammar import answers_of, commands_of
from voices.hearing.recogniser import Recogniser, Spot, Verdict
from voices.hearing.sounds import words
from voices.hearing.tape import Clip, seconds
from voices.messages import Heard, Question

#: No utterance is over after a shorter pause.
SHORTEST_WAIT = seconds(0.45)

_AFTER_A_FEW_WORDS = seconds(0.72)
_AFTER_A_SENTENCE = seconds(1.1)
_FOR_THE_REST = seconds(1.2)
_FOR_THOUGHT = seconds(2.0)
_FEW_WORDS = 7
_SHORTEST_HUM = seconds(1.2)
_UNSURE_WORDS = 4


@dataclass(frozen=True)
class Reply:
    """What to report if the speaker says no more for `wait` samples."""

    heard: Heard | None = None
    wait: int = SHORTEST_WAIT


def command(recogniser: Recogniser, clip: Clip, question: Question, after: Spot | None) -> Reply:
    verdict = recogniser.choose(clip, commands_of(question), after)
    if verdict.likely:
        return Reply(_report(question, "command", verdict), _wait(verdict, question))
    # A stray word may be a cough or a neighbour, so the command is still awaited.
    if len(words(tidy(verdict.text, question))) < 2 or (after and not after.followed):
        return Reply()
    return Reply(Heard(question.id, "missed", text=verdict.text), _AFTER_A_FEW_WORDS)


def answer(recogniser: Recogniser, clip: Clip, question: Question, near: bool) -> Reply:
    """Only what was said `near` is asked about: a "Sorry?" to the room's noise would talk over the answer."""
    verdict = recogniser.choose(clip, answers_of(question))
    heard = None
    if verdict.meaning and verdict.meaning.key and (verdict.likely if question.prompted else verdict.plain):
        heard = _report(question, "answer", verdict)
    elif verdict.meaning and question.prompted and near and len(words(verdict.text)) <= _UNSURE_WORDS:
        exclaimed = verdict.likely and verdict.meaning.text in question.interjections
        heard = None if exclaimed else Heard(question.id, "unsure", text=verdict.text, confident=False)
    return Reply(heard, _wait(verdict, question))


def dictation(
    recogniser: Recogniser, clip: Clip, question: Question, after: Spot | None, sound: int
) -> Reply:
    """`sound` is for how long the speaker made any."""
    transcript = recogniser.transcribe(clip, question.dictation_language or question.language, after)
    text = tidy(transcript.text, question)
    announced = end_of_lead_in(transcript.text, question) > 0
    if not text:
        return Reply(Heard(question.id, "lead_in")) if announced else wordless(question, sound)
    heard = Heard(question.id, "dictation", text=text, confident=transcript.confident, announced=announced)
    if dangles(transcript.text, question):
        return Reply(heard, _FOR_THOUGHT)
    brief = len(words(text)) <= _FEW_WORDS and not transcript.trails_off
    return Reply(heard, _AFTER_A_FEW_WORDS if brief else _AFTER_A_SENTENCE)


def wordless(question: Question, sound: int) -> Reply:
    """A sound with no words is a clue only if it outlasts a cough or a chime."""
    if sound < _SHORTEST_HUM:
        return Reply(wait=_AFTER_A_FEW_WORDS)
    return Reply(Heard(question.id, "dictation", confident=False), _FOR_THOUGHT)


def _wait(verdict: Verdict, question: Question) -> int:
    # "For" alone is a four; "I voted for" is not.
    complete = verdict.likely and len(words(verdict.text)) == 1
    return _FOR_THE_REST if dangles(verdict.text, question) and not complete else SHORTEST_WAIT


def _report(question: Question, kind: Literal["command", "answer"], verdict: Verdict) -> Heard:
    assert verdict.meaning
    meaning = verdict.meaning
    return Heard(question.id, kind, meaning.key, meaning.text, meaning.name, meaning.number, verdict.plain)
