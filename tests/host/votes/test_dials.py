import pytest

from tests.game.playing import NAMES
from voices.heard import Said


@pytest.fixture
def evening(open_evening):
    return open_evening(by_number=True)


@pytest.fixture
def dials(evening):
    """Four players with no phone who go by numbers, and whose dials are set."""
    evening.begin(*NAMES[:4], dials=NAMES)
    evening.clue("the moon")
    evening.answer("cards_down")
    assert evening.answer("done") == "Ben, which card did you vote for?"
    return evening


def say(evening, *answers):
    return [evening.answer(answer) for answer in answers][-1]


def test_votes_are_asked_before_cards_and_what_was_echoed_is_not_read_back(dials):
    assert say(dials, 1, 2, 2) == "2. Ana, which card was yours?"
    assert say(dials, 1, 2, 3, 4) == "4."
    assert "Ben hops to 5, Ana to 3." in dials.wait(3)


def test_no_four_corrects_the_last_answer(dials):
    dials.answer(1)
    assert dials.answer("correction", number=4) == "Ben voted for 4. Mia, your vote?"
    say(dials, 1, 2, 1, 2, 3, 4, "yes")
    assert dials.scores == {"Ana": 3, "Ben": 1, "Mia": 3, "Theo": 1}


def test_a_no_after_the_last_number_leads_to_the_wrong_number(dials):
    assert say(dials, 1, 2, 2, 1, 2, 3, 4, "no") == "Whose number is wrong?"
    dials.answer("name", name="Theo")
    assert dials.answer(1) == "Theo voted for 1."
    assert "Ben and Theo found it." in dials.wait(3)


def test_when_unsure_it_asks_again_and_in_the_end_suggests_tapping(dials):
    replies = []
    for _ in range(4):
        dials.hear(Said, attempt=True)
        replies.append(dials.said())
    assert replies[0] == "Sorry? Ben, your vote?" and "tap it in" in replies[1] and replies[2:] == ["", ""]
    assert dials.view()["open"]["missing"][0] == {"seat": dials.seat_of("Ben"), "part": "votes"}


def test_an_answer_to_an_earlier_question_is_not_given_to_the_next_player(dials):
    asked_of_ben = dials.sound.question
    dials.act(None, "enter", entries=[{"seat": dials.seat_of("Ben"), "votes": [1]}])
    dials.said()
    dials.sound.question = asked_of_ben
    dials.answer(1)
    assert dials.view()["open"]["missing"][0]["seat"] == dials.seat_of("Mia")


def test_only_the_slots_on_the_table_are_listened_for(dials):
    assert [number.key for number in dials.sound.question.numbers] == ["1", "2", "3", "4"]


def test_it_asks_who_gave_the_first_clue(evening):
    for name in NAMES[:3]:
        evening.command("add_player", text=name.lower())
    evening.command("start")
    assert evening.clue("the moon").endswith("Whose clue was that?")
    assert evening.answer("name", name="Mia").startswith("Hand Mia two cards each.")


def test_with_three_players_it_asks_for_both_cards(evening):
    evening.begin(*NAMES[:3], dials=NAMES)
    evening.command("cards_down")
    assert say(evening, "done", 3, 2, 3, 1) == "1. And the other card?"
    say(evening, 2, 4, 5, "yes")
    assert evening.scores == {"Ana": 3, "Ben": 4, "Mia": 0}


def test_dials_are_asked_once_the_phones_are_in(evening):
    evening.begin(*NAMES[:4], dials=["Theo"])
    evening.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 4))
    assert evening.said().endswith("Are the dials set?")
    assert say(evening, "yes", 2) == "2. Theo, which card was yours?"
    say(evening, 4, "yes")
    assert evening.scores == {"Ana": 3, "Ben": 4, "Mia": 0, "Theo": 1}


def test_odyssey_asks_for_a_second_vote(open_evening):
    evening = open_evening(rules="odyssey", by_number=True)
    evening.begin(*NAMES[:7], dials=NAMES)
    evening.command("cards_down")
    assert say(evening, "done", 1) == "1. A second vote?"
    say(evening, "no", 1, 2, *[2, "no"] * 4, *range(1, 8), "yes")
    assert list(evening.scores.values()) == [3, 3 + 1 + 3, 3, 0, 0, 0, 0]


def test_party_asks_for_votes_and_the_trap_but_no_cards(open_evening):
    evening = open_evening(rules="party")
    evening.begin(*NAMES[:6], dials=NAMES)
    evening.command("cards_down")
    assert say(evening, "done", 3, 3, 3, 5, 5, 1) == "1. Ana, which card is the trap?"
    assert "The trap was number 5. Theo and Lucy fell in." in say(evening, 5, "yes")
    assert list(evening.scores.values()) == [3, 3, 3, 0, 0, 0]


def test_team_asks_each_pair_as_one(open_evening):
    evening = open_evening(rules="team", by_number=True)
    assert "Ana with Theo, Ben with Lucy and Mia with Omar" in evening.begin(*NAMES[:6], dials=NAMES)
    evening.command("cards_down")
    assert evening.answer("done") == "Ben and Lucy, which card did you vote for?"
    say(evening, 1, 2, 1, 2, 3, 4, "yes")
    assert list(evening.scores.values()) == [4, 3, 0] * 2


def test_one_sentence_gives_the_vote_and_the_card(dials):
    assert (
        dials.say("Three, and mine was two")
        == "Ben voted for 3. Ben played 2. Mia, which card did you vote for?"
    )
    say(dials, 1, 1, 1, 3, 4)
    dials.wait(3)
    assert dials.scores == {"Ana": 3, "Ben": 0, "Mia": 4, "Theo": 3}


def test_a_named_vote_is_that_players_whoever_was_asked(dials):
    assert dials.say("Theo voted for two") == "Theo voted for 2. Ben, your vote?"
    assert [entry["votes"] for entry in dials.view()["open"]["entries"]] == [[], [], [], [2]]


def test_a_card_is_not_taken_for_the_vote_that_was_asked(dials):
    assert dials.say("Mine was four") == "Ben played 4. Ben, which card did you vote for?"


def test_numbers_need_no_cards_are_down(evening):
    evening.begin(*NAMES[:4], dials=NAMES)
    evening.clue("the moon")
    said = evening.say("Hey rabbit, Ben and Mia voted for four")
    assert said == "Ben voted for 4. Mia voted for 4. Theo, your vote?"


def test_the_wake_phrase_may_come_before_an_answer(dials):
    assert dials.say("Hey rabbit, three") == "3. Mia, your vote?"


def test_a_vote_is_changed_in_one_sentence_before_and_after_the_scoring(dials):
    say(dials, 1, 2)
    assert dials.say("Hey rabbit, change Ben's vote to three").startswith("Ben voted for 3.")
    say(dials, 1, 1, 2, 3, 4, "yes")
    assert dials.scores == {"Ana": 3, "Ben": 1, "Mia": 1, "Theo": 3}
    assert dials.say("Hey rabbit, change Ben's vote to one").startswith("Changed. Ben voted for 1.")
    assert dials.scores == {"Ana": 3, "Ben": 4, "Mia": 0, "Theo": 3}


def test_speech_that_began_before_a_tap_is_not_the_next_players_answer(dials):
    began = dials.sound.question.id
    dials.act(None, "enter", entries=[{"seat": dials.seat_of("Ben"), "votes": [3]}])
    dials.said()
    dials.utter("Three", began=began)
    assert dials.view()["open"]["missing"][0]["seat"] == dials.seat_of("Mia")


def test_speech_that_begins_just_after_a_tap_is_not_either(dials):
    dials.act(None, "enter", entries=[{"seat": dials.seat_of("Ben"), "votes": [3]}])
    dials.utter("Three")
    assert dials.view()["open"]["missing"][0]["seat"] == dials.seat_of("Mia")


def test_an_early_answer_is_taken_and_cuts_the_question_short(dials):
    dials.utter("One")
    dials.finish_line()
    dials.pass_time(1)
    assert dials.sound.playing.text == "Mia, your vote?"
    dials.utter("Two")
    assert dials.sound.playing.text == "2."


@pytest.mark.parametrize("interruption", ["restart", "refused command"])
def test_the_round_is_still_scored_after_an_interruption_at_the_last_number(dials, interruption):
    say(dials, 1, 2, 2, 1, 2, 3, 4)
    if interruption == "restart":
        dials.restart()
        assert dials.said().endswith("The votes: Ben 1, Mia 2 and Theo 2.")
    else:
        assert dials.say("Hey rabbit, redo") == "There is no undo to take back."
    assert "Ben hops to 5, Ana to 3." in dials.wait(3)


def test_a_pair_is_addressed_in_the_plural(open_evening):
    evening = open_evening(rules="team", by_number=True, language="de")
    evening.begin(*NAMES[:6], dials=NAMES)
    assert evening.command("ready").endswith("Ben und Lucy, für welche Karte habt ihr gestimmt?")


@pytest.mark.parametrize(("answer", "phase", "theo"), [("Yes", "clue", 3), ("No", "open", 0)])
def test_a_number_just_after_the_reveal_may_be_either_rounds(dials, answer, phase, theo):
    say(dials, 1, 2, 2, 1, 2, 3, 4, "yes")
    assert dials.say("Hey rabbit, Theo voted for one") == "Is that a change to the round just scored?"
    dials.say(answer)
    assert (dials.view()["phase"], dials.scores["Theo"]) == (phase, theo)


@pytest.fixture
def half_changed(evening):
    """Three players have been scored, and Ben, who played 2 and 3, has given the first of two new cards."""
    evening.begin(*NAMES[:3], dials=NAMES)
    evening.command("cards_down")
    say(evening, "done", 1, 2, 1, 2, 3, 4, 5, "yes")
    evening.say("Hey rabbit, change Ben's card")
    assert evening.say("Three") == "And the other card?"
    return evening


def test_no_two_replaces_the_first_of_two_cards_in_a_scored_round(half_changed):
    assert half_changed.say("No, two") == "And the other card?"
    assert half_changed.session.dialogue.pending.ask.given == (2,)


def test_half_an_answer_is_not_added_to_someone_elses_number(half_changed):
    assert half_changed.say("Mia voted for one").startswith("Changed. Mia voted for 1.")
    assert half_changed.scores == {"Ana": 0, "Ben": 2, "Mia": 2}


@pytest.mark.parametrize(("heard", "votes"), [("three~", []), ("three", [3])])
def test_a_number_is_taken_only_when_it_is_sure(dials, heard, votes):
    dials.utter(heard)
    assert dials.view()["open"]["entries"][1]["votes"] == votes
