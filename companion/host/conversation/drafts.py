"""Keeping the round's draft true to what has happened."""

from companion.host.dialogue import Draft, Sheet
from companion.host.signals import Happened
from companion.host.turn import Turn

_NEW_ROUND = {"round", "scored", "undone", "redone", "replayed", "finished", "lobby"}


def update(turn: Turn, happened: Happened) -> None:
    kinds = {event.kind for event in happened.events}
    amended = any(event.part == "amended" for event in happened.events)
    draft = turn.draft
    if kinds & _NEW_ROUND and not amended:
        turn.dialogue.draft = Draft(serial=draft.serial + 1, waits_for_table="undone" in kinds)
        return
    if "clue" in kinds and happened.before.phase == "clue":
        # The cards come after the clue, so nothing said before it was of this round's votes.
        turn.dialogue.draft = Draft(serial=draft.serial)
    if "storyteller_changed" in kinds:
        turn.note(sheet=Sheet(), pieces=0, raised=None)
    if happened.before.step != turn.view.step and not amended:
        turn.note(raised=None)
    if kinds & {"entered", "corrected", "clash"} and not amended:
        turn.note(waits_for_table=not happened.own, sheet=Sheet(), pieces=0, begun=False)
        if not happened.own:
            turn.note(raised=None, last_numbers=None)


def forget_report(turn: Turn) -> None:
    turn.note(sheet=Sheet(), pieces=0, held=None, seconds_known=False)
