"""Partners share a score, however they came to be partners."""

import pytest

from companion.game import actions
from tests.game.playing import NAMES, Play


def pairs(play):
    return {
        (p.name, play.name(p.partner)): p.score for p in play.view.players if p.partner and p.seat < p.partner
    }


@pytest.fixture
def teams():
    play = Play(6, dials=NAMES, rules="team")
    play.tell(Ben="Ana", Mia="Ben")
    return play


def test_the_lobby_shows_the_pairs_and_a_score_set_there_is_shared():
    play = Play(6, start=False, rules="team")
    play.do(actions.Adjust(play.seat("Ana"), 9))
    play.do(actions.Adjust(play.seat("Theo"), 7))
    assert pairs(play) == {("Ana", "Theo"): 7, ("Ben", "Lucy"): 0, ("Mia", "Omar"): 0}
    play.do(actions.Start())
    assert (play.scores["Ana"], play.scores["Theo"]) == (7, 7)


def test_a_score_set_before_the_pairs_are_complete_goes_to_the_real_partner():
    play = Play(4, start=False, rules="team")
    play.do(actions.Adjust(play.seat("Ana"), 9))
    for name in ("Lucy", "Omar"):
        play.do(actions.Join(name))
    play.do(actions.Start())
    assert [name for name, score in play.scores.items() if score] == ["Ana", "Theo"]


def test_a_substitute_takes_the_pairs_score_and_shares_its_win(teams):
    teams.do(actions.Leave(teams.seat("Lucy")))
    teams.do(actions.AddPlayer("Nora"))
    [paired] = [event for event in teams.events if event.kind == "paired"]
    assert (list(map(teams.name, paired.seats)), paired.number) == (["Ben", "Nora"], 4)
    teams.do(actions.End())
    # Lucy left with as many points.
    assert teams.view.winners == tuple(map(teams.seat, ("Ben", "Lucy", "Nora")))


def test_a_correction_of_a_round_before_the_substitution_reaches_the_substitute(teams):
    teams.do(actions.Leave(teams.seat("Lucy")))
    teams.do(actions.AddPlayer("Nora"))
    teams.do(actions.Undo())
    assert pairs(teams)["Ben", "Nora"] == teams.scores["Nora"] == 0
    teams.tell(Mia="Ana")
    assert pairs(teams)["Ben", "Nora"] == teams.scores["Nora"] == 2
    teams.do(actions.Adjust(teams.seat("Nora"), 1))
    assert pairs(teams)["Ben", "Nora"] == teams.scores["Nora"] == 1


def test_a_switch_to_team_gives_each_pair_its_higher_score_until_it_is_switched_back():
    play = Play(6)
    play.round()
    before = play.scores
    play.do(actions.Configure({"rules": "team"}))
    assert play.scores == {"Ana": 3, "Theo": 3, "Ben": 7, "Lucy": 7, "Mia": 0, "Omar": 0}
    assert play.told.count("paired") == 3
    play.do(actions.Configure({"rules": "standard"}))
    assert play.scores == before


def test_a_find_that_was_reported_earns_both_partners_the_award():
    play = Play(6, dials=("Ana", "Ben", "Mia", "Theo", "Lucy", "Omar"), rules="team")
    play.tell(Ben="Ana", Mia="Ben")
    play.do(actions.End())
    (award,) = (award for award in play.view.story.awards if award.kind == "detective")
    assert tuple(map(play.name, award.seats)) == ("Ben", "Lucy")
