"""A round's pictures stay with its cards, whatever is undone, replayed or corrected."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.game import actions
from companion.game.refusal import Refusal
from companion.live.picture_status import photo_wanted
from companion.table import pictures
from companion.table.picture_archive import PictureArchive
from companion.table.table import Table


def started(folder):
    table = Table(folder)
    for name in ("Ana", "Ben", "Mia", "Leo"):
        table.apply(actions.AddPlayer(name))
    table.apply(actions.Start(table.game.players[0].seat))
    return table


def photograph(table, clue):
    """The picture of every slot is the round's clue, so that a mix-up shows."""
    table.apply(actions.Clue(clue))
    table.apply(actions.LayOut())
    crops = [(clue.encode(), b"")] * table.game.round.slots
    table.write(lambda db: pictures.save(db, table.game.id, table.game.round.number, crops))


def score(table):
    round = table.game.round
    table.apply(
        actions.Tally({seat: (round.storyteller,) for seat in round.seats if seat != round.storyteller})
    )


def stored(table, game=None):
    archive = PictureArchive(table.path.parent)
    sets = archive.sets(game or table.game.id)
    return {round: archive.picture(set_id, 1, "large").decode() for round, set_id in sets.items()}


def played(folder, *clues):
    table = started(folder)
    for clue in clues:
        photograph(table, clue)
        score(table)
    return closing(table)


def test_replaying_an_earlier_round_moves_the_later_pictures_up_with_their_rounds(tmp_path):
    with played(tmp_path, "one", "two", "three", "four") as table:
        photograph(table, "five")
        for action in (actions.Undo(), actions.Undo(), actions.Undo(), actions.Replay()):
            table.apply(action)
        assert [scored.round.clue for scored in table.game.history] == ["one", "three", "four"]
        assert stored(table) == {1: "one", 2: "three", 3: "four"}


def test_a_new_game_drops_the_pictures_of_a_round_that_was_never_scored(tmp_path):
    with played(tmp_path, "one") as table:
        photograph(table, "two")
        table.apply(actions.NewGame())
        assert (stored(table, 1), table.pictures) == ({1: "one"}, {})


def test_at_the_cap_the_oldest_rounds_lose_their_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_BYTES", 4 * len("onetwosix"))
    with played(tmp_path, "one", "two", "six", "ten") as table:
        assert stored(table) == {2: "two", 3: "six", 4: "ten"}
        assert len(table.game.history) == 4


MISTAKES = [actions.Undo(), actions.Undo(), actions.Redo(), actions.Replay(), actions.Score()]
MOVES = [*MISTAKES, actions.End(), actions.Resume(), "photograph", "score", "both", "both"]


@pytest.mark.parametrize("rounds", [0, 3])
@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(moves=st.lists(st.sampled_from(MOVES), min_size=10, max_size=25))
@pytest.mark.slow
def test_each_round_that_counts_has_its_own_pictures_and_no_others(tmp_path_factory, rounds, moves):
    with played(tmp_path_factory.mktemp("table"), *(f"early {n}" for n in range(rounds))) as table:
        for index, move in enumerate(moves):
            try:
                if move in ("photograph", "both") and table.game.phase == "clue":
                    photograph(table, f"clue {index}")
                if move in ("score", "both") and photo_wanted(table.game):
                    score(table)
                if not isinstance(move, str):
                    table.apply(move)
            except Refusal:
                continue
            game = table.game
            counting = [game.round, *(scored.round for scored in game.history)]
            counting += [round for undo in game.undone for round in (undo.scored.round, undo.interrupted)]
            assert stored(table) == {round.number: round.clue for round in counting if round and round.clue}
