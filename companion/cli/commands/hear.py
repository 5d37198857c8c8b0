"""`hear`: recordings through the same pipeline as the microphone."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli import options
from companion.cli.commands.expectations import KINDS, Expectation, expectation
from companion.cli.downloads import fetch_for
from companion.languages.catalogue import languages
from voices.models import choice
from voices.models.effort import Effort
from voices.models.store import ModelStore

if TYPE_CHECKING:
    from voices.hearing.recogniser import Recogniser


def _one_of(*options: str) -> click.Choice[str]:
    return click.Choice(options, case_sensitive=False)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--expect", default="clue", show_default=True, type=_one_of(*KINDS), help="What to listen for.")
@click.option(
    "--phrases",
    "phrase_file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="With --expect phrase: a template on each line.",
)
@click.option("--players", metavar="NAMES", help="With commas between; the storyteller first.")
@click.option("--wake", metavar="PHRASE", help="The wake phrase, where it is not the language's own.")
@options.engine
@options.effort
@click.option("--lang", default="en", show_default=True, type=_one_of(*languages()))
@click.option(
    "--model", metavar="DIR", type=click.Path(path_type=Path), help="A folder with a model of your own."
)
def hear(
    files: tuple[str, ...],
    expect: str,
    phrase_file: Path | None,
    players: str | None,
    wake: str | None,
    engine: choice.Engine,
    effort: Effort,
    lang: str,
    model: Path | None,
) -> None:
    """Say what is heard in each recording, as one line of JSON."""
    if wake is not None and not wake.strip():
        raise click.BadParameter("it needs at least one word.", param_hint="--wake")
    names = [name.strip() for name in players.split(",")] if players else []
    expected = expectation(expect, lang, wake, names, phrase_file)
    recogniser, meaning = _recogniser(lang, engine, model, effort)
    readable = [_hear_one(recogniser, meaning, expected, file) for file in files]
    if not all(readable):
        raise click.exceptions.Exit(1)


def _hear_one(recogniser: "Recogniser", meaning: Path | None, expected: Expectation, file: str) -> bool:
    # These load the speech libraries, which no other command wants in this process.
    from voices.hearing import recordings
    from voices.hearing.recogniser import WakePhraseError

    line: dict[str, object] = {"file": file, "heard": None}
    if expected.asks:
        line["asks"] = None
    try:
        reports = recordings.play(recogniser, expected.question, recordings.blocks(Path(file)), meaning)
        line["heard"] = expected.gist(reports)
        if expected.asks:
            line["asks"] = expected.asks(reports)
    except WakePhraseError as error:
        raise click.ClickException(str(error)) from error
    except recordings.RecordingError as error:
        line["error"] = str(error)
        click.echo(f"Error: {error}", err=True)
    click.echo(json.dumps(line))
    return "error" not in line


def _recogniser(
    language: str, engine: choice.Engine, folder: Path | None, effort: Effort
) -> tuple["Recogniser", Path | None]:
    """With the folder of the sentence model, if there is one."""
    from voices.hearing import engines
    from voices.hearing.recogniser import ModelError

    if folder is None and not fetch_for(language, engine, speak=False, effort=effort):
        raise click.exceptions.Exit(1)
    causes = []
    for pick in choice.recognisers(ModelStore(), language, engine, folder, effort):
        try:
            return engines.load(pick), pick.meaning
        except ModelError as error:
            causes.append(str(error))
    raise click.ClickException(" ".join(causes) or choice.why_no_recogniser(language, engine, folder))
