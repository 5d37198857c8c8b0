"""How long the narrator's words take to say."""

from collections.abc import Iterable

from companion.languages.words import Value, render
from voices.speaking import duration


def seconds(words: Iterable[Value], language: str) -> float:
    return duration.seconds(" ".join(render(word, language, aloud=True) for word in words))
