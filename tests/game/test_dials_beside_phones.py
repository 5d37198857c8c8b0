"""Once the phones are final, a dial's vote may be told by whose card it was on."""

import random

import pytest

from companion.game import actions
from tests.game.playing import NAMES, Play


def two_dials(bens_vote):
    play = Play(5, dials=("Theo", "Lucy"))
    play.ballots(Ana=(1,), Ben=(2, bens_vote), Mia=(3, 1))
    return play


def test_no_number_is_asked_that_the_score_does_not_depend_on():
    play = two_dials(bens_vote=3)
    play.tell(Theo="Ana")
    assert (play.asked, play.view.open.unknown_votes) == ([("Lucy", "votes")], (play.seat("Lucy"),))
    # Whose card Theo chose is public. Where it lies is still Ana's secret.
    assert [(e.votes, e.voted_for) for e in play.view.open.entries][3] == ((), (play.seat("Ana"),))
    play.tell(Lucy="Theo")
    assert play.scores == {"Ana": 3, "Ben": 0, "Mia": 4, "Theo": 4, "Lucy": 0}
    assert [result.public for result in play.view.last_round.results] == [False, False, False, True, True]
    assert not play.view.last_round.numbered


def test_a_phones_vote_on_a_dials_card_needs_one_number():
    play = two_dials(bens_vote=5)
    play.tell(Theo="Ana", Lucy="Ben")
    assert play.asked == [("Theo", "cards"), ("Lucy", "cards")]
    play.do(actions.Enter((actions.Entry(play.seat("Theo"), cards=(4,)),), score=True))
    assert play.scores == {"Ana": 3, "Ben": 1, "Mia": 3, "Theo": 3, "Lucy": 1}
    assert play.view.last_round.numbered


def test_a_phones_claim_is_never_inferred_nor_its_vote_told():
    play = Play(5, dials=("Lucy",))
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, 1))
    with play.refuses("no_tally"):
        play.tell(Lucy="Ana")
    play.do(actions.Skip(play.seat("Theo")))
    with play.refuses("not_asked"):
        play.tell(Ben="Mia")
    play.tell(Lucy="Ben")
    assert play.asked == [("Theo", "cards")]


@pytest.mark.parametrize("seed", range(60))
def test_the_score_is_that_of_the_same_round_on_phones(seed):
    luck = random.Random(seed)
    names = NAMES[: luck.randint(3, 8)]
    dials = luck.sample(names, luck.randint(1, len(names) - 1))
    phones, mixed = Play(len(names), rules="odyssey"), Play(len(names), dials=dials, rules="odyssey")
    slots = luck.sample(range(1, phones.view.slots + 1), phones.view.slots)
    cards = {name: tuple(slots.pop() for _ in range(phones.you(name).duty.cards)) for name in names}
    chose = {
        name: luck.sample([n for n in names if n != name], luck.randint(1, phones.view.rules.most_votes))
        for name in names[1:]
    }
    cast = {n: (cards[n], tuple(luck.choice(cards[owner]) for owner in chose.get(n, ()))) for n in names}
    phones.ballots(**cast)
    mixed.ballots(**{name: ballot for name, ballot in cast.items() if name not in dials})
    mixed.tell(**{name: owners for name, owners in chose.items() if name in dials})
    while mixed.view.open:
        name, _ = mixed.asked[0]
        mixed.do(actions.Enter((actions.Entry(mixed.seat(name), cards=cards[name]),), score=True))
    assert mixed.scores == phones.scores
