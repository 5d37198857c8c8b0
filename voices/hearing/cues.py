"""Wake phrases and lead-ins, and where in a run of words one lies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from voices.hearing.old_grammar import Grammar, commands_of
from voices.hearing.sounds import likeness, sound, words
from voices.messages import Question

_LOOKALIKE = 0.8
_SEQUEL = 0.8


@dataclass(frozen=True)
class Cue:
    """Words that turn table talk into something meant for us."""

    kind: Literal["wake", "lead_in"]
    text: str
    language: str
    near_misses: tuple[str, ...] = ()
    #: What may follow it.
    sequels: Grammar | None = field(default=None, compare=False)

    def leads_to(self, text: str) -> bool:
        readings = self.sequels.read(text, most=1) if self.sequels else []
        return any(reading.likeness - reading.doubt >= _SEQUEL for reading in readings)


@dataclass(frozen=True)
class Place:
    """The words from `first` up to `after` sound this much like a phrase."""

    first: int
    after: int
    likeness: float


def cues_of(question: Question) -> tuple[Cue, ...]:
    """Lead-ins come first, because they win: "hey rabbit, my clue is..." gives a clue."""
    language = question.dictation_language or question.language
    # "Michael is" sounds like "my clue is", and "hey Robert" like "hey rabbit".
    cues = [
        Cue("lead_in", text, language, question.near_misses + _named(question, "{name} " + words(text)[-1]))
        for text in question.lead_ins
    ]
    if sound(question.wake):
        called = _named(question, " ".join([*words(question.wake)[:-1], "{name}"]))
        near_misses = question.near_misses + called
        cues.append(Cue("wake", question.wake, question.language, near_misses, commands_of(question)))
    return tuple(cues)


def _named(question: Question, phrase: str) -> tuple[str, ...]:
    return tuple(phrase.format(name=name) for name in question.names if sound(name))


def locate(phrase: str, said: Sequence[str]) -> Place:
    """The run of words that sounds most like the phrase; of equals, the first."""
    longest = len(words(phrase)) + 2
    spans = [(a, b) for a in range(len(said)) for b in range(a + 1, min(a + longest, len(said)) + 1)]
    if not spans:
        return Place(0, 0, 0.0)
    scores = likeness([sound(phrase)], [sound(" ".join(said[a:b])) for a, b in spans])[0]
    best = int(np.argmax(scores))
    return Place(*spans[best], float(scores[best]))


def closest_near_miss(cue: Cue, said: Sequence[str], place: Place) -> str | None:
    """The cue's known lookalike that the words there sound more like than the cue, if any.

    Of equals the longest, since "my clue" would always be more probable than "my clue is".
    """
    closest, least = None, max(place.likeness, _LOOKALIKE)
    for phrase in sorted(cue.near_misses, key=len, reverse=True):
        other = locate(phrase, said)
        if other.first < place.after and place.first < other.after and other.likeness > least:
            closest, least = phrase, other.likeness
    return closest
