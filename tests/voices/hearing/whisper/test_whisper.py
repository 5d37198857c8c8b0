"""The whole pipeline, with the real Whisper."""

import numpy as np
import pytest

from benchmarks.hearing import corpus, taken, wordless
from companion.languages import phrases
from tests.speakers import RATE, recorded, silence, spoken
from tests.voices.rig import installed
from voices.heard import Dictation, LeadIn, Revision
from voices.hearing import engines, recordings
from voices.hearing.pipeline import Hearing
from voices.hearing.recogniser import Transcript
from voices.messages import Choice
from voices.models.choice import Pick

NAMES = ("Lucy", "Peter", "Oliver")
AT_THE_TABLE = phrases.question(1, "en", names=NAMES, lead_in=True)
LONG = (
    "the feeling you get when you wake up on the very first day of the holidays "
    "and the whole house is still fast asleep upstairs"
)


@pytest.fixture(scope="module")
def whisper():
    main, scout, polyglot = map(installed, ("whisper-base.en", "whisper-tiny.en", "whisper-base"))
    return engines.load(Pick("whisper", main, scout, polyglot=polyglot))


@pytest.fixture
def hear(whisper):
    def hear(*parts, question=AT_THE_TABLE):
        """Each part is a line, seconds of silence, or samples."""
        sounds = [spoken(p) if isinstance(p, str) else silence(p) if np.isscalar(p) else p for p in parts]
        return recordings.play(whisper, question, [silence(0.5), *sounds, silence(2.5)])

    return hear


def clues(heard):
    return [report.text.lower() for report in heard if isinstance(report, Dictation)]


def named(report):
    return next((part.value for part in report.parts if part.value[:1].isupper()), "")


def commands(heard):
    return [(report.key, named(report)) for report in taken.phrases(heard, called=True)]


def answers(heard):
    return [(match.key, match.value("number")) for match in taken.phrases(heard, called=False)]


@pytest.mark.parametrize("clue", ["silence", "harry potter", LONG])
def test_a_clue_of_any_length_arrives_whole(hear, clue):
    assert clues(hear(f"My clue is {clue}.")) == [clue]


def test_a_pause_for_thought_does_not_cut_the_storyteller_off(hear):
    assert clues(hear("My clue is", 4, "Monday morning.")) == ["monday morning"]


def test_talk_from_further_off_is_not_the_clue_that_is_awaited(hear):
    aside = spoken("Could you pass me the water, please?") / 8
    assert clues(hear("My clue is", 1.5, aside, 1.5, "Monday morning.")) == ["monday morning"]


def test_a_clue_and_a_command_are_caught_in_mid_chatter(hear, shared):
    talk = recorded(shared / "audio/chatter/read_103-1240-0000.opus")[:80_000]
    assert clues(hear(talk, "My clue is the end of the world.")) == ["the end of the world"]
    assert commands(hear(talk, "Hey rabbit, what's the score?")) == [("score", "")]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("that's not my clue.", ("wrong_clue", "")),
        ("who are we waiting for?", ("waiting_for", "")),
        ("why did Oliver get two points?", ("why_points", "Oliver")),
        ("could you turn it down, please?", ("quieter", "")),
        ("add a player called Sophie.", ("add_player", "Sophie")),
    ],
)
def test_a_command_works_in_one_breath_and_after_the_chime(hear, words, meant):
    assert commands(hear(f"Hey rabbit, {words}")) == [meant]
    assert commands(hear("Hey rabbit.", 1.5, words.capitalize())) == [meant]


def test_a_request_that_is_no_command_is_missed_and_not_guessed_at(hear):
    _, said = hear("Hey rabbit, what's the weather like?")
    assert said.called and not any(match.is_plain for match in said.matches)


@pytest.mark.parametrize(
    "line", ["Move my rabbit.", "I have no clue.", "My clue was too easy.", "Hey Robert, what's the score?"]
)
def test_a_near_miss_triggers_nothing(hear, line):
    assert hear(line) == []


def test_table_talk_and_music_trigger_nothing(hear, shared):
    for name in ("chatter/ami_dev00.opus", "noise/music_jazz_vibe_ace.flac"):
        assert hear(recorded(shared / "audio" / name)) == []


def test_a_hum_is_a_clue_with_no_words_and_a_cough_is_none(hear):
    assert clues(hear("My clue is", 1, wordless.hum(1))) == [""]
    assert clues(hear("My clue is", 1, wordless.cough(1), 1, "Monday morning.")) == ["monday morning"]


def test_a_number_that_is_not_on_the_table_is_asked_again(hear):
    question = phrases.question(1, "en", answers=("number", "correction"), highest=4)
    assert answers(hear("No, three.", question=question)) == [("correction", "3")]
    assert [(said.attempt, said.only) for said in hear("Seven.", question=question)] == [(True, None)]


def test_a_player_may_give_their_clue_in_their_own_language(hear):
    question = phrases.question(1, "en", lead_in=True, dictation_language="es")
    [clue] = clues(hear(spoken("Mi pista es el camino a casa", "es"), question=question))
    assert "camino" in clue


def test_the_work_is_done_during_the_closing_pause(whisper, monkeypatch):
    hearing = Hearing(whisper)
    hearing.ask(AT_THE_TABLE)
    hearing.feed(np.concatenate([silence(0.5), spoken("My clue is Monday morning."), silence(0.4)]))
    monkeypatch.setattr(whisper, "transcribe", None)
    assert clues(hearing.feed(silence(1))) == ["monday morning"]


@pytest.mark.parametrize("noise", ["kitchen_dishes", "cafe_restaurant"])
def test_the_noise_that_follows_a_question_is_not_taken_for_a_mumbled_answer(whisper, shared, noise):
    room = recorded(shared / f"audio/noise/{noise}.flac")
    hearing, heard = Hearing(whisper), []
    hearing.feed(room[:48_000])
    hearing.ask(phrases.question(1, "en", answers=("number",)))
    for between_two_lines in np.split(room[48_000:240_000], 8):
        heard += hearing.flush() + hearing.feed(between_two_lines)
    assert heard == []


@pytest.mark.parametrize("line", ["My card is not here.", "My clue was too easy."])
def test_talk_about_ones_card_or_the_last_clue_is_no_new_clue(hear, line):
    assert hear(line) == []


@pytest.mark.parametrize("line", ["Incorrect.", "Don't go ahead.", "That's not correct.", "Don't do it."])
def test_a_refusal_that_holds_a_yes_word_is_a_no(hear, line):
    heard = hear(line, question=phrases.question(1, "en", answers=("yes", "no")))
    assert answers(heard) == [("no", None)]


@pytest.mark.parametrize("line", ["Which one?", "Sixteen.", "Not five.", "Was it three?", "Twenty one."])
def test_a_question_a_negation_or_a_larger_number_is_no_vote(hear, line):
    heard = hear(line, question=phrases.question(1, "en", answers=("number", "correction")))
    assert answers(heard) == []


def test_a_name_is_heard_as_it_is_said_however_it_is_spelt(hear):
    said_as = [Choice("X Æ", ("Ashley",))]
    question = phrases.question(1, "en", names=("Siobhan", "X Æ", "Ben"), pronunciations=said_as)
    assert commands(hear("Hey rabbit, skip Shivawn.", question=question)) == [("skip", "Siobhan")]
    assert commands(hear("Hey rabbit, skip Ashley.", question=question)) == [("skip", "X Æ")]


def test_the_words_of_a_clue_are_never_a_command(hear):
    heard = hear("My clue is hey rabbit, end the game.")
    assert commands(heard) == [] and len(clues(heard)) == 1


@pytest.mark.parametrize("opening", ["The clue is", "My word is", "Hey rabbit, my clue is"])
def test_a_clue_may_begin_in_other_ways(hear, opening):
    assert clues(hear(f"{opening} Monday morning.")) == ["monday morning"]


def test_the_clue_is_in_mid_sentence_is_only_talk(hear):
    assert hear("I really wonder what the clue is going to be.") == []


def test_a_clue_in_which_the_quick_guess_finds_no_words_is_not_taken_for_a_hum(hear, whisper, monkeypatch):
    monkeypatch.setattr(whisper, "glance", lambda *_: Transcript())
    question = phrases.question(1, "en", lead_in=True, revise=True)
    assert clues(hear("My clue is a long way home.", question=question)) == ["a long way home"]


def test_a_quick_guess_is_followed_by_a_revision_with_other_readings(hear):
    question = phrases.question(1, "en", lead_in=True, revise=True)
    _, guess, revision = hear("My clue is the dark knight.", question=question)
    assert (guess.revising, guess.confident) == (True, False)
    assert revision.dictation.text == revision.dictation.readings[0]
    assert {"the dark knight", "the dark night"} <= set(map(str.lower, revision.dictation.readings))


@pytest.mark.parametrize("talking", [False, True])
def test_a_revision_says_whether_talk_began_while_it_was_worked_out(whisper, talking):
    hearing = Hearing(whisper)
    hearing.ask(phrases.question(1, "en", lead_in=True, revise=True))
    heard = hearing.feed(np.concatenate([silence(0.5), spoken("My clue is the dark knight."), silence(2.5)]))
    assert heard[-1].revising
    assert hearing.feed(silence(0.1)) == []
    (revision,) = hearing.feed(spoken("Let me look at these cards.")[:12000] if talking else silence(0.75))
    assert revision.talking == talking


def test_each_revision_comes_before_the_next_clue(whisper):
    hearing = Hearing(whisper)
    hearing.ask(phrases.question(1, "en", lead_in=True, revise=True))
    first, second = spoken("My clue is the dark knight."), spoken("My clue is Monday morning.")
    heard = hearing.feed(np.concatenate([silence(0.5), first, silence(2.5), second, silence(2.5)]))
    kinds = list(map(type, heard + hearing.flush()))
    assert kinds == [LeadIn, Dictation, LeadIn, Revision, Dictation, Revision]


def test_speech_is_marked_with_the_question_under_which_it_began(whisper):
    hearing = Hearing(whisper)
    first, rest = np.split(spoken("I voted for three."), [8000])
    hearing.ask(phrases.question(1, "en", answers=("number",)))
    hearing.feed(np.concatenate([silence(0.5), first]))
    hearing.ask(phrases.question(2, "en", answers=("number",)))
    [heard] = hearing.feed(np.concatenate([rest, silence(2)]))
    assert (heard.question, heard.began, heard.only.value("number")) == (2, 1, "3")


def test_gain_does_not_turn_faint_hiss_into_speech(hear):
    question = phrases.question(1, "en", answers=("number",))
    assert hear(np.concatenate([wordless.hiss(seed) for seed in range(3)]) / 300, question=question) == []


def test_the_models_of_the_first_release_still_hear():
    old = engines.load(Pick("whisper", installed("whisper-base"), installed("whisper-tiny")))
    heard = recordings.play(
        old, AT_THE_TABLE, [silence(0.5), spoken("Hey rabbit, what's the score?"), silence(1)]
    )
    assert commands(heard) == [("score", "")]


def test_a_command_in_french():
    french = engines.load(Pick("whisper", installed("whisper-base"), installed("whisper-tiny")))
    sounds = [silence(0.505), spoken("salut lapin, On peut voter", "fr"), silence(1)]
    question = phrases.question(1, "fr", names=("Ana", "Ben", "Mia", "Leo"), lead_in=True)
    assert commands(recordings.play(french, question, sounds)) == [("cards_down", "")]


@pytest.mark.parametrize(
    ("part", "name"), [("tune", "sc_no_5170b77f_1.flac"), ("report", "sc_no_9b3ea809_0.flac")]
)
def test_the_noise_after_a_no_is_not_a_yes(whisper, shared, part, name):
    turn, said = next(pair for pair in enumerate(corpus.recorded("digits", part)) if pair[1].name == name)
    question = phrases.question(1, "en", answers=("yes", "no"))
    heard = recordings.play(whisper, question, [corpus.in_living_room(said.samples, turn)])
    assert answers(heard) == [("no", None)]


@pytest.mark.parametrize("name", ["music_jazz_vibe_ace", "cafe_restaurant"])
def test_music_and_a_murmur_are_never_a_yes(shared, name):
    models = map(installed, ("whisper-base.en", "whisper-tiny.en", "whisper-small.en"))
    hearing = Hearing(engines.load(Pick("whisper", *models)))
    noise = np.resize(recorded(shared / f"audio/noise/{name}.flac"), 40 * RATE)
    before, after = np.split(noise * 0.006 / noise.std(), [2 * RATE])
    hearing.feed(before)
    hearing.ask(phrases.question(1, "en", wake="", answers=("yes", "no")))
    assert answers(hearing.feed(after)) == []


def test_a_sentence_is_heard_to_its_end_after_a_wake_phrase_that_was_called_louder(whisper):
    rest = spoken("we are Ana, Ben, Mia, Tom, Lucy and Oliver.") * np.float32(0.3)
    samples = np.concatenate([silence(1), spoken("Hey rabbit,"), rest, silence(3)])
    heard = recordings.play(
        whisper, phrases.question(1, "en"), np.split(samples, range(1024, len(samples), 1024))
    )
    [introduction] = taken.phrases(heard, called=True)
    assert introduction.values("word")[-2:] == ["Lucy", "Oliver"]
