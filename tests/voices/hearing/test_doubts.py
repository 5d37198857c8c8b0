"""What keeps a search from being sure of the wrong thing."""

from unittest.mock import Mock

import numpy as np
import pytest

from companion.languages import phrases
from tests.speakers import RATE, silence, spoken
from tests.voices.rig import installed
from voices.hearing import engines, recordings
from voices.hearing.audio.resemblance import resemblance
from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.phrases import Meaning, answers_of, commands_of
from voices.hearing.pipeline import Hearing
from voices.hearing.whisper import choosing
from voices.hearing.whisper.agreement import FreeText, agreement
from voices.hearing.whisper.confidence import Opinion
from voices.hearing.whisper.model import Models, WhisperModel
from voices.hearing.whisper.search import search

QUESTION = phrases.question(1, "en", names=("Ana", "Ben", "Mia", "Leo"), answers=("number", "yes", "no"))


@pytest.fixture(scope="module")
def whisper():
    return engines.load("whisper", installed("whisper-base.en"), installed("whisper-tiny.en"))


@pytest.mark.parametrize(
    ("heard", "logp", "phrase"),
    [
        ("from Duke.", -4, "what can you do?"),
        ("Yes, today.", -4, "Yes, please."),
        ("Shut the door.", -0.5, "Shut down."),
        ("I was like, what are you doing?", -14, "Seven."),
    ],
)
def test_the_free_transcript_counts_against_a_phrase_that_was_pressed_out_of_it(heard, logp, phrase):
    assert agreement(FreeText(heard, logp), phrase, commands_of(QUESTION)) <= -2


@pytest.mark.parametrize(
    ("heard", "logp", "phrase"),
    [("Lager.", -4, "Louder."), ("8", -0.2, "Eight."), ("Yes, please.", -0.2, "Yes, please.")],
)
def test_a_muffled_word_and_another_spelling_cost_nothing(heard, logp, phrase):
    assert agreement(FreeText(heard, logp), phrase, answers_of(QUESTION)) == 0


@pytest.mark.parametrize(
    ("heard", "phrase", "taken"),
    [
        ("How old are you?", "Now hold on.", False),
        ("End your hat.", "End the game.", False),
        ("Near use is a dial.", "Meer uses a dial.", True),
    ],
)
def test_telling_a_model_what_to_expect_may_mend_a_word_but_not_make_another_sentence(
    monkeypatch, heard, phrase, taken
):
    def suggestible(model, clip, grammar, after, expected="", unled=None):
        chance = 0.998 if expected else 0.6
        scores = {"phrase": np.log(chance), None: np.log(1 - chance)}
        return Opinion(FreeText(heard, -2.5), scores, {"phrase": (Meaning("a_command"), phrase)})

    monkeypatch.setattr(choosing, "_opinion", suggestible)
    main = Mock(**{"begin.return_value.chance_of_no_words": 0.0})
    verdict = choosing.choose(Models(None, main, None), Clip(silence(3)), commands_of(QUESTION), None)
    assert verdict.likely == taken


def test_a_slot_for_any_name_does_not_crowd_the_other_phrases_out_of_the_search():
    model = WhisperModel(installed("whisper-base.en"), 1)
    grammar = commands_of(QUESTION)
    clip = Clip(spoken("Ben chose Leno's and Mia found it."))
    result = search(model.begin(clip, "en", hint=grammar.hint), grammar.graph, beams=2, limit=20)
    assert "benchoseleosandmiafoundit" in {phrase.letters for phrase in result.phrases}


@pytest.mark.parametrize("line", ["Hey rabbit, shut the door.", "Fine.", "Someone.", "Who picked two?"])
def test_talk_that_only_sounds_like_a_phrase_is_not_acted_on(whisper, line):
    reports = recordings.play(whisper, QUESTION, [silence(0.5), spoken(line)])
    assert not {heard.kind for heard in reports} & {"command", "answer"}


def test_a_command_that_trails_off_after_the_wake_phrase_is_heard(whisper):
    said = [silence(0.5), spoken("Hey rabbit."), silence(0.5), spoken("What's the score?") / 5]
    assert [heard.key for heard in recordings.play(whisper, QUESTION, said)] == ["", "score"]


def test_an_echo_resembles_what_was_played_and_a_players_voice_does_not():
    played = np.concatenate([spoken("Mia, which card did you vote for?"), silence(0.5)])
    late = np.roll(played, RATE // 5)
    echo = np.tanh(8 * (late + np.roll(late, 700) / 2))[RATE // 2 :]
    player = np.resize(spoken("Ich habe die Sieben gewählt.", "de"), len(echo))
    assert resemblance(echo, played) > 0.6
    assert resemblance(player, played) < 0.3


def test_what_the_canceller_lets_through_is_no_answer_whatever_words_it_passes_for(whisper):
    hearing = Hearing(whisper)
    hearing.ask(QUESTION)
    hiss = np.random.default_rng(1).normal(0, 0.003, 20 * RATE).astype(np.float32)
    # The device has cancelled its own voice so far, and then stops doing so.
    greeting = np.concatenate([silence(1), spoken("Welcome, everyone. Deal six cards each."), silence(1)])
    hearing.feed(hiss[: len(greeting)], greeting)
    assert hearing.echo.cancelled
    played = np.concatenate([spoken("Seven."), silence(2)])
    assert hearing.feed(np.roll(played, RATE // 10) + hiss[: len(played)], played) + hearing.flush() == []
