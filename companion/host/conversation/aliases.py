"""Giving a player a second name, and reading it back."""

from companion.game import actions
from companion.game.state import Seat
from companion.game.text import name_key
from companion.host.turn import Turn


def give_alias(turn: Turn, seat: Seat, name: str) -> None:
    player = turn.view.player(seat)
    assert player is not None
    read_back = turn.phrase("answer.alias", name=turn.name(seat), other=turn.written(name))
    if name_key(name) in map(name_key, (player.name, *player.aliases)):
        turn.add_words([read_back], "aside")
    else:
        turn.dialogue.on_success = (read_back,)
        turn.act(actions.Profile(seat, aliases=(*player.aliases, name)))
