import json
import os
import re
import socket
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.appliance.network import addresses
from companion.cli.commands.doctor import doctor as command
from companion.doctor import checkup, sound_check, wifi_check
from companion.game import actions
from companion.table.table import Table
from tests.appliance.house import House
from tests.running import COMMAND
from tests.sound_card import SoundCard
from tests.voices.rig import installed
from voices.messages import Health, Level
from voices.setup import SoundSetup


def doctor(tmp_path, *options, env):
    """Each subject's grade and detail, and the exit status."""
    result = subprocess.run(
        [*COMMAND, "doctor", "--host", "127.0.0.1", "--port", "0", "--data-dir", tmp_path / "data", *options],
        env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)} | env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert not result.stderr
    rows = re.findall(r"^(ok|warning|failed|skipped) +(round trip|\w+) +(.*)", result.stdout, re.MULTILINE)
    return {subject: f"{grade}: {detail}" for grade, subject, detail in rows}, result.returncode


def test_on_a_sound_machine_it_hears_its_own_sentence_through_the_room(tmp_path):
    installed("whisper-base")
    with SoundCard() as card:
        found, status = doctor(tmp_path, env=card.env)
    assert status == found.pop("address").startswith("failed")
    assert found["round trip"].startswith("ok: said and heard")
    assert found.pop("wifi").startswith("skipped")
    assert [finding for finding in found.values() if not finding.startswith("ok")] == []
    assert len(found) == 10


def test_each_thing_that_is_wrong_comes_with_its_fix(tmp_path):
    (tmp_path / "sounds").mkdir()
    with SoundCard(["elsewhere"]) as card, socket.create_server(("127.0.0.1", 0)) as taken:
        env = card.env | {"DIXIT_MODELS": str(tmp_path / "sounds"), "PULSE_SOURCE": "elsewhere.monitor"}
        found, status = doctor(tmp_path, "--port", str(taken.getsockname()[1]), "--speaker", "Jabra", env=env)
    assert status == 1
    for subject, fix in {
        "models": "dixit-companion models get",
        "speaker": "choose one of",
        "level": "Unmute",
        "port": "--port",
    }.items():
        assert found[subject].startswith("failed") and fix in found[subject]


@pytest.mark.parametrize(
    ("source", "cause"),
    [("raise OSError('PortAudio library not found')", "not found"), ("import os; os.abort()", "it crashes")],
)
def test_a_library_that_will_not_load_names_its_package(tmp_path, monkeypatch, source, cause):
    (tmp_path / "sounddevice.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checkup, "_LIBRARIES", {"sounddevice": "libportaudio2"})
    [finding] = checkup.libraries()
    assert (
        finding.grade == "failed"
        and cause in finding.detail
        and "apt install libportaudio2" in finding.detail
    )


def test_no_network_and_no_place_to_save_are_failures(tmp_path, monkeypatch):
    monkeypatch.setattr(addresses, "ranked", list)
    (tmp_path / "file").touch()
    network, disk = checkup.address(), checkup.disk(tmp_path / "file/games")
    assert network.grade == "failed" and "--hotspot" in network.detail
    assert disk.grade == "failed" and "--data-dir" in disk.detail


def test_the_report_measures_the_machine_and_names_nobody(tmp_path):
    installed("whisper-tiny")
    with closing(Table(tmp_path / "data", "QXZJ")) as table:
        table.apply(actions.AddPlayer("Philippa"))
    (config := tmp_path / "alsa.conf").write_text(
        "pcm.default { type pulse }\npcm.Philippas_speaker { type pulse }"
    )
    file = tmp_path / "report.json"
    with SoundCard() as card:
        env = card.env | {"ALSA_CONFIG_PATH": str(config)}
        devices = ("--mic", "philippa", "--speaker", "philippa")
        found, _ = doctor(tmp_path, "--report", file, "--effort", "low", *devices, env=env)
    assert "Philippa" in found["speaker"]
    text = file.read_text()
    for private in ("Philippa", "QXZJ", f"{Path.home()}/", *addresses.ranked()):
        assert private not in text
    report = json.loads(text)
    assert {"dixit-companion", "python", "numpy", "vosk"} < report["versions"].keys()
    assert report["devices"]["in_use"]["speaker"] == "*s_speaker" in report["devices"]["speakers"]
    assert report["effort"]["level"] == "low" and report["effort"]["measured"]["check"]["seconds"] > 0
    assert report["echo"]["decibels"] > 20 and not report["echo"]["cancelled"]
    whisper = report["engines"]["whisper"]
    assert whisper["model"].startswith("whisper-tiny") and whisper["seconds"] > 0
    assert whisper["right"] > whisper["of"] / 2


@pytest.mark.parametrize(
    ("name", "cause"), [("notes.txt", "is not a report"), ("no/such", "cannot be written")]
)
def test_a_report_that_could_not_be_written_is_refused_first(tmp_path, name, cause):
    (tmp_path / "notes.txt").write_text("mine")
    result = CliRunner().invoke(
        command, ["--report", str(tmp_path / name)], env={"XDG_CONFIG_HOME": str(tmp_path)}
    )
    assert result.exit_code == 1 and cause in result.stderr and result.stdout == ""
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_hotspot_that_cannot_appear_or_be_changed_comes_with_its_fix(monkeypatch):
    with House() as house:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", house.env["DBUS_SYSTEM_BUS_ADDRESS"])
        assert wifi_check.finding().grade == "skipped"
        house.install_hotspot()
        assert wifi_check.finding().grade == "ok"
        house.forbid()
        assert "cannot change the Wi-Fi" in wifi_check.finding().detail
        house.switch_radio(False)
        off = wifi_check.finding()
        assert off.grade == "failed" and "--country" in off.detail


@pytest.mark.parametrize(("then", "grade"), [(Level(0.8, None), "ok"), (Level(0.2, "quiet"), "warning")])
def test_the_soft_start_of_a_loud_sentence_is_no_quiet_microphone(then, grade):
    trial = sound_check._Trial(SoundSetup(), "a sentence")
    for report in (Health("microphone", "ok"), Level(0.1, "quiet"), then):
        trial._note(report)
    assert trial.level().grade == grade
