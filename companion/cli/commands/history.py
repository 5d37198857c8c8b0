"""The `history` command."""

from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from companion.cli import config, options
from companion.cli.terminal import inert
from companion.table import records
from companion.table.archive import Archive
from companion.table.database import StorageError


@click.command()
@options.data_dir
@config.option
def history(data_dir: Path) -> None:
    """List past games, and each regular's record."""
    with options.plainly(StorageError):
        past = records.History(Archive(data_dir)).read()
    for unreadable in past["unreadable"]:
        warn_of_unreadable(unreadable)
    if not past["games"]:
        click.echo(f"No games have been played yet (looked in {data_dir}).")
        return
    games = Table("Game", "Date", "Box", "Rounds", "Won by", "Scores", box=None)
    for game in past["games"]:
        ranked = sorted(game["players"], key=lambda player: -player["score"])
        scores = ", ".join(f"{player['name']} {player['score']}" for player in ranked)
        winners = ", ".join(game["winners"]) if game["finished"] else "(unfinished)"
        if game["rabbit_score"] is not None:
            scores += f", the rabbit {game['rabbit_score']}"
            winners = winners or ("the rabbit" if game["rabbit_score"] > ranked[0]["score"] else "(a draw)")
        games.add_row(
            *_cells(game["game"], game["date"][:10], game["edition"], game["rounds"], winners, scores)
        )
    regulars = Table(
        "Player",
        "Games",
        "Wins",
        "Abandoned",
        "Hours",
        "Best score",
        "Cards found",
        "Players fooled",
        box=None,
    )
    for record in (record for record in past["records"] if record["games"]):
        games_played = (record["games"], record["wins"], record["abandoned"], f"{record['minutes'] / 60:.1f}")
        found = f"{record['found']} of {record['guesses']}"
        regulars.add_row(*_cells(record["name"], *games_played, record["best"], found, record["fooled"]))
    pairs = Table("Against the rabbit", "Games", "Wins", "Lost", box=None)
    for pair in past["pairs"]:
        names = " and ".join(player["name"] for player in pair["players"])
        pairs.add_row(*_cells(names, pair["games"], pair["wins"], pair["lost"]))
    Console().print(games, *(part for table in (regulars, pairs) if table.rows for part in ("", table)))


def warn_of_unreadable(game: int) -> None:
    click.echo(f"Game {game} cannot be read, so it is left out.", err=True)


def _cells(*values: object) -> list[Text]:
    """As `Text`, so that a name is never read as markup."""
    return [Text(inert(str(value)), overflow="fold") for value in values]
