"""What the narrator remembers of the game in play, so that it neither repeats itself nor misquotes."""

from dataclasses import dataclass

from companion.game.remarks import Remark


@dataclass(frozen=True)
class Told:
    game: int = 0
    #: Each remark that was made, with its round. `None` until a round has been heard.
    remarks: tuple[tuple[int, Remark], ...] | None = None
    #: The clues that were typed, or heard for sure.
    sure_clues: frozenset[str] = frozenset()
