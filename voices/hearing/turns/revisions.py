"""When a closer look at free speech is taken, and when it is handed over."""

from collections.abc import Callable

from voices.heard import Dictation


class Revisions:
    """A revision is worked out one block of audio after its quick guess, which so goes out at once.

    That takes seconds, and audio piles up meanwhile. So it is handed over one block later still, when it is
    known whether anyone has begun to talk.
    """

    def __init__(self) -> None:
        self._wanted: list[Callable[[], Dictation]] = []
        self._ready: list[Dictation] = []

    def add(self, revise: Callable[[], Dictation]) -> None:
        self._wanted.append(revise)

    def advance(self) -> list[Dictation]:
        """Call once for each block. Gives those that are due."""
        due = self._ready
        self._ready = [revise() for revise in self._wanted]
        self._wanted = []
        return due

    def finish(self) -> list[Dictation]:
        """Gives them all at once."""
        return self.advance() + self.advance()

    def clear(self) -> None:
        self._wanted, self._ready = [], []
