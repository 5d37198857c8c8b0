"""Rounds told by whose card each voter chose, and corrections in one step."""

import random

import pytest
from msgspec.structs import replace

from companion.game import actions
from tests.game.chance import TABLES, random_round
from tests.game.playing import NAMES, Play
from tests.game.recount import recount


@pytest.mark.parametrize(("box", "count"), [table for table in TABLES if table[0] != "party"])
def test_a_tally_from_the_clue_on_and_each_amendment_score_as_the_rulebook_says(box, count):
    luck, names = random.Random(f"{box} {count}"), NAMES[:count]
    teams = tuple(zip(names[: count // 2], names[count // 2 :], strict=True)) if box == "team" else ()
    play = Play(count, dials=names, rules=box)
    for kind in (actions.Tally, *[actions.Amend] * 8):
        cards, votes, _ = random_round(luck, box, names, "Ana", teams)
        owner = {slot: name for name in names for slot in cards[name]}
        play.tell(
            kind, **{name: [owner.get(slot, "deck") for slot in votes[name]] for name in names if votes[name]}
        )
        assert play.scores == recount(box, names, "Ana", cards, votes, teams=teams)
        assert (play.view.round, play.teller) == (2, "Ben")


def test_both_partners_may_be_named_if_they_agree():
    play = Play(6, dials=NAMES, rules="team")
    with play.refuses("pair_differs"):
        play.tell(Ben="Ana", Lucy="Mia", Mia="Ben")
    play.tell(Ben="Ana", Lucy="Ana", Omar="Lucy")
    assert play.scores == {"Ana": 3, "Theo": 3, "Ben": 4, "Lucy": 4, "Mia": 0, "Omar": 0}


@pytest.fixture
def told():
    play = Play(4, dials=NAMES)
    play.tell(Ben="Ana", Mia="Ben", Theo="Ben")
    return play


def test_after_an_undo_a_tally_of_one_voter_corrects_the_round(told):
    pile = told.view.pile
    told.do(actions.Undo())
    told.tell(Theo="Mia")
    assert (told.scores, told.view.pile, told.teller) == (
        {"Ana": 3, "Ben": 4, "Mia": 1, "Theo": 0},
        pile,
        "Ben",
    )


def test_an_amendment_leaves_the_next_round_alone_and_can_be_taken_back(told):
    told.do(actions.Clue("kept"))
    before = told.view
    told.tell(actions.Amend, Theo="Ana")
    assert (told.told, told.view.clue, told.scores["Theo"]) == (["corrected", "scored"], "kept", 3)
    assert (told.game.notes[-1].round, told.game.notes[-1].owners) == (1, (told.seat("Ana"),))
    told.do(actions.TakeBack())
    assert told.view == replace(before, chores=("corrected",))


def test_an_amendment_that_changes_nothing_tells_nothing(told):
    before = told.game
    told.tell(actions.Amend, Theo="Ben")
    assert (told.game, told.told) == (before, [])


def test_a_round_with_numbers_is_amended_by_number_or_by_whose_card():
    play = Play(4)
    play.ballots(Ana=(3,), Ben=(1, 3), Mia=(2, 1), Theo=(4, 1))
    play.tell(actions.Amend, Mia="Ana")
    play.do(actions.Amend(entries=(actions.Entry(play.seat("Theo"), votes=(2,)),)))
    assert [result.votes for result in play.view.last_round.results] == [(), (3,), (3,), (2,)]
    assert [(note.part, note.before, note.after) for note in play.game.notes] == [
        ("votes", (1,), (3,)),
        ("votes", (1,), (2,)),
    ]
    with play.refuses("same_card"):
        play.do(actions.Amend(entries=(actions.Entry(play.seat("Theo"), cards=(1,)),)))


def test_numbers_mean_nothing_in_a_round_that_had_none(told):
    with told.refuses("no_numbers"):
        told.do(actions.Amend(entries=(actions.Entry(told.seat("Theo"), votes=(1,)),)))


def test_scores_set_by_hand_are_taken_back_one_by_one_until_a_round_is_scored(told):
    for score in (12, 0):
        told.do(actions.Adjust(told.seat("Ben"), score))
    for score in (12, 5):
        assert told.view.last_fix == "adjusted"
        told.do(actions.TakeBack())
        assert told.scores["Ben"] == score
    told.do(actions.Adjust(told.seat("Ben"), 7))
    told.tell(Ana="Ben", Mia="Ben", Theo="Ben")
    with told.refuses("nothing_to_take_back"):
        told.do(actions.TakeBack())


def why(play):
    return {play.name(result.seat): result.why for result in play.view.last_round.results}


def test_everyone_without_points_has_a_reason():
    play = Play(5, dials=["Theo"])
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 2))
    play.do(actions.Skip(play.seat("Lucy")))
    play.enter("Theo", vote=4, card=4)
    play.enter("Lucy", card=5)
    play.do(actions.Score())
    assert why(play) == {"Ana": None, "Ben": None, "Mia": "missed", "Theo": "void", "Lucy": "absent"}


@pytest.mark.parametrize(("vote", "points", "reason"), [(1, 0, "everyone"), (3, 3, None)])
def test_a_skipped_storyteller_and_their_partner_score_as_usual(vote, points, reason):
    play = Play(6, rules="team")
    play.ballots(Theo=(2,), Ben=(3,), Lucy=(None, 1), Mia=(4,), Omar=(None, vote))
    play.do(actions.Skip(play.seat("Ana")))
    play.enter("Ana", card=1)
    play.do(actions.Score())
    assert [(play.scores[name], why(play)[name]) for name in ("Ana", "Theo")] == [(points, reason)] * 2
    assert why(play)["Mia"] == why(play)["Omar"] == ("missed" if points else None)


def test_in_party_the_reason_is_the_trap_or_a_lone_vote():
    play = Play(6, rules="party")
    play.ballots(
        Ana=(None, 1, 2), Ben=(None, 1), Mia=(None, 2), Theo=(None, 2), Lucy=(None, 3), Omar=(None, 1)
    )
    assert [why(play)[name] for name in ("Ana", "Mia", "Lucy")] == [None, "trapped", "alone"]


def test_only_the_last_24_fixes_can_be_taken_back():
    play = Play(4)
    for score in range(1, 26):
        play.do(actions.Adjust(play.seat("Ben"), score))
    for _ in range(24):
        play.do(actions.TakeBack())
    with play.refuses("nothing_to_take_back"):
        play.do(actions.TakeBack())
    assert play.scores["Ben"] == 1
