"""How alike two texts sound, and where in a sentence a phrase lies."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from voices.hearing.grammar.phonetics import FAMILIES, sound, words


def likeness(these: Sequence[str], those: Sequence[str]) -> NDArray[np.float32]:
    """How alike each of these keys is to each of those, from 0 to 1."""
    exact = cdist(these, those, scorer=Indel.normalized_similarity)
    rough = cdist(_roughly(these), _roughly(those), scorer=Indel.normalized_similarity)
    return np.asarray((exact + rough) / 2, np.float32)


@dataclass(frozen=True)
class Place:
    """The words from `first` up to `after` sound this much like a phrase."""

    first: int
    after: int
    likeness: float


def locate(phrase: str, said: Sequence[str]) -> Place:
    """The run of words that sounds most like the phrase; of equals, the first."""
    longest = len(words(phrase)) + 2
    spans = [(a, b) for a in range(len(said)) for b in range(a + 1, min(a + longest, len(said)) + 1)]
    if not spans:
        return Place(0, 0, 0.0)
    scores = likeness([sound(phrase)], [sound(" ".join(said[a:b])) for a, b in spans])[0]
    best = int(np.argmax(scores))
    return Place(*spans[best], float(scores[best]))


def _roughly(keys: Sequence[str]) -> list[str]:
    return [key.translate(FAMILIES) for key in keys]
