"""Getting a seat, or getting it back. Everything here runs inside `Session.locked`."""

from typing import Any

from companion.game import actions, rules
from companion.game.refusal import Refusal
from companion.game.state import Game, Seat
from companion.host.signals import News
from companion.live.session import Session
from companion.live.web import requests
from companion.table.tokens import Tokens


def join(session: Session, request: dict[str, Any]) -> dict[str, str]:
    asked = requests.read(request, requests.Joining)
    token = session.table.token_for(asked.key)
    held = session.table.tokens.of(token)
    with session.table.told_time(token, asked.now):
        left = held is not None and session.table.game.player(held.seat).presence == "left"
        # A new game has no seat to come back to.
        if held is None or (left and asked.ordinary):
            who = (asked.name, asked.colour, asked.say)
            joining = actions.Join(*who, odyssey=asked.odyssey, person=asked.person, ordinary=asked.ordinary)
            _seat(session, joining, token)
            session.reclaims.withdraw(token)
        elif left:
            session.apply(actions.ComeBack(), token=token)
    return _seated(session, token)


def clear_if_left(session: Session, arrival: actions.AddPlayer) -> None:
    """Whoever arrives at a table that the players have left has come for a new game."""
    if session.table.deserted:
        # A name that is refused must change nothing.
        rules.apply(Game(), arrival)
        session.apply(actions.NewGame())


def unheld(game: Game, tokens: Tokens) -> set[Seat]:
    """The seats that wait for their phones, in a game that has been taken up again."""
    return {player.seat for player in game.seated if not player.dial} - tokens.seats()


def _seat(session: Session, joining: actions.Join, token: str) -> None:
    clear_if_left(session, joining)
    try:
        session.apply(joining, grant=token)
    except Refusal as refusal:
        seat = str(refusal.details.get("seat"))
        if refusal.code != "name_taken" or seat not in unheld(session.table.game, session.table.tokens):
            raise
        session.apply(actions.MoveSeat(seat), grant=token)


def reclaim(session: Session, request: dict[str, Any]) -> dict[str, Any] | None:
    asked = requests.read(request, requests.Reclaiming)
    table = session.table
    token = table.token_for(asked.key)
    held = table.tokens.of(token)
    if held and held.seat != asked.seat:
        # A phone may hold several seats, but each has a token of its own.
        token = table.token_for(f"{token} {asked.seat}")
        held = table.tokens.of(token)
    if held:
        return _seated(session, token)
    if asked.cancel:
        session.reclaims.withdraw(token)
        return {"cancelled": True}
    player = table.game.player(asked.seat)
    if player.presence == "left":
        raise Refusal("not_playing", name=player.name)
    new = session.reclaims.ask(player.seat, token)
    phones = table.tokens.seats() & {other.seat for other in table.game.seated}
    if player.seat not in unheld(table.game, table.tokens) and session.reclaims.needs_consent(
        player.seat, phones
    ):
        if new:
            session.tell(News("reclaim", player.seat))
        return None
    session.apply(actions.MoveSeat(player.seat), grant=token)
    session.reclaims.settle(player.seat)
    return _seated(session, token)


def _seated(session: Session, token: str) -> dict[str, str]:
    held = session.table.tokens.of(token)
    assert held is not None
    session.reclaims.seen(held.seat)
    return {"token": token, "seat": held.seat}
