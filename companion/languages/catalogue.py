"""A language's data. Each kind of it is a folder of TOML files, which are read as one."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in _FOLDER.glob("*/narration")))


@cache
def catalogue(language: str, kind: str) -> dict[str, Any]:
    """`kind` is `listening`, `narration`, `pages` or `refusals`."""
    whole: dict[str, Any] = {}
    for path in sorted((_FOLDER / language / kind).glob("*.toml")):
        _merge(whole, tomllib.loads(path.read_text(encoding="utf-8")), path)
    return whole


def _merge(whole: dict[str, Any], part: dict[str, Any], path: Path) -> None:
    for key, entry in part.items():
        if key not in whole:
            whole[key] = entry
        elif isinstance(entry, dict):
            _merge(whole[key], entry, path)
        else:
            raise ValueError(f"{path} has the key {key!r}, which another file has too.")
