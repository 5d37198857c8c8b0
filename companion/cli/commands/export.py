"""The `export` command."""

import sys
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path

import click

from companion.cli import config, options
from companion.cli.commands.history import warn_of_unreadable
from companion.languages import words
from companion.languages.catalogue import languages
from companion.table.archive import Archive
from companion.table.database import StorageError
from companion.table.export import BYTE_ORDER_MARK, csv_pieces, json_pieces
from companion.table.new_file import new_file
from companion.table.picture_archive import PictureArchive
from web_remote.history import keepsake
from web_remote.history.story_pictures import StoryPictures


@click.command()
@click.option(
    "--format",
    "kind",
    type=click.Choice(["json", "csv", "html"], case_sensitive=False),
    help="JSON, unless the output's name says otherwise. HTML is a keepsake of one game.",
)
@click.option("--game", type=click.IntRange(1), metavar="N", help="One game, by its number in the history.")
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="A new file to write.")
@click.option("--lang", type=click.Choice(languages(), case_sensitive=False), default="en")
@options.data_dir
@config.option
def export(kind: str | None, game: int | None, output: Path | None, lang: str, data_dir: Path) -> None:
    """Write past games as JSON or CSV, or one as a keepsake."""
    if kind is None and output:
        kind = output.suffix[1:].lower()
    unreadable: list[int] = []
    with options.plainly(StorageError):
        past = Archive(data_dir).games(game, unreadable.append)
        newest = list(islice(past, 1))
        if game in unreadable:
            raise click.ClickException(f"Game {game} cannot be read.")
        if not newest and (game or kind == "html"):
            which = f"no game {game}" if game else "no game yet"
            raise click.ClickException(f"There is {which} in {data_dir}. The history command lists them.")
        pieces: Iterable[str]
        if kind == "html":
            _, before = Archive(data_dir).company(newest[0])
            story = newest[0].with_finale(before)
            pictures = StoryPictures(story, PictureArchive(data_dir))
            pieces = [keepsake.render(story, words.page_words(lang), lang, pictures=pictures)]
        elif kind == "csv":
            pieces = csv_pieces(chain(newest, past))
            if output:
                pieces = chain([BYTE_ORDER_MARK], pieces)
        else:
            pieces = json_pieces(chain(newest, past), unreadable)
        _write(pieces, output)
    for skipped in unreadable:
        warn_of_unreadable(skipped)


def _write(pieces: Iterable[str], output: Path | None) -> None:
    data = (piece.encode() for piece in pieces)
    try:
        if output is None:
            sys.stdout.buffer.writelines(data)
            sys.stdout.buffer.flush()
            return
        with new_file(output) as draft, draft.open("wb") as file:
            file.writelines(data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(f"{output or 'The export'} was not written: {error.strerror}.") from None
