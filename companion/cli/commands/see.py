"""`see`: photos through the same search for cards as in a game."""

import json
from pathlib import Path

import click

from companion.cli.terminal import inert
from companion.pictures import photos
from companion.pictures.messages import MOST_BYTES, MOST_CARDS, PhotoError

_CAUSES = {
    "not_a_photo": "is not a whole JPEG, PNG or WebP picture",
    "heic_photo": "is a HEIC photo, which cannot be read. Export it as a JPEG",
    "photo_too_large": "is larger than {limit} MB",
    "photo_too_many_pixels": "has more than {limit} million pixels",
    "photo_failed": "could not be searched: the photo process failed, or ran out of time or memory",
}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--cards", metavar="N", type=click.IntRange(1, MOST_CARDS), help="How many cards there are.")
def see(files: tuple[str, ...], cards: int | None) -> None:
    """Say where the cards are in each photo, as one line of JSON."""
    failed = False
    for file in files:
        line = _look_at(file, cards)
        if "error" in line:
            failed = True
            click.echo(inert(f"Error: {line['error']}"), err=True)
        elif not line["cards"]:
            click.echo(inert(f"No cards were found in {file}."), err=True)
        click.echo(json.dumps(line))
    if failed:
        raise click.exceptions.Exit(1)


def _look_at(file: str, count: int | None) -> dict[str, object]:
    try:
        with Path(file).open("rb") as opened:
            found = photos.find(opened.read(MOST_BYTES + 1), count)
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except PhotoError as error:
        cause = _CAUSES[error.code].format(limit=error.limit)
    else:
        return {"file": file, "cards": found.cards, "width": found.width, "height": found.height}
    return {"file": file, "cards": [], "error": f"{file} {cause}."}
