"""Correcting the last round while the next one goes on."""

import pytest

from companion.game import actions
from tests.game.playing import NAMES, Play

BEGINNINGS = {
    "cards": lambda play: None,
    "ballot": lambda play: play.ballots(Mia=(2, 1)),
    "check": lambda play: play.ballots(Ben=(1,), Mia=(2, 1), Theo=(2, 1), Ana=(4, 1)),
    "open": lambda play: (
        play.ballots(Ben=(1,), Mia=(2, 1), Theo=(3, 1)),
        play.do(actions.UseDial(), "Ana"),
    ),
}


def in_round_two(phase, **settings):
    play = Play(4, **settings)
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2), Theo=(4, 3))
    play.do(actions.Clue("Rain"), "Ben")
    BEGINNINGS[phase](play)
    assert play.view.phase == phase
    return play


@pytest.mark.parametrize("phase", BEGINNINGS)
def test_the_round_in_play_keeps_its_clue_and_ballots(phase):
    play = in_round_two(phase)
    round, step = play.game.round, play.view.step
    play.tell(actions.Amend, Theo="Ben")
    assert play.scores == {"Ana": 3, "Ben": 5, "Mia": 0, "Theo": 0}
    assert (play.game.round, play.view.step, play.view.chores) == (round, step, ("corrected",))


@pytest.mark.parametrize("phase", BEGINNINGS)
def test_a_round_that_a_winning_amendment_sets_aside_comes_back_whole(phase):
    play = in_round_two(phase, target=5)
    round = play.game.round
    play.tell(actions.Amend, Theo="Ben")
    assert (play.view.winners, play.events[-1].number) == ((play.seat("Ben"),), 2)
    play.do(actions.TakeBack())
    assert (play.view.phase, play.game.round) == (phase, round)


def test_an_amendment_does_not_bring_forward_an_ending_that_was_due_after_this_round():
    play = in_round_two("ballot")
    play.do(actions.Configure({"target": 2}))
    play.tell(actions.Amend, Theo="Ben")
    assert play.view.phase == "ballot"


def test_a_vote_cannot_be_corrected_onto_ones_own_card():
    play = in_round_two("cards")
    with play.refuses("own_card"):
        play.do(actions.Amend(entries=(actions.Entry(play.seat("Mia"), votes=(3,)),)))
    play.do(actions.Undo())
    with play.refuses("own_card"):
        play.enter("Mia", vote=3)


@pytest.mark.parametrize("undo", [False, True])
@pytest.mark.parametrize(
    ("players", "told", "scores"),
    [
        (3, {"Ben": "Ana", "Mia": "Ben"}, [0, 3, 4]),
        (4, {"Ben": "Ana", "Mia": "Ben", "Theo": "Ana"}, [1, 3, 4, 0]),
    ],
)
def test_a_round_that_was_tallied_under_the_wrong_storyteller_is_put_right(undo, players, told, scores):
    play = Play(players, dials=NAMES)
    play.tell(**told)
    if undo:
        play.do(actions.Undo())
        play.do(actions.Storyteller(play.seat("Ben")))
        assert play.asked == [("Ana", "votes")]
        play.tell(Ana="Mia")
    else:
        play.do(actions.Amend({play.seat("Ana"): (play.seat("Mia"),)}, storyteller=play.seat("Ben")))
    assert (list(play.scores.values()), play.teller) == (scores, "Mia")
    if not undo:
        play.do(actions.TakeBack())
        assert (play.scores["Ben"], play.teller, play.view.chores) == (4, "Ben", ("corrected",))


def test_the_round_that_an_undo_interrupted_keeps_its_storyteller():
    play = Play(4)
    play.round()
    play.do(actions.Storyteller(), "Theo")
    play.do(actions.Undo())
    play.do(actions.Score())
    assert (play.teller, play.view.chores) == ("Theo", ("corrected",))


def test_scores_that_were_set_together_are_taken_back_together():
    play = Play(4)
    play.do(actions.Adjust(play.seat("Ana"), 7, also={play.seat("Mia"): 9}))
    assert list(play.scores.values()) == [7, 0, 9, 0]
    play.do(actions.TakeBack())
    assert (set(play.scores.values()), play.view.last_fix) == ({0}, None)


def test_a_report_that_is_withdrawn_leaves_no_vote_behind():
    play = Play(4, dials=NAMES)
    play.tell(Ben="Ana", Mia="Ana", Theo="Ana")
    play.do(actions.Undo(blank=True))
    assert play.asked == [("Ben", "votes"), ("Mia", "votes"), ("Theo", "votes")]
    play.tell(Ben="Ana", Mia="Ana", Theo="Ben")
    assert (play.scores, play.view.round) == ({"Ana": 3, "Ben": 4, "Mia": 3, "Theo": 0}, 2)


def test_withdrawing_a_report_never_wipes_a_phones_vote():
    play = Play(4, dials=("Mia", "Theo"))
    play.ballots(Ana=(1,), Ben=(2, 1))
    play.tell(Mia="Ana", Theo="Ben")
    with play.refuses("no_tally"):
        play.do(actions.Undo(blank=True))
