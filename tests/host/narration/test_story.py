"""The greeting, the remarks, the finale and the questions, at a table with a real store."""

import pytest

from companion.game.past import Career, LastGame, Past
from companion.host.narration import greeting
from companion.host.state.dialogue import Dialogue, Scene
from companion.host.turn import Turn
from companion.languages.catalogue import languages
from companion.languages.words import sentences
from tests.game.playing import Play
from tests.host.narration.test_narration import play_round

FOUR = ("Ana", "Ben", "Mia", "Theo")


@pytest.fixture
def short_game(open_evening):
    """Ben wins it in the first round, with 5."""
    evening = open_evening(target=5)
    evening.begin(*FOUR)
    return evening


def again(evening):
    evening.act("Ana", "rematch")
    evening.act("Ana", "start", storyteller=evening.seat_of("Ana"))
    return evening.said()


def test_those_who_are_back_hear_who_won_and_of_a_streak(short_game):
    play_round(short_game)
    assert "Here we go again! Ben won last time." in again(short_game)
    play_round(short_game)
    assert "That makes 2 wins in a row for Ben!" in short_game.said()
    short_game.restart()
    assert "Welcome back! Ben won last time. Ben has won 2 in a row." in again(short_game)


@pytest.mark.parametrize(
    ("days", "said"),
    [
        (None, "Ben won last time."),
        (1, "You last played yesterday, and Ben won."),
        (6, "You last played 6 days ago, and Ben won."),
        (20, "You last played 3 weeks ago, and Ben won."),
        (365, "You last played 12 months ago, and Ben won."),
        (800, "You last played 2 years ago, and Ben won."),
    ],
)
def test_the_greeting_names_who_is_back_and_says_when_they_played(days, said):
    play = Play()
    past = Past({play.seat(name): Career(name, LastGame(1, days, ("Ben",))) for name in ("Ana", "Mia")})
    turn = Turn(Dialogue(), Scene(play.view, past=past))
    greeting.greet(turn)
    [line] = turn.added
    assert sentences(line.words, "en") == f"Welcome back, Ana and Mia! {said}"
    assert all("Ben" in sentences(line.words, language) for language in languages())


def test_a_personal_best_is_told_and_stays_in_that_games_keepsake(short_game):
    play_round(short_game)
    again(short_game)
    play_round(short_game, {"Mia": 1, "Ben": 3, "Theo": 3})
    assert "It is the very first win for Mia!" in short_game.said()
    again(short_game)
    assert "first_win" in [moment["kind"] for moment in short_game.backend.story(2)["finale"]]


def test_the_screens_follow_the_finale_and_stop_ends_it(short_game):
    play_round(short_game)
    places = []
    while short_game.view()["status"]["finale"] != 2:
        places.append(short_game.view()["status"]["finale"])
        short_game.finish_line()
    assert places[-2:] == [0, 1]
    short_game.utter("Hey rabbit, stop")
    assert short_game.sound.playing is None and short_game.view()["status"]["finale"] is None


def test_a_correction_after_the_ending_is_not_followed_by_stale_praise(short_game):
    play_round(short_game)
    short_game.said()
    short_game.act("Ana", "adjust", seat=short_game.seat_of("Theo"), score=1)
    said = short_game.said()
    assert "Ben wins with 5" in said and "clue of the night" not in said


def test_a_correction_that_changes_the_winner_is_read_back_before_the_new_finale(short_game):
    play_round(short_game)
    short_game.act("Ana", "adjust", seat=short_game.seat_of("Theo"), score=9)
    before, _, after = short_game.said().partition("Theo wins with 9.")
    assert before.endswith("9. ") and "Ben wins" not in before + after and "clue of the night" in after


def test_be_brief_leaves_only_the_result(short_game):
    play_round(short_game)
    short_game.say("Hey rabbit, be brief")
    assert "Ben" not in again(short_game)
    short_game.act("Ana", "clue", text="the moon")
    short_game.said()
    play_round(short_game)
    assert short_game.said().endswith(
        "Only Ben found it. Ben hops to 5, Ana to 3. And the winner is Ben, with 5!"
    )


@pytest.mark.parametrize("confident", [True, False])
def test_a_clue_is_quoted_only_if_it_was_heard_for_sure(short_game, confident):
    short_game.clue("a lawn way", confident)
    play_round(short_game)
    said = short_game.said()
    assert "The clue of the night" in said and ("a lawn way" in said) == confident


def test_a_clue_that_nobody_got_is_quoted(phones):
    phones.act("Ana", "clue", text="Monday.")
    play_round(phones, {"Ben": 3})
    assert "Nobody got “Monday”!" in phones.said()


def test_the_third_time_that_someone_is_fooled_by_the_same_player_is_remarked_on(evening):
    evening.begin(*FOUR, "Lucy")
    said = []
    for _ in range(3):
        play_round(
            evening, {"Theo": 5} | ({"Ben": 4} if len(said) == 2 else {}) | {"Lucy": [2, 3, 3][len(said)]}
        )
        said.append(evening.said())
    assert "Lucy has fooled Theo" not in " ".join(said[:2]) and "Lucy has fooled Theo" in said[2]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who fooled the most people?", "Ben, with 2 votes lured."),
        ("what was the best clue?", "The clue of the night: “the moon”, from Ana. Only Ben got it."),
        ("how many games has Ben won?", "Ben has won 2 games, out of 2."),
        ("how many games has Mia won?", "Mia has played 2 games. The first win is still to come."),
        ("how many games has Zelda won?", "I don't know who you mean."),
    ],
)
def test_questions_about_the_night_are_answered(short_game, question, answer):
    play_round(short_game)
    again(short_game)
    short_game.act("Ana", "clue", text="the moon")
    play_round(short_game)
    assert short_game.say(f"Hey rabbit, {question}") == answer


def test_the_wins_of_a_regular_who_is_not_here_are_known(short_game):
    play_round(short_game)
    short_game.act("Ana", "rematch")
    short_game.act("Ben", "leave")
    assert short_game.say("Hey rabbit, how many games has Ben won?") == "Ben has won one game, out of 1."


def test_a_remark_that_does_not_fit_the_reveal_waits_until_the_next_storyteller_has_been_called(open_evening):
    names = (*FOUR, "Lucy", "Omar")
    evening = open_evening(target=9)
    evening.begin(*names)
    play_round(evening)
    *_, call, remark = evening.speeches()
    assert "Ben" in call.text and remark.text == "Look out: Ben needs just 2!"
