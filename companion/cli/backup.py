"""The `backup` command."""

from pathlib import Path

import click

from companion.cli import config, options
from companion.table.archive import Archive
from companion.table.database import FILE_NAME, StorageError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.data_dir
@config.option
def backup(file: Path, data_dir: Path) -> None:
    """Write a whole copy of the stored games to a new file, also during play."""
    try:
        with options.plainly(StorageError):
            Archive(data_dir).backup(file)
    except OSError as error:
        raise click.ClickException(f"{file} was not written: {error.strerror}.") from None
    click.echo(f"The games are saved in {file}.")
    click.echo(
        f"To restore them, stop the companion, move every {FILE_NAME}* out of {data_dir}, "
        f"and put this file there as {FILE_NAME}."
    )
