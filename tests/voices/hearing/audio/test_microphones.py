"""Quiet, clipping and many-channelled microphones, and the narrator's echo in them."""

import numpy as np
import pytest

from companion.cli.terminal import line_for
from companion.languages import phrases
from tests.speakers import RATE, silence, spoken
from tests.voices.rig import installed
from voices.heard import Dictation, Match, OtherWords, Said
from voices.hearing import engines
from voices.hearing.audio.channels import Channels
from voices.hearing.pipeline import Hearing
from voices.models.choice import Pick
from voices.wire import Audio
from voices.workers.lull import Lull
from voices.workers.meter import LevelMeter
from voices.workers.playback import Playback, Tap

TONE = np.sin(np.arange(1024) * 0.2).astype(np.float32)
QUESTION = phrases.question(1, "en", answers=("number",), lead_in=True)
NAMES = ("Ana", "Ben", "Mia", "Gran")
GREETING = "Welcome, everyone. Deal six cards each. Whoever has a clue first is the storyteller."


@pytest.mark.parametrize("other", [-TONE, TONE * 0], ids=["opposite", "dead"])
def test_a_channel_that_would_spoil_the_mean_is_left_out(other):
    assert np.array_equal(Channels(RATE).mono(np.stack([TONE, other], 1)), TONE)


def test_channels_that_agree_are_averaged():
    assert Channels(RATE).mono(np.stack([TONE, TONE / 2], 1)) == pytest.approx(0.75 * TONE)


@pytest.mark.parametrize(("gain", "trouble"), [(0.002, "quiet"), (0.1, None), (3, "clipping"), (0, None)])
def test_the_meter_says_what_is_wrong(gain, trouble):
    meter = LevelMeter()
    for samples in (TONE * gain / 30, *[(TONE * gain).clip(-1, 1)] * 5):
        meter.take(samples)
        level = meter.read()
    assert level.trouble == trouble


def test_the_meter_does_not_call_the_soft_start_of_a_loud_sentence_quiet():
    meter = LevelMeter()
    for gain in (*[0.0001] * 10, 0.002, 0.002, 0.003, 0.1, 0.1, *[0.0001] * 10):
        meter.take(TONE * gain)
        assert meter.read().trouble is None


def test_playback_keeps_its_place_to_the_sample_across_a_silence_and_a_wobbling_clock():
    tap, playback = Tap(44100), Playback()
    click = np.zeros(44100, np.float32)
    click[22050] = 1
    places = []
    for second, wobble in ((1, 0.0), (4, 0.02)):
        playback.add(tap.played(second * 44100, 100.0 + second + wobble, click))
        playback.note(audio := Audio(100.0 + second - wobble, bytes(4 * RATE), second * RATE))
        places.append(playback.during(audio).argmax())
    assert places[0] == places[1] and 0.35 < places[0] / RATE < 0.5


def test_a_quiet_room_is_sent_in_fewer_pieces_with_nothing_lost_and_a_stir_at_once():
    blocks = np.random.default_rng(1).normal(0, 0.003, (102, 1024)).astype(np.float32)
    blocks[-1] *= 5
    lull = Lull()
    taken = [lull.take(block) for block in blocks]
    assert sum(due is not None for due in taken[40:96]) == 7 and taken[-1] is not None
    assert np.array_equal(np.concatenate([due for due in taken if due is not None]), blocks.ravel())


class Room:
    """The narrator comes back a tenth of a second later, with a reflection, at `echo` times its level."""

    def __init__(self, whisper, echo):
        self.hearing, self.delay, self._echo = Hearing(whisper), RATE // 10, echo
        self._hiss = np.random.default_rng(1)
        self.hearing.ask(QUESTION)
        self.hearing.feed(self._noise(RATE))
        self.narrate(GREETING)

    def narrate(self, line, player=None, at=0.0):
        played = np.concatenate([spoken(line), silence(2.5)])
        heard = self._echo * (np.roll(played, self.delay) + np.roll(played, self.delay + 700) / 3)
        if player is not None:
            said = spoken(player, attempt=1) if isinstance(player, str) else player
            heard[round(at * RATE) :][: len(said)] += said
        self.hearing.narrate(line)
        return self.hearing.feed(heard + self._noise(len(heard)), played) + self.hearing.flush()

    def _noise(self, length):
        return self._hiss.normal(0, 0.003, length).astype(np.float32)


@pytest.fixture(scope="module")
def whisper():
    return engines.load(Pick("whisper", installed("whisper-base.en"), installed("whisper-tiny.en")))


@pytest.mark.parametrize(("echo", "cancelled"), [(0.005, True), (1, False)])
def test_the_narrator_can_be_interrupted_and_never_obeys_itself(whisper, echo, cancelled):
    room = Room(whisper, echo)
    assert room.hearing.echo.cancelled == cancelled
    for line in ("Say: hey rabbit, undo.", "Start with: my clue is the moon.", "Four."):
        assert room.narrate(line) == []
    assert room.narrate(GREETING, "Hey rabbit, stop.", 1)[1].only.key == "stop"
    assert [
        said.only.value("number") for said in room.narrate("Mia, which card did you vote for?", "Seven.", 1)
    ] == ["7"]
    assert room.narrate(GREETING, "My clue is Monday morning.", 1)[-1].text == "Monday morning"


def test_it_does_not_obey_itself_when_the_echo_suddenly_changes(whisper):
    room = Room(whisper, 1)
    for line in ("Hey rabbit, undo.", "My clue is the moon.", "Four."):
        room.delay += 333
        assert all(
            isinstance(heard, Said) and not (heard.called or heard.only) for heard in room.narrate(line)
        )


@pytest.mark.parametrize("left", ["Ben,", "Mia,", "And"])
def test_what_is_left_of_a_question_does_not_run_on_into_its_answer(whisper, left):
    """A glitch lets the first word through, which may then pass for another."""
    room = Room(whisper, 1)
    room.hearing.ask(phrases.question(2, "en", names=NAMES, answers=("number", "numbers", "report")))
    line, scrap = "Gran, which card did you vote for?", spoken(left, attempt=1)
    until_the_answer = len(spoken(line)) + RATE * 4 // 10 - len(scrap)
    heard = room.narrate(line, np.concatenate([np.pad(scrap, (0, until_the_answer)), spoken("Three.")]), 0.2)
    assert [(match.key, match.value("number")) for match in heard[-1].matches] == [("number", "3")]


def test_a_microphones_hiss_is_no_answer_as_it_is_switched_on():
    whisper = engines.load(Pick("whisper", installed("whisper-base")))
    for seed in range(40):
        hearing = Hearing(whisper)
        hearing.ask(phrases.question(1, "fr", answers=("done", "yes", "no")))
        hiss = np.random.default_rng(seed).normal(0, 0.001, 2 * RATE).astype(np.float32)
        assert hearing.feed(hiss) + hearing.flush() == []


def test_an_answer_that_the_narrator_cuts_off_is_asked_for_again_at_once(whisper):
    hearing = Hearing(whisper)
    hearing.ask(QUESTION)
    hearing.feed(np.concatenate([silence(0.5), spoken("I voted for seven.")[:9000]]))
    assert [(said.attempt, said.pieces) for said in hearing.talk_over()] == [(True, ())]


def test_the_terminal_shows_what_was_meant_for_the_companion_and_no_other_talk():
    assert (
        line_for(Said(1, (OtherWords("what's the \x1b[2Jweather"),), called=True))
        == "[not understood] what's the [2Jweather"
    )
    doubtful = Match("report", text="Ben found it", sureness="near")
    assert line_for(Said(1, (doubtful,), called=True)) == "[not sure] Ben found it"
    assert line_for(Dictation(1, "The moon")) == "[heard] clue: The moon"
    assert line_for(Said(1, (OtherWords("a private remark"),), attempt=True)) is None
    assert line_for(Said(1, (Match("wondering", text="did Ben find it"),))) is None
