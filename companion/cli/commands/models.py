"""The `models` command."""

from pathlib import Path

import click

from companion.cli import options
from companion.cli.downloads import fetch_for, get_with_progress
from companion.languages.catalogue import languages
from voices.models.catalogue import StoreError
from voices.models.choice import Engine, Voice
from voices.models.effort import Effort
from voices.models.store import ModelStore


@click.group(invoke_without_command=True)
@click.pass_context
def models(context: click.Context) -> None:
    """List, download, import and remove speech models."""
    if context.invoked_subcommand is None:
        context.invoke(_list)


@models.command("list")
def _list() -> None:
    """Show the models that are installed, and those that can be downloaded."""
    store = ModelStore()
    installed = store.installed()
    for name in dict.fromkeys([*store.catalogue, *installed]):
        if name in installed:
            size = sum(path.stat().st_size for path in (store.root / name).rglob("*") if path.is_file())
            click.echo(f"{name:30} {size / 1e6:4.0f} MB  installed")
        else:
            click.echo(f"{name:30} {store.catalogue[name].megabytes:4} MB  to download")
    click.echo(f"Models are kept in {store.root}")


@models.command("get")
@click.argument("names", nargs=-1)
@click.option("--lang", default="en", type=click.Choice(languages(), case_sensitive=False))
@options.engine
@options.voice
@options.effort
def _download(names: tuple[str, ...], lang: str, engine: Engine, voice: Voice, effort: Effort) -> None:
    """Download models by name, or with no name those that suit this machine."""
    store = ModelStore()
    if not names:
        if not fetch_for(lang, engine, voice, again=True, effort=effort):
            raise click.exceptions.Exit(1)
        click.echo(f"Installed: {', '.join(store.installed())}")
    with options.plainly(StoreError):
        for name in names:
            click.echo(f"{name} is in {get_with_progress(store, name)}")


@models.command("import")
@click.argument("source", type=click.Path(path_type=Path))
@click.option("--name", help="What to install it as, such as vosk-fr, where its own name does not say.")
def _import(source: Path, name: str | None) -> None:
    """Install the model in a zip file or a folder."""
    with options.plainly(StoreError):
        click.echo(f"Installed {ModelStore().add(source, name)}.")


@models.command("remove")
@click.argument("names", nargs=-1, required=True)
def _remove(names: tuple[str, ...]) -> None:
    """Delete installed models."""
    with options.plainly(StoreError):
        for name in names:
            ModelStore().remove(name)
            click.echo(f"Removed {name}.")
