import pytest

from companion.game import actions
from companion.game.story import story
from tests.game.playing import Play


def test_undo_reopens_the_round_with_its_ballots_and_one_vote_can_be_corrected():
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2), Theo=(4, 2))
    play.do(actions.Undo(), "Mia")
    assert (play.view.phase, play.view.round, play.asked, set(play.scores.values())) == ("open", 1, [], {0})
    play.enter("Mia", vote=1)
    assert (play.view.phase, play.told) == ("open", ["corrected"])
    play.do(actions.Score())
    assert (play.scores, play.teller) == ({"Ana": 3, "Ben": 4, "Mia": 3, "Theo": 0}, "Ben")


def test_two_cards_can_be_swapped_one_at_a_time():
    play = Play(4)
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 1), Theo=(4, 2))
    play.do(actions.Undo())
    play.enter("Ben", card=3)
    with play.refuses("same_card"):
        play.do(actions.Score())
    play.enter("Mia", card=2)
    play.do(actions.Score())
    assert play.scores == {"Ana": 3, "Ben": 3, "Mia": 4, "Theo": 0}


def test_several_rounds_can_be_undone_and_come_back_one_by_one():
    play = Play(4)
    for _ in range(3):
        play.round()
    before = play.view
    for _ in range(3):
        play.do(actions.Undo())
    for number in (1, 2, 3):
        assert (play.view.phase, play.view.round) == ("open", number)
        play.do(actions.Score())
    assert (play.view.players, play.view.pile, play.view.round) == (before.players, before.pile, 4)


def test_an_undo_can_be_undone_and_the_round_under_way_comes_back():
    play = Play(4)
    play.round()
    play.ballots(Mia=(2, 1))
    scores = play.scores
    play.do(actions.Undo())
    play.enter("Mia", vote=1)
    play.do(actions.Redo())
    assert (play.scores, play.view.phase, play.you("Mia").votes) == (scores, "ballot", (1,))


def test_undo_goes_back_past_the_end_of_the_game():
    play = Play(4, target=5)
    play.round()
    play.do(actions.Undo())
    play.enter("Theo", vote=3)
    play.do(actions.Score())
    assert (play.view.phase, play.view.round, play.view.winners) == ("clue", 2, ())


def test_a_replayed_round_has_its_cards_discarded_and_the_same_storyteller():
    play = Play(4)
    play.ballots(Ben=(2, 1))
    play.do(actions.Replay())
    assert (play.view.phase, play.teller, play.view.pile, play.you("Ben").cards) == ("clue", "Ana", 56, ())


def test_a_change_of_storyteller_keeps_the_other_ballots():
    play = Play(4)
    play.ballots(Ana=(1,), Mia=(3, 2), Theo=(4, 1))
    play.do(actions.Storyteller(play.seat("Ben")))
    play.ballots(Ana=(1, 2), Ben=(2,))
    assert play.scores == {"Ana": 4, "Ben": 3, "Mia": 3, "Theo": 0}


def test_a_game_can_start_from_the_scores_on_the_board():
    play = Play(4, start=False)
    play.do(actions.Adjust(play.seat("Ana"), 28))
    play.do(actions.Start(play.seat("Ana")))
    play.round()
    assert (play.view.winners, play.view.story.players[0].race) == ((play.seat("Ana"),), (28, 31))


def test_every_correction_shows_in_the_history():
    play = Play(4)
    play.round()
    play.do(actions.Undo(), "Ben")
    play.enter("Mia", vote=1)
    play.do(actions.Score())
    for action in (actions.Replay(), actions.Storyteller(), actions.Adjust(play.seat("Ana"), 9)):
        play.do(action, "Mia")
    kinds = [note.kind for note in story(play.game).notes]
    assert kinds == ["undone", "corrected", "replayed", "storyteller_changed", "adjusted"]


def test_the_awards_are_worked_out_from_the_votes():
    play = Play(4)
    for teller in ("Ana", "Ben", "Mia", "Theo", "Ana"):
        slots = {"Ana": 1, "Ben": 2, "Mia": 3, "Theo": 4}
        votes = {"Ana": 3, "Ben": slots[teller], "Mia": 4, "Theo": 3} | {teller: None}
        play.ballots(**{name: (slot, votes[name]) for name, slot in slots.items()})
    awards = {a.kind: (list(map(play.name, a.seats)), a.count, a.of) for a in story(play.game).awards}
    assert awards["bluffer"] == (["Mia"], 5, None)
    assert awards["detective"] == (["Ben"], 4, None)
    assert awards["mind_reader"] == (["Ben"], 2, play.seat("Ana"))


def test_a_score_set_to_nothing_does_not_go_below_it_on_an_undo():
    play = Play(4)
    play.round()
    play.do(actions.Adjust(play.seat("Ana"), 0))
    play.do(actions.Undo())
    assert play.scores["Ana"] == 0
    play.tell(Ben="Mia")
    assert (play.scores["Ana"], story(play.game).players[0].race) == (0, (0, 0))
    play.do(actions.Adjust(play.seat("Ana"), 2))
    assert play.scores["Ana"] == 2


@pytest.fixture
def correcting():
    """Round 3 of 5."""
    play = Play(4, target=99)
    for number in range(1, 6):
        play.do(actions.Clue(f"clue {number}"))
        play.round()
    for _ in range(3):
        play.do(actions.Undo())
    assert play.view.later_rounds == (4, 5)
    return play


def test_a_replay_in_a_correction_keeps_the_later_rounds(correcting):
    correcting.do(actions.Replay())
    rounds = [(round.round, round.clue) for round in story(correcting.game).rounds]
    assert rounds == [(1, "clue 1"), (2, "clue 2"), (3, "clue 4"), (4, "clue 5")]
    assert (correcting.view.round, correcting.teller) == (5, "Mia")


def test_an_end_in_a_correction_keeps_every_round(correcting):
    correcting.do(actions.End())
    assert [round.round for round in correcting.view.story.rounds] == [1, 2, 3, 4, 5]


def test_a_correction_leaves_a_begun_rounds_cards_in_the_count():
    play = Play(4)
    play.round()
    play.ballots(Mia=(2, 1))
    pile = play.view.pile
    play.do(actions.Undo())
    play.do(actions.Score())
    assert (play.view.round, play.view.pile) == (2, pile)
