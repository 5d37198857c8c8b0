"""Two players, one score, and the rabbit."""

import pytest

from companion.game import actions
from tests.game.playing import Play

BOTH = ("Ana", "Ben")


def duo(dials=(), **settings):
    return Play(2, dials, rules="duo", **settings)


def win(play):
    play.ballots(Ana=(1, 2), Ben=(2, 1))


def lose(play):
    play.ballots(Ana=(1, 2), Ben=(2, 5))


def race(play):
    (pair,) = set(play.scores.values())
    return pair, play.view.rabbit_score


def voted_for(play):
    return [result.voted_for for result in play.view.last_round.results]


def test_the_pair_scores_only_if_both_find_the_others_card():
    play = duo()
    assert (play.view.slots, play.view.rules.hand, play.view.rules.target) == (6, 6, 6)
    win(play)
    assert (race(play), play.teller, play.view.last_round.outcome) == ((1, 0), "Ben", "pair")
    lose(play)
    assert (race(play), play.teller, play.view.last_round.outcome) == ((1, 1), "Ana", "rabbit")
    assert voted_for(play) == [("s2",), ("deck",)]
    assert [result.why for result in play.view.last_round.results] == ["unmatched", "missed"]


def test_the_storyteller_has_to_vote_and_not_for_their_own_card():
    play = duo()
    with play.refuses("vote_count"):
        play.ballots(Ana=(1,))
    with play.refuses("own_card"):
        play.ballots(Ana=(1, 1))


@pytest.mark.parametrize(("decider", "winners"), [(win, ("s1", "s2")), (lose, ())])
def test_the_longest_game_needs_no_reshuffle(decider, winners):
    play = duo()
    for round in [win, lose] * 5:
        round(play)
        assert "reshuffle" not in play.told
    assert play.view.pile == 84 - 12 - 10 * 6
    decider(play)
    assert (play.view.ending, play.view.winners) == ("target", winners)


def test_the_discards_are_reshuffled_before_the_pile_lacks_its_four_cards():
    play = duo(deck=44)
    for _ in range(4):
        win(play)
        assert "reshuffle" not in play.told
    win(play)
    assert "reshuffle" in play.told


def test_nobody_wins_a_game_that_is_stopped_level():
    play = duo()
    win(play)
    lose(play)
    play.do(actions.End())
    assert (play.view.winners, play.view.story.rabbit_race) == ((), (0, 0, 1))


def test_a_clash_is_checked_as_in_any_game():
    play = duo()
    play.ballots(Ana=(1, 2), Ben=(1, 3))
    play.do(actions.Confirm((3,)), "Ana")
    play.do(actions.Confirm((2,), None), "Ben")
    assert race(play) == (1, 0)


def test_a_report_names_the_deck_and_is_corrected_in_one_step():
    play = duo(BOTH)
    with play.refuses("still_missing"):
        play.tell(Ben="Ana")
    play.tell(Ana="deck", Ben="Ana")
    assert (race(play), voted_for(play)) == ((0, 1), [("deck",), ("s1",)])
    play.tell(actions.Amend, Ana="Ben")
    assert race(play) == (1, 0)
    play.do(actions.TakeBack())
    assert race(play) == (0, 1)
    play.do(actions.Amend(storyteller="s2"))
    assert (play.view.last_round.storyteller, play.teller, race(play)) == ("s2", "Ana", (0, 1))


def test_the_deck_owns_no_card_in_other_games_and_never_votes():
    play = Play(3, ("Ana", "Ben", "Mia"))
    with play.refuses("no_such_player"):
        play.tell(Ben="deck", Mia="Ana")
    play = duo(BOTH)
    with play.refuses("no_such_player"):
        play.tell(deck="Ana", Ana="Ben", Ben="Ana")


@pytest.mark.parametrize(
    ("chose", "card", "expected"), [("Ana", 4, (1, 0)), ("Ana", 5, (0, 1)), ("deck", 4, (0, 1))]
)
def test_beside_a_phone_the_dials_card_is_asked_for_and_never_inferred(chose, card, expected):
    play = duo(("Ben",))
    play.ballots(Ana=(1, 4))
    play.tell(Ben=chose)
    assert play.asked == [("Ben", "cards")]
    with play.refuses("both_cards_needed"):
        play.enter("Ben", card=())
    play.enter("Ben", card=card)
    play.do(actions.Score())
    assert race(play) == expected
    assert play.view.last_round.numbered == (chose != "deck")


def test_a_score_set_by_hand_is_the_pairs_or_the_rabbits_and_passes_to_a_new_partner():
    play = duo()
    win(play)
    play.do(actions.Adjust("s1", 3))
    play.do(actions.Adjust("rabbit", 2))
    play.do(actions.Leave(), "Ben")
    play.do(actions.Join("Mia"))
    assert race(play) == (3, 2)
    play.do(actions.TakeBack())
    assert race(play) == (3, 0)


def test_two_who_try_to_start_are_offered_duo_and_its_target_leaves_with_it():
    play = Play(2, start=False)
    assert (play.view.instead, play.view.rabbit_score) == ("duo", None)
    play.do(actions.Configure({"rules": "duo"}))
    assert (play.view.instead, play.view.short, play.view.rules.target) == (None, 0, 6)
    with play.refuses("duo_full"):
        play.do(actions.Join("Mia"))
    play.do(actions.Join("Mia", ordinary=True))
    assert (play.view.rules.edition, play.view.rules.target, play.view.game) == ("standard", 30, 1)


def test_a_third_who_arrives_in_play_begins_a_new_game():
    play = duo()
    win(play)
    play.do(actions.Join("Mia", ordinary=True))
    assert (play.view.phase, play.view.game, play.scores) == ("lobby", 2, {"Ana": 0, "Ben": 0, "Mia": 0})


def test_two_who_are_left_of_three_change_to_duo_only_in_a_new_game():
    play = Play(3)
    play.round()
    play.do(actions.Leave(), "Mia")
    with play.refuses("new_game_needed"):
        play.do(actions.Configure({"rules": play.view.instead}))
    play.do(actions.Configure({"rules": "duo"}, afresh=True))
    assert (play.view.phase, race(play)) == ("lobby", (0, 0))


def test_a_finished_duo_keeps_its_result_when_a_third_sits_down():
    play = duo()
    win(play)
    play.do(actions.End())
    play.do(actions.Join("Mia", ordinary=True))
    assert (play.view.winners, play.view.rabbit_score, play.scores["Mia"]) == (("s1", "s2"), 0, 0)
    with play.refuses("other_kind_now"):
        play.do(actions.Resume())
