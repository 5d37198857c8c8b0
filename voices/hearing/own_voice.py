"""Knows the narrator's words when they come back through the microphone."""

from collections import deque

from voices.hearing.sounds import locate, words

_ALIKE = 0.85
_LINES = 2


class OwnWords:
    """The last guard, for when the echo has not been cancelled as well as it seemed."""

    def __init__(self) -> None:
        self._lines: deque[list[str]] = deque(maxlen=_LINES)

    def note(self, line: str) -> None:
        self._lines.append(words(line))

    def __contains__(self, text: str) -> bool:
        return any(locate(text, line).likeness >= _ALIKE for line in self._lines if words(text))
