"""Whatever goes away, hangs or crashes is reported, and comes back by itself."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.running import wait_for
from tests.sound_card import SoundCard
from tests.voices.rig import PARTS, Rig, alike, installed, sounding, workers
from voices.heard import Heard
from voices.messages import Ended, Health, Level, Question, Speech
from voices.runtime import child

CLUE = "The first day of summer."
NO_DEVICES = "pcm.default { type hw card 31 }"


@pytest.fixture
def card():
    with SoundCard() as card:
        yield card


def works(rig, card):
    rig.becomes("ok", "microphone", "speaker", "voice")
    rig.clear()
    rig.sound.meter(True)
    with card.recording() as tape:
        rig.say("Hello again.")
    return sounding(tape.samples) > 0.2 and wait_for(lambda: any(level.value for level in rig.since(Level)))


def test_a_sound_server_that_restarts_is_reported_and_picked_up_again(card, tmp_path):
    with Rig(card.env, voice="system", models=tmp_path) as rig:
        rig.becomes("ok", "microphone", "speaker", "voice")
        speech = rig.begin("This line loses its loudspeaker.")
        card.stop()
        wait_for(lambda: {rig.health[part].state for part in PARTS[:2]} <= {"missing", "failed"})
        rig.until(Ended, speech=speech)
        card.start()
        assert works(rig, card)


def test_a_device_that_is_unplugged_is_picked_up_when_it_is_back(card, tmp_path):
    with Rig(card.env, voice="system", models=tmp_path) as rig:
        rig.becomes("ok", "microphone", "speaker", "voice")
        card.unplug()
        rig.becomes("missing", "microphone", "speaker")
        card.plug_in()
        assert works(rig, card)


def test_a_recogniser_and_a_voice_that_crash_and_then_hang_are_started_again(monkeypatch):
    installed("whisper-base")
    with Rig({}, microphone=None, speaker=None, overhear=True) as rig:
        rig.sound.listen(Question(7, dictation=True))
        for fault, cause in ((signal.SIGSEGV, "stopped unexpectedly"), (signal.SIGSTOP, "stopped answering")):
            rig.becomes("ok", "recogniser", "voice")
            rig.clear()
            with monkeypatch.context() as quick:
                old = workers()
                if fault == signal.SIGSTOP:
                    quick.setattr(child, "_SILENT_SECONDS", dict.fromkeys(PARTS, 3))
                    # The limit counts from a child's next sign of life.
                    time.sleep(2.5)
                for process in old.values():
                    process.send_signal(fault)
                for part in old:
                    assert cause in rig.until(Health, part=part, state="failed").detail
            wait_for(lambda old=old: not any(process.is_running() for process in old.values()))
        rig.sound.overhear(CLUE, "en")
        heard = rig.until(Heard)
        assert heard.question == 7 and alike(heard.text, CLUE)


def test_a_line_ends_even_if_the_voice_dies_on_it(card):
    with Rig(card.env, microphone=None, voice="system") as rig:
        rig.becomes("ok", "speaker", "voice")
        (voice := workers()["voice"]).suspend()
        rig.sound.say(Speech(-1, "Hello."))
        voice.kill()
        rig.until(Ended, speech=-1)
        assert len(rig.since(Ended)) == 1


def test_a_recogniser_that_falls_behind_skips_to_the_present_and_says_so(card, shared):
    installed("whisper-base")
    with Rig(card.env, speaker=None) as rig:
        rig.becomes("ok", "microphone", "recogniser")
        rig.sound.listen(Question(1, dictation=True))
        (recogniser := workers()["recogniser"]).suspend()
        card.play(sorted((shared / "audio/digits").glob("sc_six_*"))[0])
        time.sleep(4.5)
        recogniser.resume()
        assert "skipped" in rig.until(Health, state="behind").detail
        card.play(shared / "audio/phrases/ls_1688-142285-0002.flac")
        assert len(rig.until(Heard).text.split()) > 3


def test_stopping_ends_every_speech_and_every_child_even_a_hung_one(card):
    with Rig(card.env, voice="system", overhear=True) as rig:
        rig.becomes("ok", "microphone", "speaker", "voice")
        speech = rig.begin(
            "This is a line that goes on for rather a long time, and then for a little longer."
        )
        for process in (children := workers()).values():
            process.suspend()
        rig.sound.stop()
        rig.until(Ended, speech=speech)
        assert not psutil.wait_procs(children.values(), timeout=10)[1]


def test_children_do_not_outlive_a_program_that_is_killed(card):
    program = "from voices.sound import *; Sound(SoundSetup(), print).start(); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", program], env=os.environ | card.env, **pipes) as parent:
        try:
            children = wait_for(lambda: found if len(found := workers(parent.pid)) >= 3 else None)
        finally:
            parent.kill()
    wait_for(lambda: not any(map(alive, children.values())))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_with_no_hardware_it_says_so_once_loads_no_model_and_lines_still_end(tmp_path):
    (config := tmp_path / "alsa.conf").write_text(NO_DEVICES)
    with Rig({"PULSE_SERVER": "unix:/nonexistent", "ALSA_CONFIG_PATH": str(config)}) as rig:
        rig.becomes("missing", "microphone", "speaker")
        rig.say("Time to vote.")
        assert sorted(health.detail for health in rig.since(Health) if health.detail) == [
            f"No {part} was found. Plug one in, and it is picked up by itself." for part in PARTS[:2]
        ]
        assert sorted(workers()) == ["microphone", "speaker"]


def test_with_no_model_it_says_what_to_run_and_takes_one_that_arrives(card, tmp_path):
    with Rig(card.env, speaker=None, models=tmp_path) as rig:
        rig.becomes("missing", "recogniser")
        assert "dixit-companion models get" in rig.health["recogniser"].detail
        (tmp_path / "whisper-tiny").symlink_to(installed("whisper-tiny"))
        rig.becomes("ok", "recogniser")
        assert rig.health["recogniser"].detail.startswith("whisper-tiny, because")


def test_a_damaged_model_gives_way_to_the_next_and_says_why(tmp_path):
    (tmp_path / "whisper-tiny").symlink_to(installed("whisper-tiny"))
    (tmp_path / "whisper-base").mkdir()
    for name in ("model.bin", "config.json", "tokenizer.json"):
        (tmp_path / "whisper-base" / name).write_text("{}")
    with Rig({}, microphone=None, speaker=None, overhear=True, voice="system", models=tmp_path) as rig:
        rig.becomes("ok", "recogniser")
        assert rig.health["recogniser"].detail.startswith("whisper-tiny, because whisper-base will not load")
