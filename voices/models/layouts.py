"""Tells from its files what model a folder holds, without loading it."""

import json
from pathlib import Path
from typing import Annotated

from msgspec import DecodeError, Meta, Struct
from msgspec.json import decode

from voices.engines import ENGINES

_DEPTH = 3


class _Audio(Struct):
    sample_rate: Annotated[int, Meta(ge=8000, le=48000)]


class _Phonemiser(Struct):
    #: eSpeak would take a path here too.
    voice: Annotated[str, Meta(pattern=r"\A[\w-]{2,40}\Z")]


class _PiperSettings(Struct):
    """All that Piper cannot speak without."""

    audio: _Audio
    espeak: _Phonemiser
    num_symbols: int
    num_speakers: int
    phoneme_id_map: Annotated[dict[str, list[int]], Meta(min_length=1)]


def kind_of(folder: Path) -> str | None:
    """The kind of model that can be loaded from `folder` as it is."""
    try:
        for name, engine in ENGINES.items():
            if any(_has(folder, *layout) for layout in engine.layouts):
                return name
        if _has(folder, "model_quantized.onnx", "tokenizer.json"):
            return "meaning"
        return "piper" if piper_weights(folder) else None
    except OSError:
        return None


def piper_weights(folder: Path) -> Path | None:
    """The first voice in `folder` that has its settings beside it."""
    voices = sorted(folder.glob("*.onnx"))
    return next((path for path in voices if _has(folder, path.name, f"{path.name}.json")), None)


def are_piper_settings(path: Path) -> bool:
    try:
        decode(path.read_bytes(), type=_PiperSettings)
    except (DecodeError, UnicodeDecodeError):
        return False
    return True


def needs_conversion(folder: Path) -> bool:
    """Whether `folder` holds Whisper as OpenAI publishes it."""
    return _has(folder, "model.safetensors", "config.json") and kind_of(folder) is None


def knows_only_english(folder: Path) -> bool:
    """Whether a converted Whisper is one of the `.en` models, whatever it is called."""
    try:
        return bool(json.loads((folder / "config.json").read_bytes())["lang_ids"] == [])
    except (OSError, ValueError, LookupError, TypeError):
        return False


def find(folder: Path) -> Path | None:
    """`folder`, or the folder a little way inside it, that holds a model: archives often wrap one."""
    for depth in range(_DEPTH):
        for inner in sorted(folder.glob("/".join("*" * depth))) if depth else [folder]:
            if (
                inner.is_dir()
                and "__MACOSX" not in inner.parts
                and (kind_of(inner) or needs_conversion(inner))
            ):
                return inner
    return None


def _has(folder: Path, *names: str) -> bool:
    return all((folder / name).is_file() and (folder / name).stat().st_size for name in names)
