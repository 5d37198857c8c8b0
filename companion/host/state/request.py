"""One thing that the table has asked of the companion."""

from dataclasses import dataclass

from companion.game.state import Seat
from companion.game.views import View


@dataclass(frozen=True)
class Request:
    #: A key of `commands` or `samples` in a language's `listening/`.
    key: str
    #: Each name, number and mark as (role, value), in the order spoken.
    parts: tuple[tuple[str, str], ...] = ()
    text: str = ""
    #: A request that is not sure may be answered, but needs a yes before it changes anything.
    sure: bool = True

    def values(self, role: str) -> list[str]:
        return [value for part, value in self.parts if part == role]

    def value(self, role: str) -> str:
        """The last word stands. Empty if there was none."""
        return "".join(self.values(role)[-1:])

    def seats(self, view: View) -> list[Seat]:
        """Of the players who are named, each once."""
        seats = {player.name: player.seat for player in view.gone + view.players}
        return [seats[name] for name in dict.fromkeys(self.values("name")) if name in seats]
