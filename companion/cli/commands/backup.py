"""The `backup` command."""

from pathlib import Path

import click

from companion.cli import config, options
from companion.languages.words import render
from companion.live.storage_news import damage_report
from companion.table import backups
from companion.table.database import StorageError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.data_dir
@config.option
def backup(file: Path, data_dir: Path) -> None:
    """Write a whole copy of the stored games to a new file, also during play."""
    try:
        with options.plainly(StorageError):
            salvaged = backups.back_up(data_dir, file)
    except OSError as error:
        raise click.ClickException(f"{file} was not written: {error.strerror}.") from None
    if salvaged:
        click.echo(render(damage_report(salvaged), "en"), err=True)
    click.echo(f"The games are saved in {file}. The restore command brings them back.")
