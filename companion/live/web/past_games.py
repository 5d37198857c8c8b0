"""The actions on past games and on the regulars. Everything here runs inside `Session.locked`."""

import sqlite3
from collections.abc import Callable
from functools import partial

from companion.host.signals import News
from companion.languages.words import Phrase
from companion.live.session import Session
from companion.live.web.requests import ButtonFields, given
from companion.table import deletions, people

ACTIONS = ("delete_game", "restore_game", "take_up", "merge_people", "split_person", "forget_person")


def act(session: Session, name: str, fields: ButtonFields) -> None:
    """Anyone with the table code may do these, so the table is told."""
    table = session.table

    def revise_person(change: Callable[[sqlite3.Connection, int], None]) -> None:
        person = given(fields.person, "person")
        session.revise(lambda: table.revise(lambda db: change(db, person)))

    match name:
        case "delete_game":
            session.revise(lambda: deletions.delete(table, given(fields.game, "game")))
            if fields.game not in table.restorable:
                name = "erased"
        case "restore_game":
            session.revise(lambda: deletions.restore(table, given(fields.game, "game")))
        case "take_up":
            session.revise(lambda: table.take_up(given(fields.game, "game")))
        case "merge_people":
            revise_person(partial(people.merge, into=given(fields.into, "into")))
        case "split_person":
            revise_person(partial(people.split, games=fields.games))
        case "forget_person":
            revise_person(people.forget)
    session.tell(News("notice", words=(Phrase(f"narration.storage.{name}"),)))
