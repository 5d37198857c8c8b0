"""What `doctor --report` writes: how this machine does, with nothing of the people who play on it."""

import getpass
import json
import platform
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any

import msgspec

from companion.doctor import sound_check
from companion.doctor.checkup import Finding
from companion.table import game_rows
from companion.table.archive import Archive
from companion.table.database import StorageError
from voices.engines import ENGINES
from voices.models import choice, effort, machine
from voices.models.store import ModelStore
from voices.setup import SoundSetup

#: How every report begins, which tells it from any other file.
BEGINNING = '{\n  "report": "dixit-companion doctor"'
_PACKAGE = "dixit-companion"
#: Their details hold this machine's addresses, or what the microphone heard.
_GRADE_ONLY = ("address", "round trip")

Json = dict[str, Any]


def gather(
    setup: SoundSetup, findings: list[Finding], sentence: str, data_dir: Path, say: Callable[[str], None]
) -> str:
    """Takes a while, and speaks. `say` is told what it is doing."""
    store = ModelStore(setup.models)
    hide = _concealer(data_dir)
    say("Measuring the echo. Please keep quiet.")
    room = sound_check.survey(setup, sentence)
    say("Timing the recognisers.")
    engines = {name: _engine(store, setup, name) for name in ENGINES}
    devices = {side: [hide(name) for name in names] for side, names in room.devices.items()}
    echo = asdict(room.echo) if room.echo else None
    report = {
        "report": "dixit-companion doctor",
        "versions": _versions(),
        "machine": {"system": platform.platform(), "hardware": machine.description()},
        "language": setup.language,
        "devices": devices | {"in_use": {part: hide(name) for part, name in room.in_use.items()}},
        "effort": _effort(store, setup),
        "echo": echo,
        "engines": engines,
        "findings": [_finding(finding, hide) for finding in findings],
    }
    return json.dumps(report, indent=2) + "\n"


def _versions() -> dict[str, str]:
    found = {_PACKAGE: metadata.version(_PACKAGE), "python": platform.python_version()}
    for requirement in metadata.requires(_PACKAGE) or ():
        name = re.split(r"[^\w.-]", requirement)[0]
        is_for_developers = re.search("extra == .(dev|bench)", requirement)
        if not is_for_developers:
            with suppress(metadata.PackageNotFoundError):
                found[name] = metadata.version(name)
    return found


def _engine(store: ModelStore, setup: SoundSetup, name: str) -> Json:
    """On the model that a game would use, with one thread."""
    picks = choice.recognisers(store, setup.language, name, setup.recogniser_folder, setup.effort)
    models = [pick.folder for pick in picks if pick.engine == name]
    if not models:
        return {"model": None}
    voice = choice.piper_voices(store, setup.voice).get(setup.language)
    check = effort.spoken_check(models[0], setup.language, voice)
    if check is None:
        return {"model": models[0].name, "error": "The model or the voice did not load."}
    return {"model": models[0].name} | msgspec.structs.asdict(check)


def _effort(store: ModelStore, setup: SoundSetup) -> Json:
    timing = effort.remembered(store.root)
    whispers = choice.recognisers(store, setup.language, "whisper", effort="low")
    if timing is None and whispers:
        voice = choice.piper_voices(store, setup.voice).get(setup.language)
        timing = effort.measure(store.root, whispers[0].folder, setup.language, voice)
    return {
        "asked": setup.effort,
        "level": effort.level_of(setup.effort, store.root),
        "measured": msgspec.to_builtins(timing),
    }


def _finding(finding: Finding, hide: Callable[[str], str]) -> Json:
    detail = None if finding.subject in _GRADE_ONLY else hide(finding.detail)
    return {"subject": finding.subject, "grade": finding.grade, "detail": detail}


def _concealer(data_dir: Path) -> Callable[[str], str]:
    """People call their headphones and their folders after themselves."""
    names = sorted({*_players(data_dir), *_login()}, key=len, reverse=True)
    home = str(Path.home())

    def hide(text: str) -> str:
        if len(home) > 1:
            text = text.replace(home, "~")
        for name in names:
            # With the s of "Anas Kopfhörer".
            text = re.sub(rf"(?<![^\W_]){re.escape(name)}(?=s?(?![^\W_]))", "*", text, flags=re.IGNORECASE)
        return text

    return hide


def _players(data_dir: Path) -> Iterable[str]:
    """Those who have played, and those who are still in the lobby."""
    archive = Archive(data_dir)
    names: list[str] = []
    with suppress(StorageError):
        names += [regular["name"] for regular in archive.regulars()]
        with archive.reading() as db:
            latest = db and game_rows.latest_readable(db)
        if latest:
            names += [player.name for player in latest.players]
    return names


def _login() -> Iterable[str]:
    try:
        return [getpass.getuser()]
    except (KeyError, OSError):
        return []
