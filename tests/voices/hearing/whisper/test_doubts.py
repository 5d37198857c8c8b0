"""What keeps a search from being sure of the wrong thing."""

import numpy as np
import pytest

from benchmarks.hearing import corpus, synthetic, taken
from companion.cli.commands.expectations import expectation
from companion.languages import phrases
from tests.needs import program
from tests.speakers import RATE, kept, silence, spoken
from tests.voices.rig import installed
from voices.hearing import engines, recordings
from voices.hearing.audio.resemblance import resemblance
from voices.hearing.pipeline import Hearing
from voices.models.choice import Pick

QUESTION = phrases.question(1, "en", names=("Ana", "Ben", "Mia", "Leo"), answers=("number", "yes", "no"))


@pytest.fixture(scope="module")
def whisper():
    return engines.load(Pick("whisper", installed("whisper-base.en"), installed("whisper-tiny.en")))


@pytest.mark.parametrize("line", ["Hey rabbit, shut the door.", "Fine.", "Someone.", "Who picked two?"])
def test_talk_that_only_sounds_like_a_phrase_is_not_acted_on(whisper, line):
    reports = recordings.play(whisper, QUESTION, [silence(0.5), spoken(line)])
    assert taken.phrases(reports, called=True) + taken.phrases(reports, called=False) == []


def test_a_command_that_trails_off_after_the_wake_phrase_is_heard(whisper):
    said = [silence(0.5), spoken("Hey rabbit."), silence(0.5), spoken("What's the score?") / 5]
    assert [match.key for match in taken.phrases(recordings.play(whisper, QUESTION, said), called=True)] == [
        "score"
    ]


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


@pytest.mark.parametrize(
    ("line", "keys"), [("Okay, no.", ["no"]), ("Okay, now.", []), ("Yes, no.", []), ("No, three.", [])]
)
def test_the_first_of_two_words_is_not_taken_alone(whisper, line, keys):
    reports = recordings.play(whisper, QUESTION, [silence(0.5), spoken(line)])
    assert [match.key for match in taken.phrases(reports, called=False)] == keys


def test_a_no_that_sounds_like_yeah_is_no_yes(whisper):
    reports = recordings.play(whisper, QUESTION, [silence(0.5), kept("No.", "en")])
    assert "yes" not in [match.key for match in taken.phrases(reports, called=False)]
    assert [said.attempt for said in reports] == [True]


def test_a_short_answer_that_only_just_leads_gets_a_second_opinion(shared):
    """Alone, the smallest model hears "Yes, thank you"."""
    program("flite")
    low = engines.load(
        Pick("whisper", installed("whisper-tiny.en"), None, installed("whisper-base.en"), sparing=True)
    )
    expected, said = (
        expectation("yes-no"),
        corpus.in_living_room(synthetic.say("Yesterday.", "flite-awb"), 20),
    )
    assert expected.gist(recordings.play(low, expected.question, [said])) is None


@pytest.mark.parametrize(
    ("word", "after", "is_asked_about"),
    [("Banana.", 1, True), ("Banana.", 6, False), ("Wait.", 1, False), ("Um.", 1, False)],
)
def test_a_word_that_fits_nothing_is_asked_about_only_just_after_the_question(
    whisper, word, after, is_asked_about
):
    hearing = Hearing(whisper)
    hearing.ask(QUESTION)
    question = np.concatenate([spoken("Mia, which card did you vote for?"), silence(after)])
    hearing.feed(np.roll(question, RATE // 10), question)
    reports = hearing.feed(np.concatenate([spoken(word), silence(2)]))
    assert [(said.attempt, said.matches) for said in reports] == [(True, [])] * is_asked_about


@pytest.mark.parametrize(
    ("line", "names", "wakes"),
    [
        ("rabbit", ("Ana", "Ben"), True),
        ("rabbit", ("Ana", "Robert"), False),
        ("robert", ("Ana", "Ben"), False),
    ],
)
def test_a_rabbit_that_sounds_like_robert_is_heard_unless_he_is_at_the_table(
    shared, whisper, line, names, wakes
):
    said = kept(f"Hey {line}, who's second?", "en")
    room = corpus.in_living_room(np.pad(said, (0, RATE // 2)), 9, RATE)
    reports = recordings.play(whisper, phrases.question(1, "en", names=names, lead_in=True), [room])
    assert [match.key for match in taken.phrases(reports, called=True)] == ["place"] * wakes


def test_a_wake_phrase_is_kept_where_the_model_writes_nothing_of_the_talk_after_it(whisper):
    question = phrases.question(1, "en", names=("Theo", "Ana", "Ben", "Mia"))
    said = spoken("Hey rabbit, Ana picked Ben's, Ben and Mia picked Ana's.")
    reports = recordings.play(whisper, question, [silence(0.5), said, silence(2)])
    assert [match.key for match in reports[-1].matches] == ["report"] and reports[-1].called
