"""A finished game is a record."""

import pytest

from companion.game import actions
from companion.game.story import story
from tests.game.playing import NAMES, Play


@pytest.fixture(params=["target", "agreed"])
def won(request):
    """Ben has won with 5, and Ana has 3."""
    play = Play(4, target=5 if request.param == "target" else 30)
    play.round()
    if request.param == "agreed":
        play.do(actions.End())
    return play


def linger(play):
    play.do(actions.Profile(name="Annie"), "Ana")
    play.do(actions.Leave(), "Ben")
    play.do(actions.Join("Lucy"))
    play.do(actions.Configure({"rules": "odyssey", "target": 99}))


def test_what_follows_the_ending_belongs_to_the_next_game(won):
    told = won.view.story
    linger(won)
    assert (won.view.story, won.view.winners) == (told, (won.seat("Ben"),))
    won.do(actions.Rematch())
    assert (list(won.scores), won.view.rules.edition) == (["Annie", "Mia", "Theo", "Lucy"], "odyssey")


@pytest.mark.parametrize("closing", [actions.Score(), actions.Redo(), actions.End()])
def test_a_correction_comes_back_to_the_same_ending(won, closing):
    told = won.view.story
    linger(won)
    won.do(actions.Undo())
    won.do(closing)
    now = won.view.story
    assert (now.players, now.winners, now.edition, now.ending) == (
        told.players,
        told.winners,
        "standard",
        told.ending,
    )


def test_a_score_set_on_the_ending_corrects_the_result_but_not_for_a_guest(won):
    linger(won)
    won.do(actions.Adjust(won.seat("Mia"), 6))
    assert (won.view.winners, won.view.story.notes[-1].kind) == ((won.seat("Mia"),), "adjusted")
    won.do(actions.TakeBack())
    assert won.view.winners == (won.seat("Ben"),)
    with won.refuses("game_over"):
        won.do(actions.Adjust(won.seat("Lucy"), 9))


def test_an_amendment_may_show_that_the_game_is_not_over_or_that_it_is():
    play = Play(4, target=5)
    play.round()
    play.tell(actions.Amend, Theo="Mia")
    assert (play.view.phase, play.view.round, play.teller) == ("clue", 2, "Ben")
    play.do(actions.TakeBack())
    assert play.view.winners == (play.seat("Ben"),)


def test_carrying_on_deals_in_whoever_has_come_since():
    play = Play(4)
    play.round()
    play.do(actions.End())
    play.do(actions.Join("Lucy"))
    play.do(actions.Resume())
    assert (play.view.slots, len(story(play.game).players)) == (5, 5)


def test_a_game_ended_before_any_round_has_no_winner():
    play = Play(4)
    play.do(actions.End())
    assert (play.view.phase, play.view.winners, play.view.story.winners) == ("finished", (), ())


@pytest.mark.parametrize(("box", "turns"), [("party", 0), ("team", 0), ("standard", 2)])
def test_a_game_of_turns_knows_its_last_round(box, turns):
    play, finals = Play(6, dials=NAMES, rules=box, turns=turns), []
    while not play.view.ending:
        finals.append(play.view.final_round)
        play.do(actions.LayOut())
        while play.view.open.missing:
            gap = play.view.open.missing[0]
            claimed = sum(len(entry.cards) for entry in play.view.open.entries)
            part = {"votes": {"vote": 1}, "trap": {"trap": 2}, "cards": {"card": claimed + 1}}[gap.part]
            play.enter(play.name(gap.seat), **part)
        play.do(actions.Score())
    assert finals == [False] * (6 * (turns or 1) - 1) + [True]


def test_turns_each_do_not_outlive_party():
    play = Play(6, start=False, rules="party", turns=2)
    play.do(actions.Configure({"rules": "standard"}))
    assert (play.view.rules.turns, play.view.rules.target) == (0, 30)


def test_a_tied_award_goes_to_everyone_in_the_tie():
    play = Play(4, dials=NAMES)
    for _ in range(2):
        play.tell(Ben="Ana", Mia="Ben", Theo="Ben")
        play.tell(Ana="Mia", Mia="Ben", Theo="Ana")
        play.tell(Ana="Ben", Ben="Ana", Theo="Ana")
        play.tell(Ana="Ben", Ben="Ana", Mia="Ana")
    readers = [award for award in story(play.game).awards if award.kind == "mind_reader"]
    assert [(play.name(*a.seats), play.name(a.of)) for a in readers] == [("Ben", "Ana"), ("Mia", "Ben")]
