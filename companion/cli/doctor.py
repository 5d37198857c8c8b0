"""The `doctor` command."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import click

from companion.appliance import checkup, sound_check
from companion.appliance.checkup import Finding
from companion.cli import config
from companion.cli import options as shared
from companion.cli.terminal import inert
from companion.languages import phrases, words
from voices.setup import SoundSetup

_Command = TypeVar("_Command", bound=Callable[..., None])

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red", "skipped": None}
_OPTIONS = (
    click.option("--host", type=shared.ADDRESS, default="0.0.0.0", help="The address to listen on."),
    click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N"),
    shared.data_dir,
    click.option("--lang", type=click.Choice(words.languages(), case_sensitive=False), default="en"),
    shared.engine,
    shared.effort,
    click.option(
        "--model", type=click.Path(file_okay=False, path_type=Path), help="A recogniser of your own."
    ),
    shared.voice,
    click.option("--mic", type=shared.DEVICE, help="Part of a microphone's name, or none."),
    click.option("--speaker", type=shared.DEVICE, help="Part of a loudspeaker's name, or none."),
    config.option,
)


def checked_options(command: _Command) -> _Command:
    """Those options of `play` that change what there is to check."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def sound_setup(options: dict[str, Any]) -> SoundSetup:
    return SoundSetup(
        shared.device(options["mic"]),
        shared.device(options["speaker"]),
        options["engine"],
        options["voice"],
        options["lang"],
        recogniser_folder=options["model"],
        effort=options["effort"],
    )


@click.command()
@checked_options
def doctor(**options: Any) -> None:
    """Check everything that a game needs, and say how to mend what is wrong."""
    if not examine(options):
        raise click.exceptions.Exit(1)


def examine(options: dict[str, Any]) -> bool:
    """Print each finding as it is made. Returns whether none was a failure."""
    failed = []
    for finding in _findings(options):
        grade = click.style(f"{finding.grade:8}", fg=_COLOURS[finding.grade])
        # A device chooses its own name.
        click.echo(f"{grade} {finding.subject:11} {inert(finding.detail)}")
        if finding.grade == "failed":
            failed.append(finding.subject)
    click.echo(f"To mend: {', '.join(dict.fromkeys(failed))}." if failed else "Ready to play.")
    return not failed


def _findings(options: dict[str, Any]) -> Iterator[Finding]:
    setup = sound_setup(options)
    yield from checkup.libraries()
    yield checkup.models(setup)
    if setup.microphone is None and setup.speaker is None:
        yield Finding("sound", "skipped", "switched off")
    else:
        sentence = max(phrases.examples(setup.language).values(), key=len)
        yield from sound_check.findings(setup, sentence, click.echo if sys.stdin.isatty() else None)
    yield checkup.address()
    yield checkup.port(options["host"], options["port"])
    yield checkup.disk(options["data_dir"])
