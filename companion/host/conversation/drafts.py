"""Keeping the round's draft true to what has happened."""

from companion.host.reading.sheet import Sheet
from companion.host.signals import Happened
from companion.host.state.dialogue import Draft
from companion.host.turn import Turn

_NEW_ROUND = {"round", "scored", "undone", "redone", "replayed", "finished", "lobby"}


def update(turn: Turn, happened: Happened) -> None:
    kinds = {event.kind for event in happened.events}
    parts = {event.part for event in happened.events}
    dialogue = turn.dialogue
    if "amended" in parts:
        dialogue.reported = None
        return
    if kinds & _NEW_ROUND:
        dialogue.draft = Draft(serial=turn.draft.serial + 1, waits_for_table="undone" in kinds)
        if "blank" in parts and "scored" not in kinds and dialogue.reported:
            turn.draft.sheet = dialogue.reported.sheet
            turn.draft.begun = turn.draft.has_votes
        if not (happened.own and "scored" in kinds):
            dialogue.reported = None
        return
    if "clue" in kinds and happened.before.phase == "clue":
        # The cards come after the clue, so nothing said before it was of this round's votes.
        dialogue.draft = Draft(serial=turn.draft.serial)
    draft = turn.draft
    if "storyteller_changed" in kinds:
        draft.sheet, draft.raised = Sheet(), None
    if happened.before.step != turn.view.step:
        draft.raised = None
    if kinds & {"entered", "corrected", "clash"}:
        draft.waits_for_table, draft.sheet, draft.begun = not happened.own, Sheet(), False
        if not happened.own:
            draft.raised = draft.last_numbers = None


def forget_report(turn: Turn) -> None:
    turn.draft.sheet, turn.draft.held, turn.draft.seconds_known = Sheet(), None, False
