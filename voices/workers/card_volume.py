"""Turns up a card that is played directly, with no sound server to do it.

ALSA starts a card that it has not seen before at -20 dB, and the companion's own volume only turns down.
"""

import os
import re
import subprocess

#: The controls that `alsactl init` sets, and that are in the way of the voice.
_OUTPUTS = ("Master", "PCM", "Speaker", "Headphone", "Front", "DAC", "Mono", "Master Mono")
#: A card takes the nearest of its own steps.
_UNTOUCHED, _STEP = -20.0, 2.0
_WANTED = "-6dB"
_ANSWER_SECONDS = 2


def turn_up(card: int) -> None:
    """A level that somebody has chosen is left alone."""
    for control in _amixer(card, "scontents").split("Simple mixer control ")[1:]:
        named = re.match(r"'(.*)',(\d+)", control)
        levels = re.findall(r"Playback -?\d+ \[\d+%\] \[(-?[\d.]+)dB\]", control)
        untouched = levels and all(abs(float(level) - _UNTOUCHED) <= _STEP for level in levels)
        if named and named[1] in _OUTPUTS and untouched:
            _amixer(card, "sset", named[0], "playback", _WANTED)


def _amixer(card: int, *words: str) -> str:
    command = ["amixer", "--card", str(card), "--", *words]
    try:
        result = subprocess.run(
            command, capture_output=True, env=os.environ | {"LC_ALL": "C"}, timeout=_ANSWER_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return result.stdout.decode(errors="replace")
