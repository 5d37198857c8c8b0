"""Which recogniser and which voice to use, and the first download of them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from voices.models import layouts, machine
from voices.models.catalogue import StoreError
from voices.models.store import ModelStore

Engine = Literal["auto", "vosk", "whisper"]
Voice = Literal["auto", "piper", "system"]
Effort = Literal["auto", "low", "medium", "high"]
#: Downloads the model of that name, or raises `StoreError`.
Getter = Callable[[str], object]

_SCOUT = "whisper-tiny"


@dataclass(frozen=True)
class Pick:
    """A recognition model that is ready to load."""

    engine: Literal["whisper", "vosk"]
    folder: Path
    #: A smaller Whisper that sifts table talk for the main one.
    scout: Path | None = None


def wanted_recognisers(language: str, engine: Engine = "auto") -> list[str]:
    """The model to download for each engine that may be used, best for this machine first."""
    small = machine.is_small()
    names = {"whisper": _SCOUT if small else "whisper-base", "vosk": f"vosk-{language}"}
    order = ["vosk", "whisper"] if small else ["whisper", "vosk"]
    return [names[kind] for kind in order if engine in ("auto", kind)]


def recognisers(
    store: ModelStore, language: str, engine: Engine = "auto", folder: Path | None = None
) -> list[Pick]:
    """The installed models that can hear `language`, best first; or the one in `folder`."""
    if folder is not None:
        return _picks(store, [folder])
    whispers = [name for name in store.installed() if name.startswith("whisper-")]
    names: list[str] = []
    for wanted in wanted_recognisers(language, engine):
        names += [wanted, *whispers] if wanted.startswith("whisper-") else [wanted]
    return _picks(store, [store.root / name for name in dict.fromkeys(names)])


def wanted_voice(store: ModelStore, language: str) -> str | None:
    """The Piper voice to download for `language`."""
    models = store.catalogue.values()
    return next((model.name for model in models if (model.kind, model.language) == ("piper", language)), None)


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


def fetch_recogniser(store: ModelStore, language: str, engine: Engine, get: Getter) -> list[str]:
    """Download the recogniser that suits best or, failing all else, another. Returns what went wrong."""
    causes: list[str] = []
    for name in wanted_recognisers(language, engine):
        try:
            get(name)
            if name.startswith("whisper-"):
                get(_SCOUT)
        except StoreError as error:
            causes.append(str(error))
        if recognisers(store, language, engine):
            break
    return causes


def fetch_voice(
    store: ModelStore, language: str, voice: Voice, get: Getter, again: bool = False
) -> list[str]:
    """Download a Piper voice if one is wanted. Returns what went wrong.

    The system's voice can stand in, so a download that failed is tried once more only if `again`.
    """
    name = wanted_voice(store, language)
    if name is None or voice == "system" or not find_spec("piper") or language in piper_voices(store):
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


def _picks(store: ModelStore, folders: list[Path]) -> list[Pick]:
    scout = store.path(_SCOUT)
    picks = []
    for folder in folders:
        kind = layouts.kind_of(folder)
        if kind == "vosk":
            picks.append(Pick(kind, folder))
        elif kind == "whisper":
            picks.append(Pick(kind, folder, None if scout == folder else scout))
    return picks
