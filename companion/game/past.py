"""What the people at a table did in the games before this one."""

from collections.abc import Mapping

from msgspec import Struct

from companion.game.state import Seat


class LastGame(Struct, frozen=True):
    """Someone's latest game with a scored round."""

    game: int
    #: In calendar days. `None` where the dates cannot be trusted.
    days_ago: int | None
    #: By the names that they have now. Empty if it was left unfinished.
    winners: tuple[str, ...]


class Career(Struct, frozen=True):
    """All but `last` count finished games only, and none counts a game against the rabbit."""

    name: str
    last: LastGame
    games: int = 0
    wins: int = 0
    #: Wins in a row, up to their latest game.
    streak: int = 0
    #: The most in one game: points, storytellers' cards found, and votes lured.
    best_score: int = 0
    best_found: int = 0
    best_fooled: int = 0


class PairRecord(Struct, frozen=True):
    """Two people's finished games against the rabbit."""

    wins: int = 0
    losses: int = 0

    def after(self, result: str) -> "PairRecord":
        return PairRecord(self.wins + (result == "duo_won"), self.losses + (result == "duo_lost"))


class Past(Struct, frozen=True):
    #: A newcomer has no entry.
    seats: Mapping[Seat, Career] = {}
    #: The regulars who are not in this game.
    others: tuple[Career, ...] = ()
    #: For any two in this game who have played the rabbit together.
    pairs: Mapping[frozenset[Seat], PairRecord] = {}
