"""Whole games, played straight into a table."""

import subprocess
import time
from unittest import mock

from companion.game import actions
from companion.table import pictures


def play_round(table, clue="the moon"):
    """Everyone finds the card, so all but the storyteller get 2."""
    table.apply(actions.Clue(clue))
    teller = table.game.round.storyteller
    table.apply(actions.Tally({seat: (teller,) for seat in table.game.round.seats if seat != teller}))


def begin(table, *names):
    table.apply(actions.NewGame())
    for name in names or ("Ana", "Ben", "Mia"):
        table.apply(name if isinstance(name, actions.AddPlayer) else actions.AddPlayer(name))
    table.apply(actions.Start(table.game.players[0].seat))


def play_game(table, *names):
    """The first of them loses. It stays on its ending, and its number is returned."""
    begin(table, *names)
    play_round(table)
    table.apply(actions.End())
    return table.game.id


def play_games(table, count):
    """They are numbered from 2."""
    for _ in range(count):
        play_game(table)


def photograph(table, *crops):
    table.apply(actions.LayOut())
    sizes = [(crop, crop[:100]) for crop in crops]
    table.write(lambda db: pictures.save(db, table.game.id, table.game.round.number, sizes))


def everything_in(folder):
    """By another process, since closing a file here would drop SQLite's locks on it."""
    return subprocess.run(["cat", *folder.iterdir()], capture_output=True, check=True).stdout


def later(seconds):
    return mock.patch("time.time", return_value=time.time() + seconds)
