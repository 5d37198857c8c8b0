"""Sends this process's sound to a USB loudspeaker, where a Pi's sound server would leave it in an empty jack.

WirePlumber before 0.5.11 gives USB no priority over the board's own outputs, and starts a new output at 40%.
"""

import os
import re
import subprocess
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

#: What PortAudio calls a device that leads to a server.
DEVICES = ("pulse", "pipewire", "Default Sink", "Default Source")

_BOARD = Path("/proc/device-tree/model")
_BUILT_IN = re.compile(r"alsa_output\.platform-.*(bcm2835|mailbox|hdmi)")
_USB = "alsa_output.usb-"
#: 40% is -24 dB, which a table of people does not hear.
_UNTOUCHED_VOLUME, _WANTED_VOLUME = "40%", "80%"
#: At boot the USB output may appear a moment after the stream has been opened.
_PAUSES = (0.3, 1, 1, 2, 2)
_USUAL_PAUSE = 5
_ANSWER_SECONDS = 10


def is_out_of_reach(devices: Collection[str]) -> bool:
    """Whether PipeWire has the cards, and none of these devices leads to it."""
    runtime = os.environ.get("XDG_RUNTIME_DIR")
    return bool(runtime and Path(runtime, "pipewire-0").exists()) and set(DEVICES).isdisjoint(devices)


def prefer_usb() -> None:
    """For a thread of its own. On anything but a Pi it ends at once, and the server's default is obeyed."""
    pauses = iter(_PAUSES)
    turned_up: set[str] = set()
    with suppress(OSError):  # There is no pactl.
        while True:
            sinks = _sinks()
            if not (_is_a_pi() or any(_BUILT_IN.match(name) for name in sinks.values())):
                return
            _tend(sinks, turned_up)
            time.sleep(next(pauses, _USUAL_PAUSE))


def _tend(sinks: dict[str, str], turned_up: set[str]) -> None:
    usb = [name for name in sinks.values() if name.startswith(_USB)]
    if not usb:
        return
    for stream, sink in _own_streams():
        name = sinks.get(sink, "")
        if _BUILT_IN.match(name):
            # WirePlumber can miss a move to a brand-new output, and then ignores the same move again.
            _pactl("move-sink-input", stream, name)
            name = usb[0]
            _pactl("move-sink-input", stream, name)
        if name in usb and name not in turned_up:
            turned_up.add(name)
            if set(re.findall(r"\d+%", _pactl("get-sink-volume", name))) == {_UNTOUCHED_VOLUME}:
                _pactl("set-sink-volume", name, _WANTED_VOLUME)


def _sinks() -> dict[str, str]:
    """Each output's name, by its number."""
    return dict(re.findall(r"^(\d+)\t(\S+)", _pactl("list", "short", "sinks"), re.MULTILINE))


def _own_streams() -> list[tuple[str, str]]:
    """The number of each, and that of its output."""
    # PipeWire names the process only on the client, and not on its streams.
    mark = f'application.process.id = "{os.getpid()}"'
    clients = [entry.split()[0] for entry in _pactl("list", "clients").split("Client #")[1:] if mark in entry]
    streams = re.findall(r"^(\d+)\t(\d+)\t(\d+)", _pactl("list", "short", "sink-inputs"), re.MULTILINE)
    return [(stream, sink) for stream, sink, client in streams if client in clients]


def _is_a_pi() -> bool:
    return _BOARD.exists() and _BOARD.read_bytes().startswith(b"Raspberry Pi")


def _pactl(*words: str) -> str:
    """Empty if the server does not answer."""
    try:
        result = subprocess.run(
            ["pactl", *words], capture_output=True, env=os.environ | {"LC_ALL": "C"}, timeout=_ANSWER_SECONDS
        )
    except subprocess.TimeoutExpired:
        return ""
    return result.stdout.decode(errors="replace")
