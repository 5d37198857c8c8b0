"""The `doctor` command."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from companion.cli import config
from companion.cli import options as shared
from companion.cli.terminal import inert
from companion.doctor import checkup, report, sound_check, wifi_check
from companion.doctor.checkup import Finding
from companion.languages import phrases
from companion.languages.catalogue import languages
from voices.setup import SoundSetup

_Command = TypeVar("_Command", bound=Callable[..., None])

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "red", "skipped": None}
_OPTIONS = (
    click.option("--host", type=shared.ADDRESS, default="0.0.0.0", help="The address to listen on."),
    click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, metavar="N"),
    shared.data_dir,
    click.option("--lang", type=click.Choice(languages(), case_sensitive=False), default="en"),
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
@click.option(
    "--report",
    "report_file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also measure this machine, and write a file to send with a bug report.",
)
def doctor(report_file: Path | None, **options: Any) -> None:
    """Check everything that a game needs, and say how to mend what is wrong."""
    if report_file:
        with _unwritten(report_file):
            _check_place(report_file)
    findings: list[Finding] = []
    well = examine(options, findings.append)
    if report_file:
        setup = sound_setup(options)
        text = report.gather(setup, findings, _sentence(setup), options["data_dir"], click.echo)
        with _unwritten(report_file):
            report_file.write_text(text, encoding="ascii", newline="\n")
        click.echo(f"Wrote {report_file}. It holds no audio, no player's name and no password.")
    if not well:
        raise click.exceptions.Exit(1)


def examine(options: dict[str, Any], note: Callable[[Finding], None] = lambda finding: None) -> bool:
    """Print each finding as it is made. Returns whether none was a failure."""
    failed = []
    for finding in _findings(options):
        note(finding)
        grade = click.style(f"{finding.grade:8}", fg=_COLOURS[finding.grade])
        # A device chooses its own name.
        click.echo(f"{grade} {finding.subject:11} {inert(finding.detail)}")
        if finding.grade == "failed":
            failed.append(finding.subject)
    if failed:
        click.echo(f"To mend: {', '.join(dict.fromkeys(failed))}.")
    else:
        click.echo("Ready to play.")
    return not failed


def _findings(options: dict[str, Any]) -> Iterator[Finding]:
    setup = sound_setup(options)
    yield from checkup.libraries()
    yield checkup.models(setup)
    if setup.microphone is None and setup.speaker is None:
        yield Finding("sound", "skipped", "switched off")
    else:
        ask = click.echo if sys.stdin.isatty() else None
        yield from sound_check.findings(setup, _sentence(setup), ask)
    yield checkup.address()
    if sys.platform == "linux":
        yield wifi_check.finding()
    yield checkup.port(options["host"], options["port"])
    yield checkup.disk(options["data_dir"])


def _sentence(setup: SoundSetup) -> str:
    """One with no name in it, since a misheard name would pass for a fault."""
    return phrases.examples(setup.language)["rule"]


def _check_place(path: Path) -> None:
    """Before the minutes of measuring. An earlier report may be replaced, and nothing else."""
    if not path.exists():
        tempfile.TemporaryFile(dir=path.parent).close()
        return
    beginning = report.BEGINNING.encode()
    if path.is_file():
        with path.open("r+b") as file:
            if file.read(len(beginning)) in (beginning, b""):
                return
    raise click.ClickException(f"{path} is there already, and is not a report. Choose another name.")


@contextmanager
def _unwritten(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}.") from None
