"""Recognising a regular at the door."""

import sqlite3

from msgspec.structs import replace

from companion.game import actions
from companion.game.refusal import Refusal
from companion.game.state import Game, Seat
from companion.game.text import name_key
from companion.table import people


def recognised(db: sqlite3.Connection, game: Game, arrival: actions.AddPlayer) -> actions.AddPlayer:
    """The arrival with their `person` filled in, and with what is remembered of them."""
    here = people.in_game(db, game.id)
    known = people.regular(db, arrival.person) if arrival.person else None
    for player in game.players:
        if known and here.get(player.seat) == known.person:
            # The rules then bring them back, or say that they are seated.
            return replace(arrival, name=player.name)
    if known and any(name_key(player.name) == name_key(arrival.name) for player in game.players):
        raise Refusal("namesake", name=known.name)
    if known is None and arrival.person != 0:
        known = people.called(db, arrival.name, here.values())
    if known is None:
        return replace(arrival, person=0)
    return replace(
        arrival,
        person=known.person,
        colour=arrival.colour or known.colour,
        say=arrival.say or known.say,
        aliases=arrival.aliases or known.aliases,
    )


def known(db: sqlite3.Connection, before: Game, game: Game, action: actions.Action) -> dict[Seat, int | None]:
    """Who is in the seats that this action has brought into the game."""
    if game.id != before.id:
        return people.in_game(db, before.id)
    if isinstance(action, actions.AddPlayer):
        return {game.players[-1].seat: action.person}
    return {}
