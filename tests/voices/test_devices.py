import os
import subprocess

import numpy as np
import pytest

from tests.running import wait_for
from tests.sound_card import SoundCard
from tests.voices.rig import Rig, sounding
from voices.messages import Level
from voices.workers import card_volume, sound_server
from voices.workers.devices import _open, candidates, name_of

#: A Pi's default is its empty headphone socket.
BARE_ALSA = """
pcm.default { type asym playback.pcm { type pulse device room } }
pcm.usb_speakerphone {
    type asym
    playback.pcm { type pulse device table }
    capture.pcm { type pulse device "table.monitor" }
}
"""


def listed(*devices):
    return [
        {"index": index, "name": name, "max_input_channels": inputs, "max_output_channels": outputs}
        for index, (name, inputs, outputs) in enumerate(devices)
    ]


PI = listed(
    ("bcm2835 Headphones: - (hw:0,0)", 0, 8),
    ("Webcam: USB Audio (hw:2,0)", 1, 0),
    ("Speak 510: USB Audio (hw:3,0)", 1, 2),
    ("default", 0, 128),
)


@pytest.mark.parametrize("side", ["microphone", "speaker"])
def test_on_bare_alsa_a_usb_speakerphone_comes_first(side):
    assert name_of(candidates(PI, side, "", 3, alsa=True)[0]) == "Speak 510: USB Audio"


@pytest.mark.parametrize("wanted", ["", "default"])
def test_a_sound_server_comes_before_alsas_own_default(wanted):
    devices = listed(("Speak 510: USB Audio (hw:3,0)", 1, 2), ("pipewire", 64, 64), ("default", 64, 64))
    found = candidates(devices, "speaker", wanted, 2, True)
    assert [device["name"] for device in found] == ["pipewire", "default"]


def test_doctor_can_tell_that_pipewire_is_out_of_reach(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    assert not sound_server.is_out_of_reach(["default"])
    (tmp_path / "pipewire-0").touch()
    assert sound_server.is_out_of_reach(["default"]) and not sound_server.is_out_of_reach(["pulse"])


CONTROLS = """\
Simple mixer control 'PCM',0
  Capabilities: pvolume pvolume-joined pswitch pswitch-joined
  Limits: Playback 0 - 11
  Mono: Playback 4 [36%] [-20.00dB] [on]
Simple mixer control 'Speaker',0
  Front Left: Playback 10 [27%] [-27.00dB] [on]
  Front Right: Playback 10 [27%] [-27.00dB] [on]
Simple mixer control 'Mic',0
  Mono: Playback 3 [10%] [-20.00dB] [off] Capture 20 [57%] [8.00dB] [on]
"""


def test_a_bare_card_is_turned_up_from_its_starting_level_and_from_no_other(tmp_path, monkeypatch):
    (tmp_path / "controls").write_text(CONTROLS)
    (tmp_path / "amixer").write_text(f'#!/bin/sh\necho "$*" >> {tmp_path}/calls\ncat {tmp_path}/controls')
    (tmp_path / "amixer").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    card_volume.turn_up(3)
    calls = (tmp_path / "calls").read_text().splitlines()
    assert calls == ["--card 3 -- scontents", "--card 3 -- sset 'PCM',0 playback -6dB"]


@pytest.mark.parametrize("wanted", ["webcam", "Webcam: USB Audio (hw:1,0)"])
def test_a_device_is_found_by_name_whatever_its_card_number(wanted):
    assert candidates(PI, "microphone", wanted, 3, alsa=True) == [PI[1]]


def test_a_speakerphone_is_found_on_bare_alsa_and_another_can_be_chosen(tmp_path):
    (config := tmp_path / "alsa.conf").write_text(BARE_ALSA)
    with (
        SoundCard(["table"]) as card,
        Rig(card.env | {"ALSA_CONFIG_PATH": str(config)}, voice="system", models=tmp_path) as rig,
    ):
        rig.becomes("ok", "microphone", "speaker")
        assert rig.health["microphone"].detail == rig.health["speaker"].detail == "usb_speakerphone"
        rig.sound.meter(True)
        with card.recording("table") as table, card.recording() as room:
            rig.say("Hello.")
        assert sounding(table.samples) > 0.1 and not np.any(room.samples)
        wait_for(lambda: any(level.value > 0.5 for level in rig.since(Level)))

        rig.sound.use_devices("Jabra", "default")
        rig.becomes("missing", "microphone")
        assert "no microphone called 'Jabra'" in rig.health["microphone"].detail
        with card.recording() as room:
            rig.say("Hello.")
        assert sounding(room.samples) > 0.1


def test_the_server_is_used_where_alsas_default_does_not_lead_to_it(tmp_path):
    (config := tmp_path / "alsa.conf").write_text(BARE_ALSA + "pcm.pulse { type pulse device table }")
    environment = {"ALSA_CONFIG_PATH": str(config)}
    with (
        SoundCard(["table"]) as card,
        Rig(card.env | environment, microphone=None, voice="system", models=tmp_path) as rig,
    ):
        rig.becomes("ok", "speaker", "voice")
        with card.recording("table") as served, card.recording() as jack:
            rig.say("Hello.")
    assert sounding(served.samples) > 0.1 and not np.any(jack.samples)


def test_a_speakerphone_that_records_at_16_khz_is_played_at_48():
    [jabra] = listed(("Jabra SPEAK 510 USB: Audio (hw:3,0)", 1, 2))
    jabra["default_samplerate"] = 16000.0

    def rate(side):
        return _open(lambda rate, *_: rate, jabra, side, {"block_seconds": 0.03})

    assert (rate("speaker"), rate("microphone")) == (48000, 16000)


JACK = "alsa_output.platform-fe00b840.mailbox.stereo-fallback"
LAPTOP = "alsa_output.pci-0000_00_1f.3.analog-stereo"
USB = "alsa_output.usb-0b0e_Jabra_SPEAK_510_USB-00.analog-stereo"


def pactl(card, *words):
    environment = os.environ | card.env | {"LC_ALL": "C"}
    return subprocess.run(
        ["pactl", *words], env=environment, capture_output=True, text=True, check=True
    ).stdout


def test_on_a_pi_with_a_sound_server_the_voice_leaves_the_empty_jack_for_usb(tmp_path):
    with SoundCard([JACK, USB]) as card:
        pactl(card, "set-default-sink", JACK)
        pactl(card, "set-sink-volume", USB, "40%")
        with Rig(card.env, microphone=None, voice="system", models=tmp_path) as rig:
            rig.becomes("ok", "speaker", "voice")
            wait_for(lambda: "80%" in pactl(card, "get-sink-volume", USB))
            with card.recording(USB) as usb, card.recording(JACK) as jack:
                rig.say("Hello.")
        assert sounding(usb.samples) > 0.1 and not np.any(jack.samples)
        assert pactl(card, "get-default-sink").strip() == JACK


def test_a_laptops_own_choice_of_output_and_volume_is_left_alone(tmp_path):
    with SoundCard([LAPTOP, USB]) as card:
        pactl(card, "set-default-sink", LAPTOP)
        pactl(card, "set-sink-volume", USB, "40%")
        with Rig(card.env, microphone=None, voice="system", models=tmp_path) as rig:
            rig.becomes("ok", "speaker", "voice")
            with card.recording(LAPTOP) as laptop:
                rig.say("Hello.")
        assert sounding(laptop.samples) > 0.1 and "40%" in pactl(card, "get-sink-volume", USB)
