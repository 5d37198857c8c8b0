"""One room, in which the microphone hears both the players and the narrator."""

import time

import numpy as np
import pytest
import soundfile

from companion.languages import phrases
from tests.running import wait_for
from tests.sound_card import RATE, SoundCard
from tests.voices.rig import PARTS, Rig, alike, installed, sounding, transcript
from voices.heard import Dictation, Heard, Said
from voices.messages import Devices, Ended, Level, Question, Speech, Started

NUMBER = phrases.question(1, "en", answers=("number",), lead_in=True)
LONG = "Once upon a time there was a rabbit who would not stop talking, by day or by night. " * 4


@pytest.fixture(scope="module")
def card():
    with SoundCard() as card:
        yield card


@pytest.fixture(scope="module")
def running(card):
    installed("whisper-base")
    with Rig(card.env) as rig:
        rig.becomes("ok", *PARTS)
        rig.devices = rig.until(Devices)
        yield rig


@pytest.fixture
def rig(running):
    running.clear()
    yield running
    running.sound.listen(None)
    running.sound.cut()
    running.sound.set_volume(1)


@pytest.fixture(scope="module")
def seven(shared):
    """A real person's "seven", with no silence before it."""
    samples, _ = soundfile.read(sorted((shared / "audio/digits").glob("sc_seven_*"))[0], dtype="float32")
    return samples[np.flatnonzero(np.abs(samples) > 0.03 * np.abs(samples).max())[0] :]


def test_it_does_not_hear_itself_but_hears_the_player_who_follows(rig, card, seven):
    rig.sound.listen(NUMBER)
    for line in ("Hey rabbit, undo.", "My clue is the moon.", "Four."):
        rig.say(line)
    time.sleep(1)
    card.play(seven)
    rig.until(Said)
    heard = rig.since(Heard)
    assert [said.only and said.only.value("number") for said in heard] == ["7"], heard


def test_an_answer_that_begins_as_the_voice_stops_belongs_to_the_question_asked_next(rig, card, seven):
    rig.sound.listen(phrases.question(1, "en"))
    rig.say("Mia, which card did you vote for?")
    card.play(seven, wait=False)
    rig.sound.listen(phrases.question(2, "en", answers=("number",)))
    heard = rig.until(Said)
    assert (heard.question, heard.only.value("number")) == (2, "7")


def test_a_cut_silences_the_line_and_those_behind_it_and_opens_the_ears(rig, card, seven):
    rig.sound.listen(NUMBER)
    with card.recording() as tape:
        speech = rig.begin(LONG)
        rig.sound.say(Speech(-1, "And another thing."))
        wait_for(lambda: sounding(tape.samples) > 0.3)
        rig.sound.cut()
        rig.until(Ended, speech=-1)
        wait_for(lambda: not tape.samples[-RATE // 2 :].any())
    assert sounding(tape.samples) < 3
    assert rig.since(Started | Ended) == [Started(speech), Ended(speech), Ended(-1)]
    card.play(seven)
    assert rig.until(Said).only.value("number") == "7"


def test_a_chime_sounds_without_deafening_it(rig, card, seven):
    rig.sound.listen(NUMBER)
    with card.recording() as tape:
        rig.sound.chime("listening")
        wait_for(lambda: sounding(tape.samples) > 0.1)
    card.play(seven)
    assert rig.until(Said).only.value("number") == "7"


def test_the_storytellers_own_voice_is_played_back_until_it_is_forgotten(rig, card, shared):
    rig.sound.listen(Question(1, dictation=True))
    card.play(shared / "audio/phrases/ls_1688-142285-0002.flac")
    clue = rig.until(Dictation).text
    with card.recording() as remembered:
        rig.say("Nobody remembers it.", replay=True)
    rig.sound.forget()
    with card.recording() as forgotten:
        rig.say("Nobody remembers it.", replay=True)
    assert len(clue.split()) > 3 and alike(transcript(remembered.samples), clue)
    assert alike(transcript(forgotten.samples), "Nobody remembers it.")
    assert len(rig.since(Heard)) == 1


def test_muted_it_hears_nothing_and_keeps_nothing_for_later(rig, card, seven, shared):
    card.play(shared / "audio/digits" / sorted((shared / "audio/digits").glob("sc_six_*"))[0])
    time.sleep(0.5)
    rig.sound.listen(NUMBER)
    card.play(seven)
    assert rig.until(Said).only.value("number") == "7"


def test_half_the_volume_is_a_quarter_of_the_level(rig, card):
    peaks = []
    for volume in (1, 0.5):
        rig.sound.set_volume(volume)
        with card.recording() as tape:
            rig.say(chime="heard")
            wait_for(lambda tape=tape: sounding(tape.samples) > 0.05)
        peaks.append(np.abs(tape.samples).max())
    assert peaks[1] / peaks[0] == pytest.approx(0.25, rel=0.2)


def test_the_meter_follows_the_room_and_the_devices_are_listed(rig, card):
    rig.sound.meter(True)
    rig.until(Level, value=0)
    card.play(0.1 * np.sin(np.arange(RATE // 2) * 0.2))
    rig.sound.meter(False)
    # The tone is 23 dB below full scale, on a meter of 60.
    assert max(level.value for level in rig.since(Level)) == pytest.approx(37 / 60, abs=0.03)
    assert rig.health["microphone"].detail in rig.devices.microphones
    assert rig.health["speaker"].detail in rig.devices.speakers
