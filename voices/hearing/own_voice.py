"""Knows the narrator's words when they come back through the microphone."""

from collections import deque
from collections.abc import Sequence

from voices.hearing.sounds import locate, words
from voices.messages import Choice

_ALIKE = 0.85
_LINES = 2


class OwnWords:
    """The last guard, for when the echo has not been cancelled as well as it seemed."""

    def __init__(self) -> None:
        self._lines: deque[list[str]] = deque(maxlen=_LINES)

    def note(self, line: str) -> None:
        self._lines.append(words(line))

    def hold(self, text: str, numerals: Sequence[Choice]) -> bool:
        """Whether the text sounds like a piece of one of its last lines."""
        in_letters = {number.key: number.phrases[0] for number in numerals if number.phrases}

        def spelt(said: list[str]) -> list[str]:
            return [in_letters.get(word, word) for word in said]

        piece = " ".join(spelt(words(text)))
        return bool(piece) and any(locate(piece, spelt(line)).likeness >= _ALIKE for line in self._lines)
