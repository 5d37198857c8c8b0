"""Defaults for the options of `play` from one TOML file, read as people save it."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any

import click
import platformdirs

LARGEST_FILE = 65_536
_NOT_IN_A_FILE = ("config", "new", "help")
_BACKSLASHES = (
    r"Between double quotes a backslash begins an escape, as \t does a tab. "
    r"Put a Windows path between single quotes: data_dir = 'D:\table'."
)


def _usual_path() -> Path:
    return platformdirs.user_config_path("dixit-companion") / "config.toml"


def _load(context: click.Context, option: click.Parameter, given: Path | None) -> None:
    path = given or _usual_path()
    if given or path.exists():
        context.default_map = _checked(context, path, _read(path))


option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    envvar="DIXIT_CONFIG",
    is_eager=True,
    expose_value=False,
    callback=_load,
    help="A TOML file of defaults for the options of play.",
)


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise click.ClickException(f"{path} cannot be read: {error.strerror}.") from None
    if len(raw) > LARGEST_FILE:
        raise click.ClickException(f"{path} is larger than the limit of {LARGEST_FILE} bytes.")
    if len(raw) < len("a=''"):
        return {}
    from bs4 import UnicodeDammit  # Slow to import, and most runs have no file.

    text = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    try:
        return tomllib.loads("\n".join(text.splitlines()).replace("\u00a0", " "))
    except (ValueError, RecursionError) as error:
        hint = 'Each line should look like: rules = "odyssey", with straight quotes.'
        if "\\" in text:
            hint += f" {_BACKSLASHES}"
        raise click.ClickException(f"{path} is not valid TOML: {error}. {hint}") from None


def _checked(context: click.Context, path: Path, written: dict[str, Any]) -> dict[str, Any]:
    # Every command that reads the file holds it to the options of `play`.
    commands = context.find_root().command
    assert isinstance(commands, click.Group)
    play = commands.get_command(context, "play")
    assert play
    options = {o.name: o for o in play.params if o.name and o.name not in _NOT_IN_A_FILE}
    values = {}
    for key, value in written.items():
        name = key.strip().lower().replace("-", "_")
        name = {"language": "lang", "microphone": "mic"}.get(name, name)
        if name not in options:
            close = difflib.get_close_matches(name, options, 1)
            hint = f"The settings are: {', '.join(options)}."
            if close:
                hint = f"Did you mean {close[0]!r}?"
            raise click.ClickException(f"{path}: there is no setting called {key!r}. {hint}")
        if name in values:
            raise click.ClickException(f"{path}: {key!r} is given twice.")
        if not isinstance(value, str | int | float):
            raise click.ClickException(f"{path}: {key!r} must be a single word, number or phrase.")
        values[name] = str(value).strip()
        if isinstance(options[name].type, click.Path):
            if re.search(r"[\b\t\n\f\r]", str(value).rstrip()):
                raise click.ClickException(f"{path}: {key!r} holds a control character. {_BACKSLASHES}")
            values[name] = str(path.parent / Path(values[name]).expanduser())
        try:
            options[name].type.convert(values[name], None, context)
        except click.BadParameter as error:
            raise click.ClickException(f"{path}: wrong value for {key!r}: {error.message}") from None
    return values
