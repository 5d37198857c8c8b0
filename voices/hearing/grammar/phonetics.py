"""Compares words by roughly how they sound, whatever their script or spelling."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

# `\w` leaves out combining accents, and the vowel signs of the scripts of South Asia.
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0eff])+"
_WORD = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*")

# Spellings that sound alike in English, French, German or Spanish, in the order of rewriting.
_SPELLINGS = [
    (re.compile(spelling), sound)
    for spelling, sound in (
        (r"[^a-z0-9]", ""),
        (r"ph", "f"),
        (r"^(k(?=n)|w(?=r))", ""),
        (r"(?<=[aeiou])gh", ""),
        (r"ch(?=[rl])", "k"),
        (r"t?s?ch|sh", "S"),
        (r"c(?=[eiy])|z", "s"),
        (r"ck|qu?|c", "k"),
        (r"x", "ks"),
        (r"(?<=[a-z])h", ""),
        (r"ee|ea|ie$|y", "i"),
        (r"oo|ou|ew|ue$", "u"),
        (r"(?<=[aeiou][^aeiou])e$", ""),
        (r"(\D)\1+", r"\1"),
    )
]
# Sounds that a recogniser confuses in a noisy room.
_FAMILIES = str.maketrans("eioubdgvmSjw", "aaaaptkfnssa")


def words(text: str) -> list[str]:
    """The words of a text as written, with no punctuation."""
    return _WORD.findall(text)


def ends_of_words(text: str) -> list[int]:
    """Where each of `words(text)` ends."""
    return [match.end() for match in _WORD.finditer(text)]


def sentence(text: str) -> str:
    """With a capital, and otherwise as it was."""
    return text[:1].upper() + text[1:]


def sound(text: str) -> str:
    """A key that is the same, or nearly, for texts that sound alike."""
    return "".join(_sound_of_word(word) for word in words(text))


@lru_cache(maxsize=4096)
def _sound_of_word(word: str) -> str:
    key = anyascii(word).lower()
    for spelling, replacement in _SPELLINGS:
        key = spelling.sub(replacement, key)
    return key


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
    return [key.translate(_FAMILIES) for key in keys]
