"""What the screens are told about pictures."""

from msgspec import Struct

from companion.game.state import Game
from companion.table.table import Table


class PictureStatus(Struct, frozen=True):
    #: The ids of the pictures of the round in play, and of the last round.
    round: str | None = None
    last_round: str | None = None
    #: Whether a photo can be taken now.
    wanted: bool = False


def picture_status(table: Table) -> PictureStatus:
    game = table.game
    round = game.round_in_play
    of_the_round = table.pictures.get(round.number) if round else None
    return PictureStatus(
        round=of_the_round,
        last_round=table.pictures.get(len(game.history)),
        wanted=photo_wanted(game),
    )


def photo_wanted(game: Game) -> bool:
    """Not before the clue, nor in a correction: the cards on the table may then be another round's."""
    round = game.round_in_play
    if round is None or game.undone or game.layout:
        return False
    return round.phase != "clue"
