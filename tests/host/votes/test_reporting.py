import pytest

from tests.game.playing import NAMES
from voices.heard import Dictation, LeadIn, Said

FIVE = ("Ana", "Ben", "Mia", "Grandpa", "Leo")
WHOLE = "Hey rabbit, Ben and Mia found it, Grandpa picked Mia's, and white went for Ben's"
SCORES = {"Ana": 3, "Ben": 4, "Mia": 4, "Grandpa": 0, "Leo": 0}


@pytest.fixture
def table(evening):
    """Five players with no phone, after Ana's clue."""
    evening.begin(*FIVE, dials=FIVE)
    evening.clue("the moon")
    return evening


@pytest.fixture
def scored(table):
    table.say(WHOLE)
    return table


def test_one_sentence_scores_the_round_and_the_reveal_says_every_vote(table):
    assert table.say(WHOLE).startswith(
        "Ben and Mia found it. Grandpa picked Mia's. Leo picked Ben's. Ben and Mia hop to 4, Ana to 3."
    )
    assert table.scores == SCORES and not table.view()["last_round"]["numbered"]


def test_it_needs_no_clue_and_finds_the_first_storyteller_by_who_has_no_vote(evening):
    evening.seat(*FIVE, dials=FIVE)
    evening.say("Hey rabbit, start the game")
    evening.say(WHOLE)
    assert evening.scores == SCORES


def test_a_report_waits_for_the_storytellers_name(evening):
    evening.seat(*FIVE, dials=FIVE)
    evening.say("Hey rabbit, start the game")
    assert evening.say("Hey rabbit, everybody got it") == "Who was the storyteller?"
    evening.say("Mia")
    assert evening.scores == {"Ana": 2, "Ben": 2, "Mia": 0, "Grandpa": 2, "Leo": 2}


def test_a_report_in_which_the_storyteller_votes_asks_whose_turn_it_was(table):
    asked = table.say("Hey rabbit, Ana and Mia found it, Grandpa and Leo picked Mia's")
    assert asked == "Whose clue was that?"
    table.say("Ben's")
    assert table.scores == {"Ana": 3, "Ben": 3, "Mia": 5, "Grandpa": 0, "Leo": 0}


def test_it_asks_only_for_what_is_missing(table):
    assert table.say("Hey rabbit, Ben and Mia found it") == "Whose card did Grandpa pick?"
    assert table.view()["status"]["question"] == "Whose card did Grandpa pick?"
    assert table.say("Leo picked Ben's") == "Whose card did Grandpa pick?"
    table.say("Mia's")
    assert table.scores == SCORES


def test_it_asks_only_about_the_doubtful_vote(table):
    asked = table.say("Hey rabbit, Ben and Mia found it, Grandpa picked Mia's, Leo picked Ben's~~")
    assert asked == "Whose card did Leo pick?"
    table.say("I picked Ben's")
    assert table.scores == SCORES


@pytest.mark.parametrize("opening", [["Ready"], ["Hey rabbit, we're ready"], ["The cards are down", "Ready"]])
def test_ready_is_answered_with_who_found_it(table, opening):
    assert [table.say(words) for words in opening][-1] == "Who found it?"
    assert table.say("Ben and Mia") == "Whose card did Grandpa pick?"
    table.say("Mia's, and Leo picked Ben's")
    assert table.scores == SCORES


def test_bare_finders_are_not_run_into_the_next_clause(table):
    table.say("Ready")
    assert table.say("Ben and Mia, Leo picked Ben's") == "Whose card did Grandpa pick?"
    table.say("He picked Mia's")
    assert table.scores == SCORES


def test_the_next_question_waits_for_a_speaker_who_goes_on(table):
    table.utter("Hey rabbit, Ben and Mia found it", followed=True)
    assert table.said() == ""
    table.say("Grandpa picked Mia's and Leo Ben's")
    assert table.scores == SCORES


def test_table_talk_is_no_report_and_an_unanswered_question_lapses(table):
    assert table.say("Ben and Mia found it") == ""
    table.say("Ready")
    assert table.wait(16) == "Who found it?"
    table.wait(31)
    assert table.say("Ben") == ""
    assert table.say("Hey rabbit, Ben") == "Whose card did Mia pick?"


def test_a_report_that_was_not_made_out_leads_to_short_questions(table):
    assert (
        table.say("Hey rabbit, Ben and Mia sound it, and Grandpa picked Mia's") == "Whose card did Ben pick?"
    )


def test_what_cannot_be_is_named_and_asked_again(table):
    said = table.say("Hey rabbit, Ben and Mia found it, Grandpa picked Mia's, Leo picked Leo's")
    assert said == "Leo can't pick their own card. Whose card did Leo pick?"


def test_someone_who_did_not_vote_is_skipped(table):
    table.say("Hey rabbit, Leo didn't vote and everyone else found it")
    assert table.scores == {"Ana": 0, "Ben": 2, "Mia": 2, "Grandpa": 2, "Leo": 0}


def test_a_piece_can_be_corrected_or_all_taken_back(table):
    table.say("Hey rabbit, Ben found it and Leo picked Mia's")
    assert table.say("No, Leo picked Ben's") == "Leo picked Ben's. Whose card did Mia pick?"
    assert table.say("Hey rabbit, undo") == "From the start, then. Who found it?"


def test_a_fix_needs_no_wake_phrase_is_announced_and_can_be_taken_back(scored):
    assert scored.say("No, Leo picked Mia's").startswith(
        "Changed. Leo picked Mia's. Mia is now on 5. Ben is now on 3."
    )
    assert scored.say("Hey rabbit, take that back").startswith("Changed. Leo picked Ben's.")
    assert (scored.scores, scored.view()["round"]) == (SCORES, 2)


def test_a_fix_that_leaves_votes_unknown_asks_for_each(scored):
    assert scored.say("No, nobody found it") == "Whose card did Ben pick?"
    assert scored.say("Leo's").endswith("Whose card did Mia pick?")
    scored.say("Leo's")
    assert scored.scores == {"Ana": 0, "Ben": 3, "Mia": 3, "Grandpa": 2, "Leo": 4}


def test_a_vote_that_is_to_change_is_asked_for(scored):
    assert scored.say("Hey rabbit, change Grandpa's vote") == "Whose card did Grandpa pick?"
    scored.say("Ana's")
    assert scored.scores == SCORES | {"Grandpa": 3, "Mia": 3}


@pytest.mark.parametrize("words", ["no, Leo picked Mia's", "last round, Leo picked Mia's"])
def test_after_the_next_clue_a_fix_mends_its_own_round_and_play_goes_on(scored, words):
    scored.clue("the sun")
    assert scored.say("No, Leo picked Mia's") == ""
    assert scored.say(f"Hey rabbit, {words}").startswith("Changed. Leo picked Mia's.")
    assert scored.scores == SCORES | {"Mia": 5, "Ben": 3} and scored.view()["clue"] == "the sun"


@pytest.mark.parametrize(
    ("answer", "mia", "reply"), [("Yes", 5, "Changed."), ("No", 4, "Whose card did Mia pick?")]
)
def test_just_after_a_reveal_it_asks_which_round_is_meant(scored, answer, mia, reply):
    assert scored.say("Hey rabbit, Leo picked Mia's") == "Is that a change to the round just scored?"
    assert scored.say(answer).startswith(reply) and scored.scores["Mia"] == mia


def test_a_report_that_two_people_give_is_scored_once(table):
    table.utter("Hey rabbit, everybody found it")
    assert table.say("Hey rabbit, everyone got it", over=True).startswith("That's what I have.")
    assert table.view()["round"] == 2


def test_the_next_round_can_be_reported_with_no_clue_between(scored):
    scored.say("Hey rabbit, Ana found it and the rest picked Ana's")
    assert scored.scores == SCORES | {"Ana": 9, "Ben": 7}


def test_a_round_that_was_undone_is_corrected_by_a_report(scored):
    scored.say("Hey rabbit, undo the last round")
    scored.say("Yes")
    scored.say("Hey rabbit, Leo found it")
    assert scored.scores == SCORES | {"Ben": 3, "Leo": 3}


@pytest.mark.parametrize(
    ("words", "score"),
    [
        ("give Ben three points", 7),
        ("Ben is on twelve", 12),
        ("Ben is on 27", 27),
        ("take a point from blue", 3),
    ],
)
def test_a_score_is_set_in_one_sentence_and_can_be_taken_back(scored, words, score):
    assert scored.say(f"Hey rabbit, {words}") == f"Ben is now on {score}."
    assert scored.say("Hey rabbit, undo") == "Ben is now on 4."


def test_in_team_either_name_stands_for_the_pair(open_evening):
    evening = open_evening(rules="team")
    evening.begin(*NAMES[:6], dials=NAMES)
    assert evening.say("Hey rabbit, Lucy found it") == "Whose card did Mia and Omar pick?"
    assert evening.say("Lucy's").startswith("Ben and Lucy found it. Mia and Omar picked Ben and Lucy's.")
    assert list(evening.scores.values()) == [3, 4, 0] * 2


def test_after_a_report_in_pieces_odyssey_asks_for_second_votes(open_evening):
    evening = open_evening(rules="odyssey")
    evening.begin(*NAMES[:7], dials=NAMES)
    evening.say("Hey rabbit, Ben and Mia found it")
    assert evening.say("The rest picked Ben's") == "Any more second votes?"
    evening.say("Mia picked Theo's")
    evening.say("No")
    assert list(evening.scores.values()) == [3, 3 + 1 + 3, 3, 1, 0, 0, 0]


def test_with_phones_in_the_round_it_says_why_it_needs_numbers(phones):
    assert phones.say("Hey rabbit, everyone found it").startswith("With phones in the round")


def test_a_newcomer_after_the_clue_raises_the_question_of_the_cards(table):
    assert table.say("Hey rabbit, add Zoe") == "Hello, Zoe. Zoe is pink. Were the cards already laid out?"
    assert table.say("Yes").startswith("Zoe plays from the next round.")
    table.say(WHOLE)
    assert table.scores == SCORES | {"Zoe": 0}


def test_a_newcomer_is_dealt_in_only_once_the_cards_are_known_not_to_be_down(table):
    table.say("Hey rabbit, add Zoe")
    said = table.say("No")
    assert said.startswith("Zoe needs a hand of 6 cards.") and "1 to 6" in said


def test_stop_silences_the_reveal_and_say_that_again_brings_it_back(table):
    table.utter(WHOLE)
    assert table.say("Hey rabbit, stop", over=True) == ""
    assert "Ben and Mia hop to 4" in table.view()["caption"]
    again = table.say("Hey rabbit, say that again")
    assert again.startswith("Ben and Mia found it.") and "Ben and Mia hop to 4, Ana to 3." in again


def test_a_question_during_the_reveal_is_answered_first_and_the_reveal_goes_on(table):
    table.utter(WHOLE)
    said = table.say("Hey rabbit, where does Ben go?", over=True)
    assert said.startswith("Ben hops 4, to 4. Ben and Mia found it.") and "hop to 4" in said


def test_an_eager_clue_loses_neither_the_votes_nor_the_moves(table):
    table.utter(WHOLE)
    table.hear(LeadIn)
    assert table.sound.playing is None
    table.hear(Dictation, text="the sun")
    assert "Leo picked Ben's. Ben and Mia hop to 4, Ana to 3. “the sun”." in table.said()


def test_an_answer_that_was_talked_over_is_asked_for_again_at_once(table):
    table.utter("Hey rabbit, Ben and Mia found it")
    table.hear(Said, attempt=True)
    assert table.said().endswith("Sorry? Whose card did Grandpa pick?")
