"""The `restore` command."""

from pathlib import Path

import click

from companion.cli import config, options
from companion.languages.words import render
from companion.live.storage_news import damage_report
from companion.table import backups
from companion.table.database import StorageError


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.data_dir
@config.option
def restore(file: Path, data_dir: Path) -> None:
    """Bring the games back from a backup. Those that it replaces are kept beside it."""
    try:
        with options.plainly(StorageError):
            aside, salvaged = backups.restore(file, data_dir)
    except OSError as error:
        raise click.ClickException(f"{file} was not restored: {error.strerror}.") from None
    if salvaged:
        click.echo(render(damage_report(salvaged), "en"), err=True)
    click.echo(f"The games in {file} are restored.")
    if aside:
        click.echo(f"Those that were there before are now in {aside}.")
