"""What this machine can do, as far as the choice of a model goes."""

import os
import platform
import re
from pathlib import Path

_BOARD = Path("/proc/device-tree/model")
_ENOUGH_MEMORY = 1.5e9


def is_small(board: str | None = None, memory: float | None = None) -> bool:
    """Whether this is a Raspberry Pi 4 or something smaller."""
    board = _board() if board is None else board
    memory = memory_size() if memory is None else memory
    if pi := re.match(r"Raspberry Pi (?:Compute Module )?(\d?)", board):
        # The first digit is the generation: a Pi 400 is a Pi 4, and a Zero has none.
        return int(pi[1] or 0) <= 4 or memory < _ENOUGH_MEMORY
    return memory < _ENOUGH_MEMORY


def description() -> str:
    """The same for as long as the hardware is."""
    return f"{_board() or platform.machine()}, {os.cpu_count()} cores, {memory_size() / 1e9:.0f} GB"


def _board() -> str:
    try:
        return _BOARD.read_text(errors="replace").strip("\0")
    except OSError:
        return ""


def memory_size() -> float:
    try:
        return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    except (AttributeError, ValueError, OSError):
        return _ENOUGH_MEMORY
