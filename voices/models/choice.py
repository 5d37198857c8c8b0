"""Which recogniser and which voice to use, and the first download of them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from voices.engines import ENGINES, Lineup
from voices.models import layouts
from voices.models.catalogue import CATALOGUE, SENTENCE_MODEL, StoreError
from voices.models.effort import Effort, keeps_up, level_of
from voices.models.store import ModelStore

#: "auto", or one of `ENGINES`.
Engine = str
Voice = Literal["auto", "piper", "system"]
#: Downloads the model of that name, or raises `StoreError`.
Getter = Callable[[str], object]


@dataclass(frozen=True)
class Pick:
    """A recognition model that is ready to load, with those that help it, as in `Lineup`."""

    engine: str
    folder: Path
    scout: Path | None = None
    expert: Path | None = None
    polyglot: Path | None = None
    #: 0 suits the machine.
    threads: int = 0
    #: A sentence model, which tells what a request means in words that no phrase has.
    meaning: Path | None = None
    sparing: bool = False


def wanted_recognisers(language: str, engine: Engine = "auto", effort: Effort = "auto") -> list[str]:
    """The model to download for each engine that may be used, best for this machine first."""
    return [lineup.main[0] for lineup in _lineups(ModelStore(), language, engine, effort).values()]


def recognisers(
    store: ModelStore,
    language: str,
    engine: Engine = "auto",
    folder: Path | None = None,
    effort: Effort = "auto",
) -> list[Pick]:
    """The installed models that can hear `language`, best first; or the one in `folder`."""
    if folder is not None:
        kind = layouts.kind_of(folder)
        if kind is None or kind not in ENGINES:
            return []
        lineup = ENGINES[kind].lineup(language, level_of(effort, store.root))
        return [_pick(store, kind, folder, replace(lineup, expert=()))]
    picks = []
    for kind, lineup in _lineups(store, language, engine, effort).items():
        names = [name for name in lineup.main if store.path(name)]
        if lineup.polyglot:
            # One that was brought under a name of its own may know any language.
            names += [name for name in store.installed() if _is_brought(name, kind)]
        picks += [_pick(store, kind, store.root / name, lineup) for name in names]
    return picks


def lacking(store: ModelStore, language: str, engine: Engine = "auto", effort: Effort = "auto") -> list[str]:
    """What the best engine has yet to download, in the order in which it is of use."""
    lineup = next(iter(_lineups(store, language, engine, effort).values()))
    jobs = (lineup.scout, lineup.main, (SENTENCE_MODEL,), lineup.polyglot, lineup.expert)
    return [name for name in _best_of(store, *jobs) if not store.path(name)]


def how_to_hear_better(store: ModelStore, language: str, engine: Engine, effort: Effort) -> str:
    """Empty where nothing is lacking."""
    names = lacking(store, language, engine, effort)
    if not names:
        return ""
    megabytes = sum(store.catalogue[name].megabytes for name in names)
    command = f"dixit-companion models get {' '.join(names)}"
    return f"not every model is installed: to hear better, run `{command}` ({megabytes} MB)"


def wanted_voice(store: ModelStore, language: str) -> str | None:
    """The Piper voice to download for `language`."""
    models = store.catalogue.values()
    return next((model.name for model in models if (model.kind, model.language) == ("piper", language)), None)


def lacking_voice(store: ModelStore, language: str, voice: Voice) -> str | None:
    """The Piper voice that has yet to be downloaded, if one would be used."""
    if voice == "system" or not find_spec("piper") or language in piper_voices(store):
        return None
    return wanted_voice(store, language)


def piper_voices(store: ModelStore, voice: Voice = "auto") -> dict[str, Path]:
    """The installed Piper voice of each language that has one."""
    if voice == "system" or not find_spec("piper"):
        return {}
    found: dict[str, Path] = {}
    for name in store.installed():
        language = name.removeprefix("piper-").partition("_")[0]
        if name.startswith("piper-") and (language not in found or name == wanted_voice(store, language)):
            found[language] = store.root / name
    return found


def why_no_piper(store: ModelStore, language: str) -> str:
    """What keeps Piper from speaking `language`, and how to mend it."""
    if not find_spec("piper"):
        return "Piper is not installed: run `pip install piper-tts` for a better voice"
    if name := wanted_voice(store, language):
        return f"the Piper voice is not installed: run `dixit-companion models get {name}`"
    return f"no Piper voice is installed for the language {language!r}"


def why_no_recogniser(language: str, engine: Engine, folder: Path | None = None) -> str:
    if folder is not None:
        return f"{folder} holds no Vosk model and no converted Whisper model."
    return (
        "No speech model is installed, so nothing can be heard. Run `dixit-companion models get "
        f"{wanted_recognisers(language, engine)[0]}`, or bring one with `dixit-companion models import`."
    )


def fetch_recogniser(
    store: ModelStore, language: str, engine: Engine, get: Getter, effort: Effort = "auto"
) -> list[str]:
    """Download the least that can listen, of the engine that suits best or else of another.

    Returns what went wrong.
    """
    causes: list[str] = []
    for kind, lineup in _lineups(store, language, engine, effort).items():
        for name in _best_of(store, lineup.scout, lineup.main):
            try:
                get(name)
            except StoreError as error:
                causes.append(str(error))
            if recognisers(store, language, kind, effort=effort):
                return causes
    return causes


def fetch_voice(
    store: ModelStore, language: str, voice: Voice, get: Getter, again: bool = False
) -> list[str]:
    """Download a Piper voice if one is wanted. Returns what went wrong.

    The system's voice can stand in, so a download that failed is tried once more only if `again`.
    """
    name = lacking_voice(store, language, voice)
    if name is None:
        return []
    tried = store.root / ".tried" / name
    if tried.exists() and not again:
        return []
    try:
        get(name)
    except StoreError as error:
        with suppress(OSError):
            tried.parent.mkdir(parents=True, exist_ok=True)
            tried.touch()
        return [str(error)]
    return []


def _lineups(store: ModelStore, language: str, engine: Engine, effort: Effort) -> dict[str, Lineup]:
    kinds = [kind for kind in ENGINES if engine in ("auto", kind)]
    if effort == "auto" and not keeps_up(store.root):
        kinds.reverse()
    return {kind: ENGINES[kind].lineup(language, level_of(effort, store.root)) for kind in kinds}


def _best_of(store: ModelStore, *jobs: tuple[str, ...]) -> list[str]:
    """One model for each job."""
    best = (next((name for name in names if name in store.catalogue), None) for names in jobs)
    return list(dict.fromkeys(filter(None, best)))


def _is_brought(name: str, kind: str) -> bool:
    return name.startswith(f"{kind}-") and all(name != model.name for model in CATALOGUE)


def _pick(store: ModelStore, kind: str, folder: Path, lineup: Lineup) -> Pick:
    def first(names: tuple[str, ...]) -> Path | None:
        found = next(filter(None, map(store.path, names)), None)
        return None if found == folder else found

    scout = None if folder.name in lineup.scout else first(lineup.scout)
    polyglot = first(lineup.polyglot) if layouts.knows_only_english(folder) else None
    expert, meaning = first(lineup.expert), store.path(SENTENCE_MODEL)
    return Pick(kind, folder, scout, expert, polyglot, meaning=meaning, sparing=lineup.sparing)
