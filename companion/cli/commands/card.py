"""The `card` command."""

import os
from pathlib import Path

import click

from companion.cli import config, options
from companion.cli.joining.invitation import stored_invitation
from companion.languages import words
from companion.languages.catalogue import languages
from companion.table.archive import Archive
from companion.table.database import StorageError
from web_remote.pages import card as lid
from web_remote.protocol import Invitation


@click.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="dixit-card.html",
    show_default=True,
    help="The page to write, or - for standard output.",
)
@click.option("--wifi", metavar="NAME", help="Add a code that joins this Wi-Fi network.")
@click.option("--wifi-password", metavar="TEXT", help='Asked for if left out. Give "" for an open network.')
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True, metavar="N")
@click.option("--address", type=options.ADDRESS, help="The address for the QR code, if the guess is wrong.")
@click.option("--code", type=options.CODE, help="The table code, if not the one that is kept.")
@click.option(
    "--lang",
    type=click.Choice(languages(), case_sensitive=False),
    help="The language, if not the one that the table last played in.",
)
@click.option("--wake", type=options.WAKE, help="The wake phrase, if play is given one.")
@options.data_dir
@config.option
def card(
    output: Path,
    wifi: str | None,
    wifi_password: str | None,
    port: int,
    address: str | None,
    code: str | None,
    lang: str | None,
    wake: str | None,
    data_dir: Path,
) -> None:
    """Write a card to print for the lid of the box."""
    network = _network(wifi, wifi_password)
    with options.plainly(StorageError):
        invitation = stored_invitation(data_dir, port, address)
        lang = lang or Archive(data_dir).language() or "en"
    if code:
        invitation = _with_code(invitation, code.upper())
    page = lid.render(invitation, words.page_words(lang, wake=wake), lang, network).encode()
    if str(output) == "-":
        click.echo(page)
        return
    _write(output, page)
    click.echo(f"Wrote {output}, for {invitation.url}. Open it in a browser and print it.")


def _network(name: str | None, password: str | None) -> lid.WifiLogin | None:
    if name is None:
        if password is not None:
            raise click.UsageError("--wifi-password needs --wifi, the name of the network.")
        return None
    if password is None:
        password = click.prompt("Wi-Fi password, if any", "", hide_input=True, show_default=False, err=True)
    try:
        return lid.WifiLogin(name, password or "")
    except lid.WifiError as error:
        raise click.ClickException(str(error)) from None


def _with_code(kept: Invitation, code: str) -> Invitation:
    def recoded(url: str) -> str:
        return url.removesuffix(kept.code) + code

    return Invitation(code, recoded(kept.url), kept.named_url and recoded(kept.named_url))


def _write(output: Path, page: bytes) -> None:
    """An earlier card is replaced, and nothing else is. The file is private, since it may hold a password."""
    try:
        if output.is_file() and lid.MARK.encode() in output.read_bytes():
            output.unlink()
        with os.fdopen(os.open(output, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(page)
    except OSError as error:
        raise click.ClickException(f"{output} was not written: {error.strerror}.") from None
