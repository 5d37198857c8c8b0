"""How long the narrator's words take to say."""

from collections.abc import Iterable

from companion.languages.words import Value, render
from voices.speaking import duration

#: Speeds: one that nobody notices, one that is still pleasant, and the most that can be followed.
EASY, BRISK, FASTEST = 1.15, 1.2, 1.35
#: The pause after a sentence.
_BREATH_SECONDS = 0.22


def seconds(words: Iterable[Value], language: str) -> float:
    return sum(duration.seconds(render(word, language, aloud=True)) + _BREATH_SECONDS for word in words)


def speed(needed: float, at_most: float) -> float:
    """Words that fit are not drawn out."""
    return min(at_most, max(1.0, round(needed, 2)))
