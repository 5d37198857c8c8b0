"""Reports, corrections, comings and goings in any order are refused or scored, and never crash the rules."""

import random
from contextlib import suppress

import pytest

from companion.game import actions, duties
from companion.game.refusal import Refusal
from tests.game.playing import NAMES, Play

SEEDS = 12


def something(play, luck):
    """An action that is often, but not always, one that the table could take."""
    view = play.view
    seats = [player.seat for player in view.players]
    seat, slot = luck.choice(seats), luck.randint(1, max(1, view.slots))
    owners = seats + ["deck"] * bool(view.rules.deck_cards)
    told = {voter: (luck.choice(owners),) for voter in luck.sample(seats, luck.randint(0, 2))}
    if view.phase in ("ballot", "check") and view.waiting_for and luck.random() < 0.85:
        name = play.name(view.waiting_for[0])
        duty = play.you(name).duty
        claimed = {card for ballot in play.game.round.ballots.values() for card in ballot.cards}
        free = [slot for slot in range(1, view.slots + 1) if slot not in claimed]
        cards = play.you(name).cards or tuple(luck.sample(free, min(len(free), duty.cards)))
        return actions.CastBallot(cards, (slot,) if duty.votes and not duty.either else ()), name
    if view.open and view.open.missing and luck.random() < 0.8:
        gap = view.open.missing[0]
        if gap.part == "votes" and luck.random() < 0.8:
            return actions.Tally({gap.seat: (luck.choice(owners),)}), None
        count = duties.duty(play.game.round, gap.seat).cards if gap.part == "cards" else 1
        numbers = tuple(luck.sample(range(1, view.slots + 1), count * (luck.random() < 0.9)))
        return actions.Enter((actions.Entry(gap.seat, **{gap.part: numbers}),), score=True), None
    whole = {
        voter: (luck.choice(owners),) for voter in seats if voter != view.storyteller or view.rules.mutual
    }
    choices = [actions.LayOut(), actions.LayOut(slot), actions.Score(), actions.WereDown(luck.random() < 0.5)]
    choices += [actions.Tally(whole), actions.Amend(told), actions.Amend(told, storyteller=seat)]
    choices += [actions.Undo(luck.random() < 0.5), actions.TakeBack(), actions.Storyteller(seat)]
    choices += [actions.Skip(seat), actions.UseDial(seat), actions.SitOut(seat), actions.Resume()]
    choices += [actions.ComeBack(p.seat) for p in view.players if p.away] * 3 + [actions.LayOut()] * 3
    return luck.choice(choices), None


@pytest.mark.parametrize(
    ("players", "rules"), [(3, "standard"), (5, "standard"), (7, "odyssey"), (8, "team"), (2, "duo")]
)
def test_every_scored_round_has_each_card_once_and_a_storytellers(players, rules):
    scored = 0
    for seed in range(SEEDS):
        luck = random.Random(seed)
        play = Play(players, luck.sample(NAMES[:players], luck.randint(1, players)), rules=rules, target=12)
        for _ in range(150):
            with suppress(Refusal):
                play.do(*something(play, luck))
                if "scored" in play.told:
                    scored += 1
                    round = play.game.history[-1].round
                    assert not duties.missing(round) and not duties.clashing(round)
                    assert round.ballot(round.storyteller).cards and not round.chose
    assert scored >= SEEDS
