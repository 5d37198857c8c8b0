"""Getting a seat, or getting it back. Everything here runs inside `Night.turn`."""

from typing import Any

from companion.game import actions, rules
from companion.game.refusal import Refusal
from companion.game.state import Game
from companion.host.signals import News
from companion.live import requests
from companion.live.night import Night


def join(night: Night, request: dict[str, Any]) -> dict[str, str]:
    asked = requests.read(request, requests.Joining)
    token = night.table.token_for(asked.key)
    held = night.table.passes.of(token)
    if asked.now is not None:
        night.table.note_clock(token, asked.now)
    if held is None:
        joining = actions.Join(asked.name, asked.colour, asked.say, asked.odyssey)
        clear_if_left(night, joining)
        night.apply(joining, grant=token)
        night.reclaims.withdraw(token)
    elif night.table.game.player(held.seat).presence == "left":
        night.apply(actions.ComeBack(), token=token)
    return _seated(night, token)


def clear_if_left(night: Night, arrival: actions.AddPlayer) -> None:
    """Whoever arrives at an ending that the players have left has come for a new game."""
    if night.table.game.ending and night.table.idle:
        # A name that is refused must change nothing.
        rules.apply(Game(), arrival)
        night.apply(actions.NewGame())


def reclaim(night: Night, request: dict[str, Any]) -> dict[str, Any] | None:
    asked = requests.read(request, requests.Reclaiming)
    table, token = night.table, night.table.token_for(asked.key)
    held = table.passes.of(token)
    if held and held.seat != asked.seat:
        # A phone may hold several seats, but each has a token of its own.
        token = table.token_for(f"{token} {asked.seat}")
        held = table.passes.of(token)
    if held:
        return _seated(night, token)
    if asked.cancel:
        night.reclaims.withdraw(token)
        return {"cancelled": True}
    player = table.game.player(asked.seat)
    if player.presence == "left":
        raise Refusal("not_playing", name=player.name)
    new = night.reclaims.ask(player.seat, token)
    phones = table.passes.seats() & {other.seat for other in table.game.seated}
    if night.reclaims.needs_consent(player.seat, phones):
        if new:
            night.tell(News("reclaim", player.seat))
        return None
    night.apply(actions.MoveSeat(player.seat), grant=token)
    night.reclaims.settle(player.seat)
    return _seated(night, token)


def _seated(night: Night, token: str) -> dict[str, str]:
    held = night.table.passes.of(token)
    assert held is not None
    night.reclaims.seen(held.seat)
    return {"token": token, "seat": held.seat}
