"""Wake phrases and lead-ins, and the talk that must not pass for one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from voices.hearing.grammar.phonetics import words
from voices.hearing.grammar.phrases import Grammar, commands_of
from voices.hearing.grammar.pronunciation import spellings_of
from voices.messages import Choice, Question


@dataclass(frozen=True)
class Cue:
    """Words that turn table talk into something meant for us."""

    kind: Literal["wake", "lead_in"]
    text: str
    language: str
    near_misses: tuple[str, ...] = ()
    #: What may follow it.
    sequels: Grammar | None = field(default=None, compare=False)
    #: True for words so common that they count only at the start of a sentence.
    opens_a_sentence: bool = False


def cues_of(question: Question) -> tuple[Cue, ...]:
    language = question.dictation_language or question.language
    withdrawn = tuple(text for text in question.common_lead_ins if text not in question.lead_ins)
    cues = []
    for text in question.lead_ins:
        # "Michael is" sounds like "my clue is".
        near_misses = question.near_misses + withdrawn + _with_each_name(question, "", words(text)[-1])
        cues.append(Cue("lead_in", text, language, near_misses, None, text in question.common_lead_ins))
    if wake := words(question.wake):
        # And "hey Robert" like "hey rabbit".
        near_misses = question.near_misses + _with_each_name(question, " ".join(wake[:-1]), "")
        cues.append(Cue("wake", question.wake, question.language, near_misses, commands_of(question)))
    return tuple(cues)


@lru_cache(maxsize=8)
def grammar_of(cues: Sequence[Cue]) -> Grammar:
    """Each cue's key is its place among them."""
    choices = [Choice(str(index), _spellings(cue)) for index, cue in enumerate(cues)]
    near_misses = dict.fromkeys(phrase for cue in cues for phrase in cue.near_misses)
    return Grammar((*choices, Choice("", tuple(near_misses))), Question(0, cues[0].language))


def _spellings(cue: Cue) -> tuple[str, ...]:
    """A wake phrase may be a made-up word, so it is also taken by its sound."""
    plain = " ".join(words(cue.text))
    by_sound = spellings_of(plain, cue.language) if cue.kind == "wake" else ""
    return (plain, by_sound) if by_sound else (plain,)


def _with_each_name(question: Question, before: str, after: str) -> tuple[str, ...]:
    names = (words(name) for name in question.names)
    return tuple(" ".join([before, *name, after]) for name in names if name)
