"""Finds a device by name, and opens it in a format that it takes."""

import random
import re
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from voices.messages import Devices, Health
from voices.workers import card_volume, sound_server
from voices.workers.link import Link

Side = Literal["microphone", "speaker"]
#: As PortAudio describes it.
Device = Mapping[str, Any]

_CHANNELS = {"microphone": "max_input_channels", "speaker": "max_output_channels"}
_RETRY_SECONDS = 2


def name_of(device: Device) -> str:
    """Without ALSA's card number, which depends on the order of plugging in."""
    return re.sub(r"\s*\(hw:\d+,\d+\)$", "", device["name"])


def candidates(devices: Sequence[Device], side: Side, wanted: str, default: int, alsa: bool) -> list[Device]:
    """The devices to try for the name `wanted`, best first."""
    able = [device for device in devices if device[_CHANNELS[side]] > 0]
    served = [device for device in able if device["name"] in sound_server.DEVICES]
    if wanted and not (served and wanted.casefold() == "default"):
        asked = name_of({"name": wanted}).casefold()
        matching = [device for device in able if asked in name_of(device).casefold()]
        return sorted(matching, key=lambda device: name_of(device).casefold() != asked)
    usual = [device for device in able if device["index"] == default]
    if not alsa:
        return usual
    if served:
        # ALSA's default leads to the server only where a package has made it so. Raspberry Pi OS has none.
        return served + usual
    # On bare ALSA the default is the first card: on a Pi, a socket with nothing in it.
    usb = [device for device in able if "usb" in device["name"].casefold()]
    usb.sort(key=lambda device: not all(device[channels] for channels in _CHANNELS.values()))
    return usb + usual + [device for device in able if "(hw:" in device["name"]]


def open_stream(link: Link, side: Side, wanted: str, **options: Any) -> tuple[Any, str]:
    """A stream that is ready to start, and its device's name. Waits for as long as there is none."""
    sounddevice = _library(link, side)
    while True:
        devices = list(sounddevice.query_devices())
        link.send(Devices(_names(devices, "microphone"), _names(devices, "speaker")))
        default = sounddevice.default.device[side == "speaker"]
        problem = _absence(side, wanted, _names(devices, side))
        for device in candidates(devices, side, wanted, default, alsa=sys.platform == "linux"):
            make = sounddevice.OutputStream if side == "speaker" else sounddevice.InputStream
            try:
                stream = _open(make, device, side, options)
            except sounddevice.PortAudioError as error:
                problem = (
                    f"The {side} {name_of(device)!r} will not open ({error}). Is another program using it?"
                )
                continue
            served = any(other["name"] in sound_server.DEVICES for other in devices)
            if side == "speaker" and served and not wanted:
                threading.Thread(target=sound_server.prefer_usb, daemon=True).start()
            elif side == "speaker" and (card := re.search(r"\(hw:(\d+),\d+\)$", device["name"])):
                card_volume.turn_up(int(card[1]))
            return stream, name_of(device)
        link.send(Health(side, "missing", problem))
        _rest(link)
        # The only way to make PortAudio look again; sounddevice has no public name for it.
        sounddevice._terminate()
        sounddevice._initialize()


def lost(side: Side, name: str) -> Health:
    return Health(side, "missing", f"The {side} {name!r} has gone. It is used again as soon as it is back.")


def _open(make: Callable[..., Any], device: Device, side: Side, options: Mapping[str, Any]) -> Any:
    most = device[_CHANNELS[side]]
    layouts = dict.fromkeys((1, min(2, most), most))
    formats = [(rate, channels) for rate in _rates(device, side) for channels in layouts]
    settings = dict(options)
    block = settings.pop("block_seconds")
    refusals = []
    for rate, channels in formats:
        try:
            return make(rate, round(rate * block), device["index"], channels, "float32", **settings)
        except sys.modules["sounddevice"].PortAudioError as error:
            refusals.append(error)
    raise refusals[0]


def _rates(device: Device, side: Side) -> list[int]:
    own = int(device["default_samplerate"])
    if side == "speaker":
        # PortAudio's default is the microphone's rate. A Jabra Speak accepts its 16 kHz, and plays it at 48.
        return list(dict.fromkeys((48000, 44100, own, 16000)))
    return list(dict.fromkeys((own, 48000, 44100, 16000)))


def _library(link: Link, side: Side) -> Any:
    while True:
        try:
            import sounddevice
        except Exception as error:  # OSError with no PortAudio, or its own error if that will not start.
            fix = "On Debian or Raspberry Pi OS, run `sudo apt install libportaudio2`."
            link.send(Health(side, "missing", f"Sound devices cannot be used ({error}). {fix}"))
            _rest(link)
        else:
            return sounddevice


def _rest(link: Link) -> None:
    # Looking opens each device for a moment, so two children in step would keep finding them busy.
    until = time.monotonic() + _RETRY_SECONDS
    time.sleep(random.random())
    while time.monotonic() < until:
        link.receive()


def _names(devices: Sequence[Device], side: Side) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name_of(device) for device in devices if device[_CHANNELS[side]] > 0))


def _absence(side: Side, wanted: str, names: tuple[str, ...]) -> str:
    if wanted and names:
        return f"There is no {side} called {wanted!r}. Plug it in, or choose one of: {', '.join(names)}."
    return f"No {side} was found. Plug one in, and it is picked up by itself."
