import pytest

from companion.game import actions
from tests.game.playing import NAMES, Play


@pytest.mark.parametrize("name", ["ana", "Ana ", " ANA", "Ａｎａ", "A\u200bna"])
def test_one_name_in_another_spelling_is_taken(name):
    play = Play(3, start=False)
    with play.refuses("name_taken"):
        play.do(actions.Join(name))


@pytest.mark.parametrize("name", ["Zoë", "李雷", "مريم", "👩‍👩‍👧 Gran", "<b>Al</b>"])
def test_a_name_in_any_script_is_kept_as_typed(name):
    play = Play(0, start=False)
    play.do(actions.Join(name))
    assert play.view.players[0].name == name


def test_a_ninth_player_is_offered_odyssey_from_the_next_round_with_the_scores_kept():
    play = Play(8)
    play.round()
    scores = play.scores
    play.do(actions.LayOut())
    with play.refuses("box_full"):
        play.do(actions.Join("Ivy"))
    play.do(actions.Join("Ivy", odyssey=True))
    assert (play.view.rules.edition, play.view.slots, play.scores) == ("standard", 8, scores | {"Ivy": 0})
    play.round()
    assert (play.view.rules.edition, play.view.slots, play.view.rules.most_votes) == ("odyssey", 9, 2)


def test_twelve_players_have_twelve_colours_and_there_is_no_thirteenth():
    play = Play(12, rules="odyssey")
    assert len({player.colour for player in play.view.players}) == 12
    with play.refuses("table_full"):
        play.do(actions.Join("Yara", odyssey=True))


def test_a_fourth_player_ends_the_three_player_rule_at_once_before_the_cards_are_down():
    play = Play(3)
    play.do(actions.Clue("kept"), "Ana")
    play.do(actions.Join("Theo"))
    assert "hand_size" in play.told
    assert (play.view.slots, play.view.rules.hand, play.view.clue) == (4, 6, "kept")


def test_a_late_player_waits_for_the_next_round_once_the_cards_are_down():
    play = Play(3)
    play.do(actions.LayOut())
    play.do(actions.Join("Theo"))
    with play.refuses("not_playing"):
        play.ballots(Theo=(4, 1))
    play.round()
    assert play.view.slots == 4


def test_below_three_players_the_game_waits():
    play = Play(3)
    play.do(actions.SitOut(), "Mia")
    assert play.view.short == 1
    with play.refuses("too_few"):
        play.do(actions.LayOut())
    play.do(actions.ComeBack(), "Mia")
    play.round()
    assert play.view.round == 2


def test_a_player_who_left_comes_back_to_their_points():
    play = Play(4)
    play.round()
    seat = play.seat("Ben")
    play.do(actions.Leave(), "Ben")
    assert play.teller == "Mia"
    play.do(actions.Join("ben"))
    assert (play.seat("Ben"), play.scores["Ben"]) == (seat, 5)


def test_a_skipped_player_scores_only_for_their_decoy_and_everyone_means_those_who_voted():
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(2, 4), Mia=(3, 4))
    play.do(actions.Skip(play.seat("Theo")), "Ana")
    play.enter("Theo", card=4)
    play.do(actions.Score())
    assert play.scores == {"Ana": 0, "Ben": 2, "Mia": 2, "Theo": 2}


def test_if_nobody_knows_a_skipped_players_card_the_storyteller_confirms_theirs():
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 4))
    play.do(actions.Skip(play.seat("Theo")))
    play.enter("Theo", card=())
    assert play.asked == [("Ana", "cards")]
    play.enter("Ana", card=1)
    play.do(actions.Score())
    assert play.scores == {"Ana": 3, "Ben": 3, "Mia": 0, "Theo": 0}


def test_with_fewer_than_two_voters_the_round_is_replayed():
    play = Play(3)
    play.ballots(Ana=(1,), Ben=((2, 3), 1))
    play.do(actions.Skip(play.seat("Mia")))
    assert "replayed" in play.told
    assert (play.view.phase, play.view.round, play.you("Ben").votes) == ("clue", 1, ())


def test_the_card_of_a_storyteller_who_has_gone_is_named_openly():
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(2, 1))
    play.do(actions.Leave(), "Ana")
    play.ballots(Mia=(3, 2), Theo=(4, 2))
    with play.refuses("storyteller_card_needed"):
        play.enter("Ana", card=())
    play.enter("Ana", card=1)
    play.do(actions.Score())
    assert play.scores == {"Ben": 5, "Mia": 0, "Theo": 0}


def test_the_turn_follows_the_seats_as_they_are_rearranged():
    play = Play(4)
    play.do(actions.Arrange(tuple(map(play.seat, ("Ana", "Theo", "Mia", "Ben")))))
    play.round()
    assert play.teller == "Theo"


def test_a_seat_that_has_moved_keeps_its_ballot_but_does_not_show_it():
    play = Play(4)
    play.ballots(Ben=(2, 1))
    play.do(actions.MoveSeat(play.seat("Ben")))
    assert (play.you("Ben").cards, play.you("Ben").votes, play.you("Ben").veiled) == ((), (), True)
    play.ballots(Ana=(1,), Mia=(3, 4), Theo=(4, 3))
    assert play.scores["Ben"] == 3


def test_nobody_renames_another_players_phone():
    play = Play(3, dials=["Mia"])
    with play.refuses("not_your_seat"):
        play.do(actions.Profile(play.seat("Ben"), name="Bob"), "Ana")
    play.do(actions.Profile(play.seat("Mia"), name="Mimi"), "Ana")
    assert list(play.scores) == ["Ana", "Ben", "Mimi"]


def test_a_broken_pair_sits_out():
    play = Play(8, rules="team")
    play.do(actions.SitOut(), "Ben")
    assert [player.name for player in play.view.players if not player.playing] == ["Ben", "Omar"]
    assert play.view.slots == 4


def test_party_below_six_players_waits_or_switches_rules():
    play = Play(6, rules="party")
    play.do(actions.Leave(), "Omar")
    assert play.view.short == 1
    play.do(actions.Configure({"rules": "standard"}))
    play.round()
    assert list(play.scores) == list(NAMES[:5]) and play.view.round == 2


@pytest.mark.parametrize(("first", "second"), [("D'Arcy", "D’Arcy"), ("Marie-Lou", "Marie‑Lou")])
def test_a_keyboards_choice_of_apostrophe_or_hyphen_makes_no_new_name(first, second):
    play = Play(0, start=False)
    play.do(actions.Join(first))
    with play.refuses("name_taken"):
        play.do(actions.Join(second))


def test_a_name_or_a_clue_cannot_turn_the_line_around():
    play = Play(3)
    play.do(actions.Join("\u202eTheo"))
    play.do(actions.Clue("up\u2067 side"))
    assert (play.view.players[-1].name, play.view.clue) == ("Theo", "up side")


def test_the_deck_must_hold_every_hand():
    full = Play(12, start=False, rules="odyssey")
    with full.refuses("deck_too_small"):
        full.do(actions.Configure({"deck": 71}))
    full.do(actions.Configure({"deck": 72}))
    chosen_first = Play(7, start=False, deck=40)
    with chosen_first.refuses("deck_too_small"):
        chosen_first.do(actions.Start())
    under_way = Play(6, deck=40)
    with under_way.refuses("deck_too_small"):
        under_way.do(actions.Join("Nora"))


def test_a_game_seats_fifty_people_in_all_and_they_can_still_come_back():
    play = Play(3)
    for number in range(47):
        play.do(actions.AddPlayer(f"Guest {number}"))
        play.do(actions.Leave(), f"Guest {number}")
    with play.refuses("table_full"):
        play.do(actions.AddPlayer("Lucy"))
    play.do(actions.AddPlayer("Guest 0"))
    assert list(play.scores) == ["Ana", "Ben", "Mia", "Guest 0"]


def test_anyone_may_give_a_second_name_but_one_name_means_one_person():
    play = Play(3, start=False)
    play.do(actions.Profile(play.seat("Ben"), aliases=(" Dad ", "dad", "ben", "", "Benny")))
    assert play.game.players[1].aliases == ("dad", "Benny")
    for taken in ("DAD", "Ana"):
        with play.refuses("alias_taken"):
            play.do(actions.Profile(aliases=(taken,)), "Mia")
    with play.refuses("not_your_seat"):
        play.do(actions.Profile(play.seat("Ben"), name="Dad", aliases=()))
    with play.refuses("too_many_aliases"):
        play.do(actions.Profile(aliases=tuple("abcdefg")), "Mia")
    play.do(actions.Join("Benny", aliases=("Dad", "Junior")))
    assert [player.aliases for player in play.game.players] == [(), ("dad",), (), ("Junior",)]
