"""Reports with asides, pauses, second thoughts and strangers, at a table with no phones."""

import pytest

FIVE = ("Ana", "Ben", "Mia", "Grandpa", "Leo")
SCORES = {"Ana": 3, "Ben": 4, "Mia": 4, "Grandpa": 0, "Leo": 0}
NOTHING = dict.fromkeys(FIVE, 0)
EVERYONE = {"Ana": 0, "Ben": 2, "Mia": 2, "Grandpa": 2, "Leo": 2}


@pytest.fixture
def table(evening):
    evening.begin(*FIVE, dials=FIVE)
    evening.clue("the moon")
    return evening


def goes_on(evening, text):
    """The speaker adds to what they have just said, before the narrator has got anywhere."""
    evening.utter(text, follows=True)
    evening.pass_time(1.5)
    return evening.said()


def test_the_round_of_the_design(table):
    report = "Hey rabbit, Ben found it, Leo, sit down please, and Mia picked Ben's, oh, and so did Dad."
    assert table.say(report) == "Who is Dad?"
    assert table.say("Grandpa").endswith("Whose card did Leo pick?")
    assert table.say("Mine") == "Who said that?"
    table.say("Mia")
    assert table.scores == {"Ana": 3, "Ben": 5, "Mia": 1, "Grandpa": 0, "Leo": 0}
    assert table.session.view.player(table.seat_of("Grandpa")).aliases == ("Dad",)


def test_an_aside_loses_nothing(table):
    table.say(
        "Hey rabbit, Ben and Mia found it, that was way too easy, Grandpa picked Mia's, Leo picked Ben's"
    )
    assert table.scores == SCORES


@pytest.mark.parametrize(("answer", "then"), [("Yes", "hop"), ("No", "Whose card did Grandpa pick?")])
def test_a_vote_that_was_nearly_caught_needs_only_a_yes(table, answer, then):
    asked = table.say("Hey rabbit, Ben and Mia found it, Leo picked Ben's, Grandpa~ picked Mia's")
    assert asked == "Did Grandpa pick Mia's?" and table.scores == NOTHING
    assert then in table.say(answer)


def test_a_name_that_is_in_doubt_once_is_in_doubt_throughout(table):
    asked = table.say("Hey rabbit, everyone but Leo~ found it, and Leo picked Ben's")
    assert asked == "Let me check. Ben, Mia and Grandpa found it. Leo picked Ben's. Is that right?"
    assert table.seat_of("Leo") not in table.session.dialogue.draft.sheet.votes


def test_a_no_may_bring_the_right_card_with_it(table):
    table.say("Hey rabbit, Ben and Mia found it, Grandpa picked Mia's, Leo picked Mia's~")
    table.say("No, Ben's")
    assert table.scores == SCORES


def test_the_rest_is_asked_about_when_a_name_was_only_nearly_caught(table):
    asked = table.say("Hey rabbit, Ben~ found it and the rest picked Ben's")
    assert asked == "Let me check. Ben found it. Mia, Grandpa and Leo picked Ben's. Is that right?"
    assert table.scores == NOTHING
    table.say("Yes")
    assert table.scores == NOTHING | {"Ana": 3, "Ben": 6}


def test_after_a_no_to_all_of_it_each_card_is_asked_about(table):
    table.say("Hey rabbit, Ben~ found it and the rest picked Ben's")
    assert table.say("No") == "Did Ben find it?"
    assert table.say("Yes") == "Did Mia, Grandpa and Leo pick Ben's?"
    assert table.scores == NOTHING


def test_a_no_to_all_of_it_may_bring_the_right_vote_with_it(table):
    table.say("Hey rabbit, Ben~ found it and the rest picked Ben's")
    asked = table.say("No, Mia found it")
    assert asked == "Mia found it. Let me check. Ben found it. Grandpa and Leo picked Ben's. Is that right?"


def test_whoever_an_aside_names_is_not_one_of_the_rest(table):
    assert (
        table.say("Hey rabbit, Ben found it, Leo is sulking, and the rest picked Ben's")
        == "Did Leo pick Ben's?"
    )


def test_a_stranger_is_asked_about_once(table):
    assert table.say("Hey rabbit, Jen and Mia found it") == "Who is Jen?"
    assert table.say("I don't know") == "Whose card did Ben pick?"
    assert table.say("Hey rabbit, Jen picked Mia's") == "Whose card did Ben pick?"


def test_a_question_is_no_report(table):
    table.say("Hey rabbit, everybody found it?")
    assert table.scores == NOTHING and not table.session.dialogue.draft.has_votes


def test_a_whole_report_is_scored_at_once(table):
    table.utter("Hey rabbit, everybody found it")
    assert table.scores == EVERYONE


def test_nothing_is_scored_while_the_speaker_goes_on(table):
    table.utter("Hey rabbit, everybody found it", followed=True)
    assert table.scores == NOTHING
    assert goes_on(table, "except Leo") == "Whose card did Leo pick?"


def test_an_exception_after_the_drum_roll_has_begun_belongs_to_the_report(table):
    table.utter("Hey rabbit, everybody found it")
    assert goes_on(table, "except Leo") == "Whose card did Leo pick?"
    assert table.scores == NOTHING
    table.say("Ben's")
    assert (table.scores, table.view()["round"]) == (
        {"Ana": 3, "Ben": 4, "Mia": 3, "Grandpa": 3, "Leo": 0},
        2,
    )


def test_an_afterthought_that_leaves_it_whole_is_scored_once_and_told_once(table):
    table.utter("Hey rabbit, everybody found it")
    said = goes_on(table, "no wait, Leo picked Ben's")
    assert "Leo picked Ben's." in said and "Everyone" not in said and "Changed" not in said
    assert table.scores == {"Ana": 3, "Ben": 4, "Mia": 3, "Grandpa": 3, "Leo": 0}


def test_never_mind_after_the_drum_roll_withdraws_everything_even_over_a_restart(table):
    table.utter("Hey rabbit, everybody found it")
    assert goes_on(table, "oh, never mind") == "All right, nothing is counted."
    table.restart()
    assert table.say("Hey rabbit, Ben and Mia found it").endswith("Whose card did Grandpa pick?")
    assert table.scores == NOTHING


def test_an_afterthought_can_take_back_an_ending(open_evening):
    evening = open_evening(target=2)
    evening.begin(*FIVE, dials=FIVE)
    evening.utter("Hey rabbit, everybody found it")
    assert evening.view()["phase"] == "finished"
    assert goes_on(evening, "except Leo") == "Whose card did Leo pick?"
    evening.say("Ben's")
    assert evening.view()["winners"] == [evening.seat_of("Ben")]


@pytest.mark.parametrize("cheer", ["Oh no, not again", "Well done, Ben", "That was too easy"])
def test_a_cheer_after_the_report_changes_nothing(table, cheer):
    table.utter("Hey rabbit, everybody found it")
    assert "hop to 2" in goes_on(table, cheer) and table.scores == EVERYONE


def test_talk_that_never_ends_does_not_hold_the_scoring_for_ever(table):
    table.utter("Hey rabbit, everybody found it", followed=True)
    table.wait(9)
    assert table.scores == EVERYONE


def test_no_wait_withdraws_the_clause_before_it_after_a_pause(table):
    table.utter("Hey rabbit, Ben found it")
    assert goes_on(table, "no wait, Mia found it").endswith("Whose card did Ben pick?")


def test_a_report_in_pieces_survives_a_restart(table):
    table.say("Hey rabbit, Ben and Mia found it, and Leo picked Ben's")
    table.restart()
    assert table.said().endswith("Whose card did Grandpa pick?")
    table.say("Mia's")
    assert table.scores == SCORES


def test_one_who_speaks_for_themselves_is_asked_who_they_are(table):
    table.say("Ready")
    assert table.say("I found it!") == "Who said that?"
    assert table.say("Ben") == "Whose card did Mia pick?"
    assert table.say("Me too") == "Did Mia find it?"
    for answer in ("Yes", "I picked Mia's", "I picked Ben's"):
        table.say(answer)
    assert table.scores == SCORES


def test_when_several_speak_for_themselves_it_goes_round_the_table(table):
    table.say("Ready")
    table.say("I found it!")
    assert table.say("Me too") == "Whose card did Ben pick?"


def test_a_question_is_put_twice_and_then_waits(table):
    asked = "Whose card did Grandpa pick?"
    said = [table.say("Hey rabbit, Ben and Mia found it")]
    said += [table.say("Hey rabbit, what's the score?") for _ in range(3)] + [table.wait(20)]
    assert [words.endswith(asked) for words in said] == [True, True, False, False, False]
    assert table.say("Hey rabbit, Grandpa picked Mia's") == "Whose card did Leo pick?"


def test_a_correction_of_the_last_round_leaves_the_report_in_hand_alone(table):
    table.say("Hey rabbit, everybody found it")
    table.clue("the sun")
    table.say("Hey rabbit, Ana and Mia found it")
    assert table.say("Hey rabbit, last round, Leo picked Mia's").startswith("Changed. Leo picked Mia's.")
    table.say("Hey rabbit, the rest picked Ana's")
    assert table.scores == {"Ana": 8, "Ben": 6, "Mia": 7, "Grandpa": 3, "Leo": 0}


def test_with_three_players_a_missing_vote_throws_nothing_away_unasked(evening):
    evening.begin(*FIVE[:3], dials=FIVE)
    evening.say("Hey rabbit, only Ben found it")
    scores = evening.scores
    evening.say("Hey rabbit, undo the last round")
    evening.say("Yes")
    assert evening.say("Hey rabbit, Mia didn't vote") == "Throw round 1 away, and play it again?"
    evening.say("No")
    evening.say("Hey rabbit, redo")
    assert evening.scores == scores


def test_a_number_said_over_its_echo_can_be_corrected_in_any_words(open_evening):
    evening = open_evening(by_number=True)
    evening.begin(*FIVE, dials=FIVE)
    evening.say("Hey rabbit, we're ready")
    evening.utter("Three")
    evening.say("Oh no, sorry, I meant one", over=True)
    evening.say("Two, no, four")
    assert [entry["votes"] for entry in evening.view()["open"]["entries"]][1:3] == [[1], [4]]


@pytest.fixture
def mixed(evening):
    """Ana and Ben have phones, and the others dials."""
    evening.begin("Ana", "Ben", "Noah", "Grandma", dials=["Noah", "Grandma"])
    evening.act("Ana", "ballot", cards=[1], votes=[])
    return evening


def test_dials_beside_phones_are_told_by_whose_card(mixed):
    mixed.ballots(Ben=(2, 1))
    said = mixed.say("Noah found it and Grandma picked Ben's")
    assert "Noah" in said and "Grandma picked Ben's." in said
    assert mixed.scores == {"Ana": 3, "Ben": 4, "Noah": 3, "Grandma": 0}


def test_beside_phones_a_number_is_asked_for_only_where_the_score_depends_on_it(mixed):
    mixed.ballots(Ben=(2, 3))
    assert mixed.say("Hey rabbit, Noah found it and Grandma picked Ben's").endswith("which card was yours?")
    mixed.say("Three")
    mixed.wait(3)
    assert mixed.scores == {"Ana": 3, "Ben": 1, "Noah": 4, "Grandma": 0}


def test_a_report_before_the_phones_are_final_is_kept_and_not_said_back(mixed):
    said = mixed.say("Hey rabbit, Noah found it and Grandma picked Ben's")
    assert said == "I'll count that once the phones are in." and mixed.view()["phase"] == "ballot"
    mixed.ballots(Ben=(2, 1))
    assert mixed.scores == {"Ana": 3, "Ben": 4, "Noah": 3, "Grandma": 0}


def test_a_list_that_ends_in_a_rising_voice_is_put_back_to_the_table(table):
    asked = table.say("Hey rabbit, Ben and Mia found it, and Leo picked Mia's?")
    assert asked == "Let me check. Ben and Mia found it. Leo picked Mia's. Is that right?"
    assert table.scores == NOTHING


def test_an_exception_in_a_rising_voice_still_takes_the_vote_back(table):
    table.utter("Hey rabbit, everyone found it")
    assert goes_on(table, "But Leo, who chose Ben's?").endswith("?")
    assert table.scores == NOTHING


def test_the_rest_is_asked_about_after_a_piece_that_was_in_doubt(table):
    table.utter("Hey rabbit, Ben~ found it")
    goes_on(table, "And Mia found it, and the others chose Mia's")
    assert list(table.session.dialogue.draft.sheet.votes) == [table.seat_of("Mia")]


def test_never_mind_takes_back_a_command_that_came_with_a_report(table):
    table.say("Hey rabbit, Ben found it. Give Mia three points. Oh, never mind.")
    assert table.scores == NOTHING


@pytest.mark.parametrize(
    "garbled",
    [
        "That Ben's",
        "Except Ben~",
        "Ben~ picked Mia's",
        "Actually no, Ben~~ picked Mia's",
        "Actually no, that picked Mia's",
        "Actually, no. They had picked Mia's",
        "Actually no, dead pick to Mia's",
    ],
)
def test_an_afterthought_that_was_half_made_out_may_be_about_anyone(table, garbled):
    table.utter("Hey rabbit, everyone found it")
    goes_on(table, garbled)
    assert table.scores == NOTHING and not table.session.dialogue.draft.sheet.votes


def test_a_first_name_that_may_be_the_finder_is_asked_about(table):
    table.say("Hey rabbit, we're ready")
    asked = table.say("Just Ben, Mia and Grandpa picked Leo's, Leo picked Ben's")
    assert asked == "Let me check. Ben picked Leo's. Leo picked Ben's. Is that right?"


def test_a_name_that_ends_in_a_hiss_may_be_written_with_es(evening):
    evening.begin("Ana", "Max", "Mia", "Leo", dials=("Ana", "Max", "Mia", "Leo"))
    evening.say("Hey rabbit, Max and Mia found it, and Leo picked Maxes")
    assert evening.scores == {"Ana": 3, "Max": 4, "Mia": 3, "Leo": 0}


def test_a_vote_that_a_retelling_leaves_out_is_asked_about(table):
    assert table.say("Hey rabbit, Ben and I found it, and Leo picked Ben's") == "Who said that?"
    assert table.say("Hey rabbit, Ben and Mia found it, and Grandpa picked Ben's") == "Did Leo pick Ben's?"
    assert table.scores == NOTHING


def test_a_group_that_may_be_the_finders_is_asked_about(table):
    table.say("Hey rabbit, we're ready")
    assert table.say("Everyone except Ben voted for Leo's") == "Did Mia and Grandpa pick Leo's?"


def test_a_list_that_was_rounded_off_is_asked_about_when_it_goes_on(table):
    table.utter("Hey rabbit, Ben, Grandpa and Leo got it")
    assert goes_on(table, "Leo picked Mia's") == "Did Ben and Grandpa find it?"


def test_a_seated_grandpa_is_never_a_stranger(table):
    assert table.say("Hey rabbit, Ben and Grandpa's found it") == "Whose card did Ben pick?"
