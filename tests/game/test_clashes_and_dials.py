import pytest

from companion.game import actions
from tests.game.playing import NAMES, Play


@pytest.fixture
def clash():
    """Theo's card is number 4, but he has tapped Mia's."""
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2), Theo=(3, 2))
    return play


def confirm(play, **cards):
    for name, card in cards.items():
        play.do(actions.Confirm((card,)), name)


def test_a_slot_that_is_taken_is_accepted_like_any_other():
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(1, 2))
    assert (play.view.phase, play.you("Ben").cards, play.you("Ben").clash) == ("ballot", (1,), False)


def test_on_a_clash_everyone_confirms_and_only_the_two_get_a_hint(clash):
    assert (clash.view.phase, len(clash.view.waiting_for)) == ("check", 4)
    assert [clash.you(name).clash for name in NAMES[:4]] == [False, False, True, True]
    confirm(clash, Theo=4, Ana=1, Ben=2, Mia=3)
    assert clash.scores == {"Ana": 3, "Ben": 5, "Mia": 0, "Theo": 0}


def test_votes_cannot_be_changed_in_a_check(clash):
    with clash.refuses("votes_final"):
        clash.do(actions.Confirm((4,), (1,)), "Theo")


def test_a_vote_that_now_points_at_ones_own_card_is_cast_again():
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2), Theo=(3, 4))
    with play.refuses("vote_again"):
        confirm(play, Theo=4)
    play.do(actions.Confirm((4,), (3,)), "Theo")
    confirm(play, Ana=1, Ben=2, Mia=3)
    assert play.scores == {"Ana": 3, "Ben": 4, "Mia": 1, "Theo": 0}


def test_a_second_clash_is_settled_openly(clash):
    confirm(clash, Ana=1, Ben=2, Mia=3, Theo=3)
    assert (clash.view.phase, clash.asked) == ("open", [("Mia", "cards"), ("Theo", "cards")])
    clash.enter("Mia", card=4)
    clash.enter("Theo", card=3)
    clash.do(actions.Score())
    assert clash.scores == {"Ana": 3, "Ben": 5, "Mia": 0, "Theo": 0}


def test_a_player_who_leaves_in_a_check_keeps_their_vote_and_their_card_is_asked_for(clash):
    clash.do(actions.Leave(), "Theo")
    confirm(clash, Ana=1, Ben=2, Mia=3)
    assert clash.asked == [("Theo", "cards")]
    clash.enter("Theo", card=4)
    clash.do(actions.Score())
    assert clash.scores == {"Ana": 3, "Ben": 5, "Mia": 0}


def test_dials_are_asked_after_the_phones_votes_first_and_no_claim_is_inferred():
    play = Play(4, dials=["Ben", "Theo"])
    play.ballots(Ana=(1,), Mia=(3, 1))
    assert not play.view.open.dials_set
    assert play.asked == [("Ben", "votes"), ("Theo", "votes"), ("Ben", "cards"), ("Theo", "cards")]
    play.enter("Ben", vote=3, card=2)
    play.enter("Theo", vote=2)
    with play.refuses("still_missing"):
        play.do(actions.Score())


def test_a_vote_that_turns_out_to_be_on_ones_own_card_is_a_miss():
    play = Play(4, dials=["Theo"])
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 1))
    play.enter("Theo", vote=4)
    play.enter("Theo", card=4)
    play.do(actions.Score())
    assert play.scores == {"Ana": 3, "Ben": 3, "Mia": 3, "Theo": 0}


def test_a_dials_card_that_a_phone_has_claimed_is_asked_of_both():
    play = Play(4, dials=["Theo"])
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 1))
    play.enter("Theo", vote=1, card=3)
    assert play.asked == [("Mia", "cards"), ("Theo", "cards")]


def test_a_phones_final_vote_cannot_be_overwritten_openly():
    play = Play(4, dials=["Theo"])
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 1))
    with play.refuses("not_asked"):
        play.enter("Ben", vote=3)


def test_one_scorekeeper_cannot_enter_a_round_for_players_with_phones():
    play = Play(3, dials=["Ana", "Ben"])
    with play.refuses("no_tally"):
        play.do(actions.Tally({play.seat("Ben"): (play.seat("Ana"),), play.seat("Mia"): (play.seat("Ana"),)}))


def test_a_vote_counts_when_its_owner_is_skipped_in_a_check(clash):
    confirm(clash, Ana=1, Mia=3, Theo=4)
    clash.do(actions.Skip(clash.seat("Ben")))
    assert clash.view.open.entries[1].votes == ()
    clash.enter("Ben", card=2)
    clash.do(actions.Score())
    assert clash.scores == {"Ana": 3, "Ben": 5, "Mia": 0, "Theo": 0}


def test_with_three_players_a_leavers_locked_vote_saves_the_round():
    play = Play(3)
    play.ballots(Ben=((2, 3), 1))
    play.do(actions.Leave(), "Ben")
    play.ballots(Ana=(1,), Mia=((4, 5), 2))
    play.enter("Ben", card=(2, 3))
    play.do(actions.Score())
    assert [result.points for result in play.view.last_round.results] == [3, 4, 0]


@pytest.mark.parametrize("votes", [None, (1,), (4,)])
def test_after_voting_again_the_card_alone_can_still_be_changed(votes):
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2), Theo=(3, 4))
    play.do(actions.Confirm((4,), (1,)), "Theo")
    play.do(actions.Confirm((2,), votes), "Theo")
    assert (play.you("Theo").cards, play.you("Theo").votes, play.you("Theo").cast) == (
        (2,),
        votes or (1,),
        (4,),
    )


def test_a_second_answer_to_one_question_replaces_nothing():
    play = Play(4, dials=NAMES)
    play.do(actions.LayOut())
    for _ in range(2):
        play.do(actions.Enter((actions.Entry(play.seat("Ben"), votes=(3,)),), fresh=True))
    with play.refuses("already_answered"):
        play.do(actions.Enter((actions.Entry(play.seat("Ben"), votes=(2,)),), fresh=True))
    assert play.asked[0] == ("Mia", "votes")


def test_a_seat_that_moves_in_a_check_is_not_shown_its_old_vote_or_its_clash(clash):
    clash.do(actions.MoveSeat(clash.seat("Theo")))
    theo = clash.you("Theo")
    assert (theo.cards, theo.votes, theo.cast, theo.clash) == ((), (), (), False)
    assert clash.you("Mia").cast == (2,)


def test_a_scorekeeper_cannot_overwrite_the_ballot_of_a_phone_that_has_become_a_dial():
    play = Play(4, dials=["Mia", "Theo"])
    play.ballots(Ben=(2, 1))
    for name in ("Ben", "Ana"):
        play.do(actions.UseDial(), name)
    with play.refuses("not_asked"):
        play.tell(Ben="Mia", Mia="Ana", Theo="Ana")


def test_an_empty_tally_is_refused_where_nobody_has_a_dial():
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(2, 1), Theo=(4, 1))
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(2, 1), Theo=(4, 1))
    assert play.asked
    with play.refuses("no_tally"):
        play.do(actions.Tally({}))
