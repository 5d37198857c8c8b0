"""play's start, demo, history, export and card, as a user runs them."""

import csv
import io
import json
import os
import socket
import subprocess
import sys

import psutil
import pytest

from tests.running import COMMAND, SILENT, Running, wait_for
from tests.voices.rig import installed

NAMES = ("=1+1", "[bold]Ben[/]", "美咲", "@Theo;-2")


def run(*arguments, **env):
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, env=os.environ | env, timeout=300
    )
    assert "Traceback" not in result.stderr
    return result


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """One round scored and the next in mid-vote, with the program still running."""
    with Running(tmp_path_factory.mktemp("played")) as table:
        first, second, *_ = table.seat(*NAMES)
        first.act("start", storyteller=first.seat)
        table.play_round(clue="-2+3")
        second.act("ballot", cards=[4], votes=[])
        yield table.data_dir


def test_history_shows_names_as_they_are(played):
    shown = run("history", "--data-dir", played, COLUMNS="200").stdout
    assert "(unfinished)" in shown and "[bold]Ben[/] 5" in shown and "美咲" in shown


def test_an_export_holds_no_formula_and_nothing_of_the_round_in_play(played):
    rows = list(csv.DictReader(io.StringIO(run("export", "--format", "csv", "--data-dir", played).stdout)))
    assert [row["player"] for row in rows] == ["'=1+1", "[bold]Ben[/]", "美咲", "'@Theo;'-2"]
    assert {(row["round"], row["clue"]) for row in rows} == {("1", "'-2+3")}
    [game] = json.loads(run("export", "--data-dir", played).stdout)["games"]
    assert [player["name"] for player in game["players"]] == list(NAMES) and len(game["rounds"]) == 1


def test_an_export_never_writes_over_a_file(played, tmp_path):
    keepsake = tmp_path / "night.html"
    assert run("export", "--data-dir", played, "-o", keepsake).returncode == 0
    assert "The race" in (page := keepsake.read_text())
    assert "File exists" in run("export", "--data-dir", played, "--lang", "fr", "-o", keepsake).stderr
    assert keepsake.read_text() == page
    assert "There is no game 9" in run("export", "--data-dir", played, "--game", 9).stderr


def test_the_card_has_the_code_that_play_keeps(played):
    page = run("card", "--data-dir", played, "--address", "192.0.2.7", "--lang", "es", "-o", "-").stdout
    assert "http://192.0.2.7:8000/join/TEST" in page and "dixit.local" in page and "hola conejo" in page


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--code", "12"), "four letters"),
        (("--rules", "chess"), "odyssey"),
        (("--wake", "123"), "phrase of words"),
    ],
)
def test_a_wrong_option_is_explained(options, cause):
    assert cause in run(*options).stderr


def test_a_port_in_use_is_named_and_nothing_is_changed(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("--host", "127.0.0.1", "--port", port, "--data-dir", tmp_path / "data", *SILENT)
    assert f"Port {port} is already in use" in result.stderr and not (tmp_path / "data").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's libraries")
def test_with_sound_off_no_speech_library_is_loaded(tmp_path):
    with Running(tmp_path) as table:
        process = psutil.Process(table.process.pid)
        libraries = " ".join(part.path for part in process.memory_maps())
        assert process.children() == [] and "numpy" not in libraries and "portaudio" not in libraries


def test_with_no_sound_hardware_the_game_runs_on_phones_and_captions(tmp_path):
    installed("whisper-base")
    (alsa := tmp_path / "alsa.conf").write_text("pcm.default { type hw card 31 }")
    with Running(
        tmp_path, sound=True, env={"ALSA_CONFIG_PATH": str(alsa), "PULSE_SERVER": "unix:/none"}
    ) as table:
        wait_for(lambda: "No microphone was found. Plug one in" in table.output)
        ana, *_ = table.seat("Ana", "Ben", "Mia")
        ana.act("start", storyteller=ana.seat)
        view = table.play_round()
        assert "Ben hops to" in view["caption"]
        assert [fault["part"] for fault in view["status"]["faults"]] == ["microphone", "speaker"]
    assert table.output.count("No microphone was found") == 1


@pytest.mark.parametrize("rules", ["party", "team"])
def test_the_demo_plays_other_boxes(rules):
    installed("whisper-base")
    shown = run("demo", "--rules", rules, "--rounds", 2, "--speaker", "none", "--seed", 1).stdout
    assert "Lucy said: “My clue is a long way home.”" in shown and "Heard: “" in shown and "Winner: " in shown
