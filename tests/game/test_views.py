"""What the view tells the screens to say and ask."""

from msgspec.structs import replace

from companion.game import actions
from tests.game.playing import Play


def test_chores_stand_until_the_cards_are_down():
    play = Play(4)
    play.do(actions.Replay())
    play.do(actions.Leave(), "Theo")
    play.do(actions.Clue("Rain"))
    assert play.view.chores == ("replayed", "hand_size")
    play.do(actions.LayOut())
    assert play.view.chores == ()
    play.round()
    assert play.view.chores == ()


def test_the_discards_are_to_be_shuffled_in_the_round_that_needs_them():
    play = Play(6, deck=40)
    play.round()
    assert play.view.chores == ("reshuffle",)


def test_with_three_players_a_voter_who_has_not_voted_is_indispensable():
    play = Play(3)
    play.ballots(Ben=((2, 3), 1))
    assert play.view.indispensable == (play.seat("Mia"),)
    play.do(actions.Skip(play.seat("Mia")))
    assert "replayed" in play.told


def test_team_waits_for_one_player_when_one_partner_is_missing():
    play = Play(6, rules="team")
    play.do(actions.SitOut(), "Mia")
    assert play.view.short == 1
    play.do(actions.SitOut(), "Omar")
    assert play.view.short == 2


def test_each_latecomer_is_asked_where_they_sit_until_they_answer_or_have_played():
    play = Play(4)
    for name in ("Lucy", "Omar"):
        play.do(actions.Join(name))
    play.do(actions.Arrange(tuple(player.seat for player in play.view.players)), "Lucy")
    assert play.view.latecomers == (play.seat("Omar"),)
    play.round()
    assert play.view.latecomers == ()


def test_a_leader_who_has_left_wins_but_a_result_that_was_stored_before_stands():
    play = Play(4)
    play.round()
    play.do(actions.Leave(), "Ben")
    play.do(actions.End())
    assert play.view.winners == (play.seat("Ben"),)
    play.game = replace(play.game, record=replace(play.game.record, leavers_count=False))
    assert play.view.winners == (play.seat("Ana"),)


def test_a_guest_does_not_take_the_ending_from_the_scorekeeper():
    play = Play(3, dials=("Ana", "Ben", "Mia"))
    play.do(actions.End())
    play.do(actions.Join("Zoe"))
    assert play.view.code_steers
