"""Getting the models on a first run, and timing the machine."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from voices.engines import ENGINES
from voices.models import choice
from voices.models import effort as efforts
from voices.models.catalogue import StoreError
from voices.models.choice import Engine, Voice
from voices.models.effort import Effort
from voices.models.store import ModelStore

Print = Callable[[str], None]

#: Lies in the store from the first download until the last, so that a set-up that was cut short goes on.
_UNFINISHED = ".unfinished"


def fetch_for(
    language: str,
    engine: Engine = "auto",
    voice: Voice = "auto",
    hear: bool = True,
    speak: bool = True,
    again: bool = False,
    effort: Effort = "auto",
    say: Print | None = None,
) -> bool:
    """Download what is needed and absent, and say what was taken or what is missing.

    Silent, and offline, once set-up has finished. `again` retries what a stand-in has taken the place of.
    Without `say` it writes to stderr, with a progress bar.
    Returns whether there is a model to hear with, if one was asked for.
    """
    store = ModelStore()
    get = partial(_get_and_say, store, say) if say else partial(get_with_progress, store)
    say = say or partial(click.echo, err=True)
    first_run = hear and not choice.recognisers(store, language, engine, effort=effort)
    causes = []
    if hear and (first_run or again or (store.root / _UNFINISHED).exists()):
        _announce(store, language, engine, voice if speak else "system", effort, say)
    if first_run:
        _mark_unfinished(store, True)
        causes += choice.fetch_recogniser(store, language, engine, get, effort)
    if speak and (no_voice := choice.fetch_voice(store, language, voice, get, again or first_run)):
        say(f"{no_voice[0]} The system's voice stands in while {choice.why_no_piper(store, language)}.")
    if not hear:
        return True
    if effort == "auto":
        _time_machine(store, language, engine, say)
    if not causes and (again or (store.root / _UNFINISHED).exists()):
        causes += _fetch_the_rest(store, language, engine, effort, get)
    picks = choice.recognisers(store, language, engine, effort=effort)
    if first_run or causes:
        outcome = f"Took {picks[0].folder.name}." if picks else choice.why_no_recogniser(language, engine)
        say(" ".join([*causes, outcome]))
    if first_run and causes and picks and picks[0].engine != next(iter(ENGINES)):
        # Another engine stands in, until `models get` is run.
        _mark_unfinished(store, False)
    return bool(picks)


def get_with_progress(store: ModelStore, name: str) -> Path:
    if store.path(name) or name not in store.catalogue:
        return store.get(name)
    # Imported here because an ordinary start has nothing to download.
    from rich import progress
    from rich.console import Console

    click.echo(_downloading(store, name), err=True)
    columns = (progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn())
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task(name, visible=False)
        return store.get(
            name, lambda done, total: bar.update(task, completed=done, total=total, visible=True)
        )


def _announce(
    store: ModelStore, language: str, engine: Engine, voice: Voice, effort: Effort, say: Print
) -> None:
    """Until the machine has been timed, it is not known how much of this it can use."""
    untimed = effort == "auto" and not efforts.remembered(store.root)
    names = choice.lacking(store, language, engine, "high" if untimed else effort)
    names += filter(None, [choice.lacking_voice(store, language, voice)])
    if not names:
        return
    sizes = {name: store.catalogue[name].megabytes for name in names}
    listed = ", ".join(f"{name} ({size} MB)" for name, size in sizes.items())
    plan = f"To download once, into {store.root}: {listed}. That is {sum(sizes.values())} MB"
    say(f"{plan} at most: a slower machine takes less, as does --effort low." if untimed else f"{plan}.")


def _get_and_say(store: ModelStore, say: Print, name: str) -> Path:
    if name in store.catalogue and not store.path(name):
        say(f"{_downloading(store, name)} Phones can play meanwhile.")
    return store.get(name)


def _downloading(store: ModelStore, name: str) -> str:
    return f"Downloading {name} ({store.catalogue[name].megabytes} MB)..."


def _time_machine(store: ModelStore, language: str, engine: Engine, say: Print) -> None:
    whispers = choice.recognisers(store, language, "whisper", effort="low")
    if efforts.remembered(store.root) or not whispers or engine not in ("auto", "whisper"):
        return
    voice = choice.piper_voices(store).get(language)
    if timing := efforts.measure(store.root, whispers[0].folder, language, voice):
        say(timing.summary)


def _fetch_the_rest(
    store: ModelStore, language: str, engine: Engine, effort: Effort, get: choice.Getter
) -> list[str]:
    causes = []
    for name in choice.lacking(store, language, engine, effort):
        try:
            get(name)
        except StoreError as error:
            causes.append(str(error))
    _mark_unfinished(store, bool(causes))
    return causes


def _mark_unfinished(store: ModelStore, unfinished: bool) -> None:
    # A store that cannot be written to says so when a download fails.
    with suppress(OSError):
        if unfinished:
            store.root.mkdir(parents=True, exist_ok=True)
            (store.root / _UNFINISHED).touch()
        else:
            (store.root / _UNFINISHED).unlink(missing_ok=True)
