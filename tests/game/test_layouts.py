"""Between the clue and the first ballot nobody knows whether the cards are down, so a change asks."""

import pytest

from companion.game import actions
from tests.game.playing import NAMES, Play


def after_the_clue(players, dials=()):
    play = Play(players, dials=dials)
    play.do(actions.Clue("kept"))
    return play


def test_nothing_is_asked_before_the_clue():
    play = Play(4)
    play.do(actions.Join("Lucy"))
    assert (play.view.cards_question, play.view.slots) == (None, 5)


def test_if_the_cards_were_down_a_newcomer_waits_for_the_next_round():
    play = after_the_clue(3)
    pile = play.view.pile
    play.do(actions.Join("Theo"))
    assert "cards_question" in play.told and play.view.cards_question.joined == (play.seat("Theo"),)
    play.do(actions.WereDown(True))
    assert (play.view.phase, play.view.slots, play.view.clue, play.view.pile) == ("ballot", 5, "kept", pile)
    play.round()
    assert (play.view.round, play.view.slots, play.view.cards_question) == (2, 4, None)


@pytest.mark.parametrize("answer", [actions.WereDown(False), actions.LayOut()])
def test_if_they_were_not_the_newcomer_plays(answer):
    play = after_the_clue(4)
    play.do(actions.Join("Lucy"))
    play.do(answer)
    assert (play.view.slots, play.view.cards_question) == (5, None)
    with play.refuses("nothing_to_agree"):
        play.do(actions.WereDown(True))


@pytest.mark.parametrize("leaver", ["Ana", "Lucy"])
def test_a_leavers_card_stays_on_the_table_even_the_storytellers(leaver):
    play = after_the_clue(5)
    play.do(actions.Leave(), leaver)
    play.do(actions.WereDown(True))
    assert (play.view.slots, play.teller, play.view.clue, play.view.pile) == (5, "Ana", "kept", 54)
    ballots = {"Ana": (1,), "Ben": (2, 1), "Mia": (3, 5), "Theo": (4, 5), "Lucy": (5, 2)}
    play.ballots(**{name: ballot for name, ballot in ballots.items() if name != leaver})
    assert play.asked == [(leaver, "cards")]


def test_the_question_goes_when_the_change_does():
    play = after_the_clue(5)
    play.do(actions.SitOut(), "Mia")
    play.do(actions.ComeBack(), "Mia")
    assert play.view.cards_question is None


def test_a_report_of_the_earlier_players_answers_the_question():
    play = after_the_clue(4, dials=NAMES)
    play.do(actions.Join("Lucy"))
    assert play.view.code_steers
    play.tell(Ben="Ana", Mia="Ben", Theo="Ben")
    assert play.scores == {"Ana": 3, "Ben": 5, "Mia": 0, "Theo": 0, "Lucy": 0}


@pytest.mark.parametrize(("were_down", "slots"), [(True, 4), (False, 5)])
def test_after_a_clue_that_was_only_spoken_the_question_comes_with_the_cards(were_down, slots):
    play = Play(4)
    play.do(actions.Join("Lucy"))
    play.do(actions.LayOut())
    assert "cards_question" in play.told and play.view.cards_question.slots == 4
    play.do(actions.WereDown(were_down))
    assert (play.view.phase, play.view.slots) == ("ballot", slots)


def test_a_clue_that_follows_the_join_shows_that_no_cards_were_down():
    play = Play(4)
    play.do(actions.Join("Lucy"))
    play.do(actions.Clue("Rain"))
    play.do(actions.LayOut())
    assert (play.view.phase, play.view.slots) == ("ballot", 5)


def test_ballots_that_were_waiting_offline_show_that_the_cards_were_down():
    play = after_the_clue(4)
    step = play.view.step
    play.do(actions.Join("Lucy"))
    play.do(actions.CastBallot((2,), (1,), slots=4), "Ben")
    assert (play.view.slots, play.you("Ben").votes, play.view.step) == (4, (1,), step)


def test_a_ballot_for_cards_that_were_laid_again_is_stale():
    play = after_the_clue(4)
    play.do(actions.Join("Lucy"))
    play.do(actions.WereDown(False))
    with play.refuses("stale"):
        play.do(actions.CastBallot((2,), (1,), slots=4), "Ben")
