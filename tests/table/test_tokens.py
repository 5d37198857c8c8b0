"""A token stops working when its seat is no longer its phone's."""

import sqlite3
from contextlib import closing

import pytest

from companion.game import actions
from companion.table.table import Table


@pytest.mark.parametrize(("asker", "keeps_it"), [("ana", True), ("ben", False), (None, False)])
def test_a_phone_loses_its_seat_when_someone_else_gives_it_a_dial(tmp_path, asker, keeps_it):
    with closing(Table(tmp_path)) as table:
        table.apply(actions.Join("Ana"), grant="ana")
        table.apply(actions.Join("Ben"), grant="ben")
        table.apply(actions.UseDial(table.tokens.of("ana").seat), token=asker)
    with closing(Table(tmp_path)) as table:
        assert (table.tokens.of("ana") is not None) == keeps_it


def test_a_token_of_an_unreadable_game_holds_no_seat_in_the_next(tmp_path):
    with closing(Table(tmp_path)) as table:
        table.apply(actions.AddPlayer("Mia"))
        table.apply(actions.NewGame())
        table.apply(actions.Join("Ana"), grant="ana")
    with closing(sqlite3.connect(table.path)) as db, db:
        db.execute("UPDATE games SET state = '?' WHERE id = 2")
    with closing(Table(tmp_path)) as table:
        assert table.skipped == 2
        table.apply(actions.AddPlayer("Ben"))
    with closing(Table(tmp_path)) as table:
        assert table.tokens.of("ana") is None
