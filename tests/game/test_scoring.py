import json
import random

import pytest

from companion.game import actions
from tests.game.chance import TABLES, random_round
from tests.game.playing import NAMES, Play
from tests.game.recount import recount


@pytest.mark.parametrize("how", ["phones", "tally"])
def test_every_round_that_three_other_programs_agree_on(shared, how):
    lines = (shared / "scoring" / "agreed-rounds.jsonl").read_text().splitlines()
    assert len(lines) == 3408
    luck = random.Random(1)
    for agreed in map(json.loads, lines):
        names = NAMES[: len(agreed["points"])]
        play = Play(len(names), dials=names if how == "tally" else ())
        chosen = dict(zip(names[1:], (names[owner] for owner in agreed["voted_for"]), strict=True))
        if how == "tally":
            play.do(actions.Tally({play.seat(voter): (play.seat(of),) for voter, of in chosen.items()}))
        else:
            slot = dict(zip(names, luck.sample(range(1, len(names) + 1), len(names)), strict=True))
            play.ballots(**{name: (slot[name], slot.get(chosen.get(name))) for name in names})
        assert list(play.scores.values()) == agreed["points"], agreed


@pytest.mark.parametrize(
    "seeds", [range(3), pytest.param(range(3, 12), marks=pytest.mark.slow)], ids=["a few", "more"]
)
@pytest.mark.parametrize(("box", "count"), TABLES)
def test_whole_random_games_agree_with_an_independent_recount(box, count, seeds):
    names = NAMES[:count]
    teams = tuple(zip(names[: count // 2], names[count // 2 :], strict=True)) if box == "team" else ()
    for seed in seeds:
        luck = random.Random(f"{box} {count} {seed}")
        dials = [name for name in names if luck.random() < (0, 0.3, 1)[seed % 3]]
        cap, lone_finder = luck.choice((0, 0, 1, 2)), luck.random() < 0.5
        play = Play(count, dials, rules=box, bonus_cap=cap, lone_finder=lone_finder)
        totals, played = dict.fromkeys(names, 0), 0
        while play.view.phase != "finished":
            teller = names[played % count]
            assert play.teller == teller
            assert box in ("party", "team") or max(totals.values()) < 30
            cards, votes, trap = random_round(luck, box, names, teller, teams)
            _play_out(play, luck, dials, cards, votes, trap)
            points = recount(box, names, teller, cards, votes, trap, teams, cap, lone_finder)
            totals, played = {name: totals[name] + points[name] for name in names}, played + 1
            assert play.scores == totals
            assert play.view.rabbit_score == (played - totals["Ana"] if box == "duo" else None)
        best = max(totals.values())
        if box == "duo":
            assert (max(best, played - best), len(play.view.winners)) == (6, 2 * (best == 6))
            continue
        assert list(map(play.name, play.view.winners)) == [name for name in names if totals[name] == best]
        if box in ("party", "team"):
            assert played == count
        else:
            assert best >= 30 or (box == "classic" and play.view.ending == "deck")


def _play_out(play, luck, dials, cards, votes, trap):
    teller, number = play.teller, play.view.round
    play.do(actions.LayOut())
    for name in luck.sample(list(cards), len(cards)):
        if name not in dials:
            play.ballots(**{name: (cards[name], votes[name], trap if name == teller else None)})
    while play.view.phase == "open" and play.view.round == number:
        if not play.asked:
            play.do(actions.Score())
            break
        name, part = play.asked[0]
        # A pair on dials answers as one.
        partner = play.view.player(play.seat(name)).partner
        pair = (name, play.name(partner)) if partner else (name,)
        truth = {"cards": cards, "votes": votes}.get(part)
        answer = trap if truth is None else next(truth[player] for player in pair if truth[player])
        play.enter(name, **{part.removesuffix("s"): answer})


def test_everyone_finding_the_card_gives_two_in_place_of_three():
    play = Play(4)
    play.round(finders=3)
    assert play.scores == {"Ana": 0, "Ben": 2, "Mia": 2, "Theo": 2}


def test_with_three_players_a_vote_on_either_decoy_earns_the_bonus():
    play = Play(3)
    assert (play.view.slots, play.view.rules.hand) == (5, 7)
    play.ballots(Ana=(3,), Ben=((1, 2), 3), Mia=((4, 5), 2))
    assert play.scores == {"Ana": 3, "Ben": 4, "Mia": 0}


def test_the_early_three_player_rule_gives_four_for_a_lone_finder():
    play = Play(3, lone_finder=True)
    play.ballots(Ana=(3,), Ben=((1, 2), 3), Mia=((4, 5), 2))
    assert play.scores == {"Ana": 4, "Ben": 5, "Mia": 0}


def test_odyssey_caps_the_bonus_even_when_nobody_finds_the_card():
    play = Play(6, rules="odyssey")
    play.round(finders=0)
    assert play.scores == {"Ana": 0, "Ben": 2 + 3, "Mia": 2 + 1, "Theo": 2, "Lucy": 2, "Omar": 2}


def test_odyssey_gives_a_point_more_for_finding_the_card_with_one_vote():
    play = Play(7, rules="odyssey")
    play.ballots(Ana=(1,), Ben=(2, 1), Mia=(3, (1, 7)), Theo=(4, 7), Lucy=(5, 7), Omar=(6, 7), Nora=(7, 6))
    assert play.scores == {"Ana": 3, "Ben": 4, "Mia": 3, "Theo": 0, "Lucy": 0, "Omar": 1, "Nora": 3}


def test_odyssey_has_no_second_vote_below_seven_players():
    play = Play(6, rules="odyssey")
    with play.refuses("vote_count"):
        play.ballots(Ben=(2, (1, 3)))


def test_two_odyssey_votes_count_as_two_even_if_one_is_void():
    play = Play(7, dials=["Ben"], rules="odyssey")
    play.ballots(Ana=(1,), Mia=(3, 4), Theo=(4, 3), Lucy=(5, 3), Omar=(6, 3), Nora=(7, 3))
    play.enter("Ben", vote=(1, 2))
    play.enter("Ben", card=2)
    play.do(actions.Score())
    assert play.scores["Ben"] == 3


def test_party_scores_as_in_the_rulebook_example():
    play = Play(9, rules="party")
    votes = dict(zip(NAMES, (3, 3, 3, 3, 3, 3, 5, 5, 8), strict=False))
    play.ballots(**{name: (None, vote, 5 if name == "Ana" else None) for name, vote in votes.items()})
    assert list(play.scores.values()) == [5, 5, 5, 5, 5, 5, 0, 0, 0]


def test_party_has_no_trap_once_its_storyteller_has_gone():
    play = Play(7, rules="party")
    play.ballots(Ana=(None, 1, 2))
    play.do(actions.Leave(), "Ana")
    play.ballots(**dict.fromkeys(NAMES[1:7], (None, 2)))
    assert set(play.scores.values()) == {5}


def test_in_team_a_vote_on_a_partners_card_earns_nothing_but_the_storytellers_partner_can_lure():
    play = Play(8, rules="team")
    assert (play.view.slots, play.view.rules.hand) == (5, 4)
    play.ballots(Ana=(1,), Lucy=(2,), Ben=(3,), Mia=(4,), Theo=(5,))
    play.ballots(Omar=(None, 1), Nora=(None, 4), Felix=(None, 2))
    assert list(play.scores.values()) == [4, 3, 0, 0] * 2
