"""What the free transcript says for or against a phrase that a search has pressed the same sound into.

Scores are logarithms of probability, and likenesses run from 0 to 1.
"""

from math import inf
from typing import NamedTuple

import numpy as np

from voices.hearing.grammar.phonetics import likeness, sound, words
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.whisper.captions import rounds

_FEW_WORDS, _MANY_WORDS = 3, 5
_NOTHING_LIKE, _UNLIKE, _ALIKE = 0.4, 0.65, 0.85
_MISSPELT, _STRETCHED, _PADDED, _CONTRADICTED, _BABBLE = 9.0, -4.0, -2.0, -3.0, -20.0
# The scores with which a free transcript is anyone's guess, and is plainly what was said.
_MUFFLED, _PLAIN = -2.5, -0.7


class FreeText(NamedTuple):
    text: str
    logp: float


def agreement(free: FreeText, phrase: str, grammar: Grammar) -> float:
    heard, said = words(free.text.lower()), words(phrase.lower())
    alike = _likeness(free, phrase)
    # Where phrases repeat, some sentence of those sounds like almost anything.
    if len(said) >= _MANY_WORDS and grammar.most_words < inf:
        return _between(alike, (_UNLIKE, _ALIKE), (0, _MISSPELT))
    # A hint can press any talk into one word, but the free transcript keeps its length.
    if len(said) == 1 and len(words(rounds(free.text)[0])) > _FEW_WORDS:
        return _BABBLE
    if len(heard) > _FEW_WORDS:
        return 0.0
    score = 0.0
    if len(said) > len(heard):
        score += _between(alike, (_NOTHING_LIKE, _UNLIKE), (_STRETCHED, 0))
    # "Yesterday" is not "yes, thank you".
    if len(said) > 1 and grammar.filler_words & (set(said) - set(heard)):
        score += _PADDED
    # "Shut the door", plainly heard, is not "shut down".
    if heard and alike < _ALIKE and not grammar.paths(free.text):
        score += _between(free.logp, (_MUFFLED, _PLAIN), (0, _CONTRADICTED))
    return score


def bears_out(free: FreeText, phrase: str, grammar: Grammar) -> bool:
    """Whether the phrase sounds like what was heard. Only an English transcript is close enough to tell."""
    return grammar.language != "en" or _likeness(free, phrase) >= _ALIKE


def _likeness(free: FreeText, phrase: str) -> float:
    return float(likeness([sound(free.text)], [sound(phrase)])[0, 0])


def _between(value: float, span: tuple[float, float], scores: tuple[float, float]) -> float:
    return float(np.interp(value, span, scores))
