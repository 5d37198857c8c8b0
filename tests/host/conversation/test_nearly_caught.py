"""A word that ends in ~ was nearly caught."""

import pytest

from tests.game.playing import NAMES


@pytest.fixture
def dials(open_evening):
    """Ben has voted for 1, and Mia is asked."""
    evening = open_evening(by_number=True)
    evening.begin(*NAMES[:4], dials=NAMES)
    evening.clue("the moon")
    evening.answer("cards_down")
    evening.answer("done")
    assert evening.say("One.") == "1. Mia, your vote?"
    return evening


def votes(evening):
    return [entry["votes"] for entry in evening.view()["open"]["entries"][1:3]]


@pytest.mark.parametrize(
    ("reply", "number"),
    [
        ("Yes.", 2),
        ("Yes, two~.", 2),
        ("Hey rabbit, yes.", 2),
        ("That's right.", 2),
        ("Three.", 3),
        ("No, three.", 3),
        ("No, it was three.", 3),
        ("No. I voted for three.", 3),
    ],
)
def test_a_number_is_taken_down_only_once_it_is_sure(dials, reply, number):
    assert dials.say("Two~.") == "Was that 2?"
    assert dials.view()["status"]["question"] == "Was that 2?" and votes(dials) == [[1], []]
    assert dials.say(reply) == f"{number}. Theo, your vote?"
    assert votes(dials) == [[1], [number]]


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("No.", "Mia, your vote?"),
        ("Two~.", "Was that 2?"),
        ("No, three~.", "Was that 3?"),
        ("Yes~.", "Was that 2? Yes or no?"),
        ("Yes, three~.", "Was that 2? Yes or no?"),
        ("Yes. No.", "Was that 2? Yes or no?"),
    ],
)
def test_anything_less_than_a_yes_takes_nothing_down(dials, reply, answer):
    dials.say("Two~.")
    assert dials.say(reply) == answer
    assert votes(dials) == [[1], []]


@pytest.mark.parametrize("words", ["Two~~.", "Two~?", "Theo~ voted for two~."])
def test_a_wild_guess_or_a_question_is_not_offered(dials, words):
    assert dials.say(words) == "Sorry? Mia, your vote?"


def test_a_number_for_someone_else_stays_theirs(dials):
    assert dials.say("Theo voted for two~.") == "Was that 2?"
    assert dials.say("No, three.") == "Theo voted for 3. Mia, your vote?"


def test_it_guesses_only_twice(dials):
    replies = [dials.say(words) for words in ("Two~.", "No.", "Three~.", "No.", "Four~.")]
    assert replies[2:] == ["Was that 3?", "Mia, your vote?", "Sorry? Mia, your vote?"]


def test_a_second_no_is_not_an_answer_to_the_question_itself(dials):
    dials.say("Two~.")
    checking = dials.sound.question
    dials.say("No.")
    dials.sound.question = checking
    assert dials.say("No.") == ""
    assert dials.view()["open"]["missing"][0] == {"seat": dials.seat_of("Mia"), "part": "votes"}


def test_a_correction_that_is_checked_still_mends_the_number_before(dials):
    assert dials.say("No, two~.") == "Was that 2?"
    assert dials.say("Yes.") == "Ben voted for 2. Mia, your vote?"
    assert votes(dials) == [[2], []]


@pytest.mark.parametrize(("reply", "teller"), [("Yes.", "Mia"), ("No, Ben.", "Ben"), ("No.", None)])
def test_the_first_storyteller_is_checked(open_evening, reply, teller):
    evening = open_evening()
    evening.seat(*NAMES[:4], dials=NAMES)
    evening.command("start")
    evening.clue("the moon")
    assert evening.say("It was Mia~.") == "Was that Mia?"
    evening.say(reply)
    assert evening.view()["storyteller"] == (teller and evening.seat_of(teller))


def test_a_no_with_a_number_is_no_yes_to_a_name(dials):
    for answer in (2, 2, 1, 2, 3, 4, "no"):
        dials.answer(answer)
    assert dials.say("Theo~.") == "Was that Theo?"
    assert "Theo, " not in dials.say("No, three.")
