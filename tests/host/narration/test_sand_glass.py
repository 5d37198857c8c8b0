"""The sand-glass says one line, and does nothing else."""

import pytest

from tests.evening import CLOCK

THREE = ("Ana", "Ben", "Mia")
OUT = "sand run out"


@pytest.fixture
def timed(open_evening):
    evening = open_evening(timer=30)
    evening.begin(*THREE)
    return evening


def test_there_is_none_unless_the_table_wants_one(evening):
    evening.begin(*THREE)
    assert evening.view()["settings"]["timer"] == 0
    assert "sand_glass" not in evening.view()


def test_it_runs_without_traffic_rings_once_and_changes_nothing(timed):
    game, version = timed.table.game, timed.view()["version"]
    assert timed.wait(29) == ""
    assert (timed.view()["version"], timed.view("Ben")["sand_glass"]["left"]) == (version, 1)
    assert timed.wait(1) == "That's the sand run out, Ana. Whenever you're ready."
    assert timed.wait(100) == ""
    assert timed.table.game == game


def test_the_voters_get_a_glass_of_their_own_and_the_cards_none(timed):
    timed.act("Ana", "clue", text="the moon")
    assert "sand_glass" not in timed.view()
    timed.ballots(Ana=(1,))
    timed.wait(20)
    timed.act("Ben", "ballot", cards=[2, 3], votes=[1])
    assert timed.wait(10) == "That's the sand run out, Mia. Whenever you're ready."
    timed.act("Mia", "ballot", cards=[4, 5], votes=[1])
    timed.pass_time(8)
    assert timed.view()["sand_glass"] == {"seconds": 30, "left": 30, "running": False, "seats": []}
    timed.said()
    assert timed.view()["sand_glass"]["running"]


def test_it_stops_for_a_pause(timed):
    timed.wait(20)
    timed.act("Ben", "pause")
    assert OUT not in timed.wait(60)
    timed.act("Ben", "resume")
    assert OUT not in timed.wait(9)
    assert OUT in timed.wait(1)


def test_a_restart_does_not_make_it_ring(timed):
    timed.wait(29)
    timed.restart()
    assert OUT not in timed.wait(60)


@pytest.mark.parametrize("jump", [3600, -600])
def test_a_clock_that_jumps_takes_no_sand(timed, jump):
    timed.wait(10)
    CLOCK.passed += jump
    assert OUT not in timed.wait(19)
    assert OUT in timed.wait(2)
