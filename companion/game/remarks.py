"""What is worth saying about the latest round of a game."""

from msgspec import Struct

from companion.game.state import Seat


class Remark(Struct, frozen=True):
    kind: str
    seats: tuple[Seat, ...]
    count: int = 0
    of: Seat | None = None
