"""A text's words, and a key to roughly how they sound, whatever their script or spelling."""

import re
from functools import lru_cache

from anyascii import anyascii

# `\w` leaves out combining accents, and the vowel signs of the scripts of South Asia.
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0eff])+"
WORD = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*")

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
FAMILIES = str.maketrans("eioubdgvmSjw", "aaaaptkfnssa")


def words(text: str) -> list[str]:
    """The words of a text as written, with no punctuation."""
    return WORD.findall(text)


def ends_of_words(text: str) -> list[int]:
    """Where each of `words(text)` ends."""
    return [match.end() for match in WORD.finditer(text)]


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
