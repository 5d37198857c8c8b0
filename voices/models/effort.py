"""How much work hearing may do on this machine: timed once, and remembered beside the models."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from voices.engines import EffortLevel
from voices.models import machine

Effort = Literal["auto", "low", "medium", "high"]

#: For each level: the most processor seconds that Whisper tiny may take over a phrase, and the least memory.
_DEMANDS: dict[EffortLevel, tuple[float, float]] = {
    "high": (0.25, 3.5e9),
    "medium": (0.6, 1.5e9),
    "low": (2.0, 0.8e9),
}
_TIMES_TINY = {"tiny": 1, "base": 2, "small": 6}
_FILE = ".effort.json"
_CHECK_SECONDS = 600


class Check(msgspec.Struct, frozen=True):
    """How a model did on a few spoken phrases."""

    right: int
    of: int
    #: Processor time for one of them.
    seconds: float


class Timing(msgspec.Struct, frozen=True):
    machine: str
    model: str
    check: Check
    #: `None` where Whisper would not keep up, or understood nothing.
    level: EffortLevel | None

    @property
    def summary(self) -> str:
        check = self.check
        result = f"{self.model} got {check.right} of {check.of} spoken phrases, in {check.seconds:.2f} s each"
        if self.level is None:
            return f"Effort: {result}, so Vosk is preferred here."
        return f"Effort: {self.level}, since {result}."


def level_of(effort: Effort, root: Path | None) -> EffortLevel:
    """Until the machine has been timed, `auto` goes by its make and its memory."""
    if effort != "auto":
        return effort
    if timing := remembered(root):
        return timing.level or "low"
    return "low" if machine.is_small() else "medium"


def keeps_up(root: Path | None) -> bool:
    timing = remembered(root)
    return timing is None or timing.level is not None


def remembered(root: Path | None) -> Timing | None:
    """Nothing, if the models have been carried to another machine."""
    if root is None:
        return None
    try:
        timing = msgspec.json.decode((root / _FILE).read_bytes(), type=Timing)
    except (OSError, msgspec.DecodeError):
        return None
    return timing if timing.machine == machine.description() else None


def measure(root: Path, model: Path, language: str, voice: Path | None) -> Timing | None:
    """Time the machine on an installed Whisper, and remember the result."""
    size = model.name.removeprefix("whisper-").removesuffix(".en")
    check = spoken_check(model, language, voice) if size in _TIMES_TINY else None
    if check is None:
        return None
    level = level_for(check.seconds / _TIMES_TINY[size], machine.memory_size()) if check.right else None
    timing = Timing(machine.description(), model.name, check, level)
    with suppress(OSError):
        (root / _FILE).write_bytes(msgspec.json.encode(timing))
    return timing


def level_for(seconds: float, memory: float) -> EffortLevel | None:
    for level, (slowest, least_memory) in _DEMANDS.items():
        if seconds <= slowest and memory >= least_memory:
            return level
    return None


def spoken_check(model: Path, language: str, voice: Path | None) -> Check | None:
    """In a process of its own. `voice` is a Piper voice. The result is `None` if it cannot be run."""
    command = [sys.executable, "-P", "-m", "voices.spoken_check", language, str(model), str(voice or "")]
    try:
        result = subprocess.run(command, capture_output=True, check=True, timeout=_CHECK_SECONDS)
        return msgspec.json.decode(result.stdout, type=Check)
    except (OSError, subprocess.SubprocessError, msgspec.DecodeError):
        return None
