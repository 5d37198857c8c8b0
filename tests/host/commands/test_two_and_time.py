"""Asking for Duo and for the sand-glass."""

import pytest

THREE = ("Ana", "Ben", "Mia")


def test_can_we_play_with_two_is_answered_with_an_offer(evening):
    assert "Two can play Duo" in evening.say("Hey rabbit, can we play with two?")
    evening.say("Yes")
    assert evening.view()["rules"]["edition"] == "duo"


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what's the score?", "You have 0, and I have 1."),
        ("how many points does Ben need?", "You need 6 more, and I need 5."),
        ("does the storyteller vote?", "In Duo the storyteller votes too"),
        ("what if nobody finds it?", "Otherwise I do."),
        ("how do we win?", "The first side to reach 6 wins. You win or lose together."),
    ],
)
def test_questions_are_answered_for_duo(open_evening, question, answer):
    evening = open_evening(rules="duo")
    evening.begin("Ana", "Ben")
    evening.ballots(Ana=(1, 2), Ben=(2, 5))
    assert answer in evening.say(f"Hey rabbit, {question}")


@pytest.mark.parametrize(
    ("sentence", "seconds"),
    [
        ("give Ben a minute", 60),
        ("give Ben one minute", 60),
        ("give Ben two more minutes", 120),
        ("give Ben thirty seconds", 30),
        ("Ben gets half a minute", 30),
        ("oh go on and give poor old Ben three minutes or so", 180),
    ],
)
def test_time_for_ben_is_never_points_for_ben(evening, sentence, seconds):
    evening.begin(*THREE)
    if "Shall I turn" in evening.say(f"Hey rabbit, {sentence}"):
        evening.say("Yes")
    assert (evening.view()["sand_glass"]["seconds"], evening.scores["Ben"]) == (seconds, 0)
    assert evening.wait(seconds) == "That's the sand run out, Ben. Whenever you're ready."
    assert evening.view()["settings"]["timer"] == 0


def test_bens_minute_ends_with_his_vote_or_on_request(evening):
    evening.begin(*THREE)
    evening.ballots(Ana=(1,))
    evening.say("Hey rabbit, give Ben a minute")
    evening.act("Ben", "ballot", cards=[2, 3], votes=[1])
    assert "sand_glass" not in evening.view()
    evening.say("Hey rabbit, give Mia a minute")
    evening.say("Hey rabbit, stop the timer")
    assert "sand_glass" not in evening.view()


def test_the_timer_is_set_and_turned_off_by_voice(evening):
    assert "2 minutes for each clue" in evening.say("Hey rabbit, set the timer to two minutes")
    assert evening.view()["settings"]["timer"] == 120
    evening.say("Hey rabbit, no timer")
    assert evening.view()["settings"]["timer"] == 0
