"""Which round a report speaks of: the one in play, or the one that was scored last."""

from companion.game import actions
from companion.host.conversation import listening, speaking
from companion.host.reading import reader, roster
from companion.host.reading.context import Context, Reading
from companion.host.state.dialogue import Ask, Held, Reported
from companion.host.turn import Turn
from companion.host.votes import fixes, reporting
from voices.heard import Said


def heard(turn: Turn, said: Said) -> None:
    view, ask, reported = turn.view, turn.ask, listening.just_reported(turn)
    if (
        reported
        and said.follows
        and not (ask and ask.scored)
        and _taken_as_afterthought(turn, said, reported)
    ):
        return
    if not listening.began_in(turn, said, "round"):
        return
    if ask and ask.kind == "whose" and ask.scored:
        fixes.report(turn, said, fixes.read(turn, said, ask.seat), ask.seat)
    elif view.phase == "lobby":
        turn.refuse("not_started")
    elif view.last_round is None or turn.correcting:
        reporting.take(turn, said)
    elif said.called and said.matches[0].value("round") == "last":
        fixes.report(turn, said, fixes.read(turn, said))
    elif turn.draft.begun or view.open:
        reporting.take(turn, said)
    else:
        _choose(turn, said, fixes.read(turn, said))


def _choose(turn: Turn, said: Said, as_fix: Reading) -> None:
    """Until the next report has begun, it may be either round's."""
    view = turn.view
    assert view.last_round is not None
    if view.phase == "finished" or not said.called:
        # With no wake phrase, anything but a correction is the table's own talk.
        if said.called or as_fix.fix:
            fixes.report(turn, said, as_fix)
        return
    earlier = roster.of_scored(view, view.last_round)
    voters = roster.of_round(view, view.storyteller or earlier.teller)
    as_new = reader.read(said.pieces, Context(voters, turn.language))
    is_whole = not as_new.flaw and len(as_new.sheet.votes) >= len(earlier.voters)
    fresh = fixes.just_scored(turn)
    if as_fix.fix and not (is_whole and (as_fix.flaw or view.phase != "clue")):
        fixes.report(turn, said, as_fix)
    elif as_fix.flaw or not as_fix.concerns or view.phase != "clue" or not (fresh or as_new.flaw):
        reporting.take(turn, said, None if view.storyteller is None else as_new)
    elif (fresh and as_new.flaw) or speaking.is_revealing(turn):
        fixes.report(turn, said, as_fix)
    else:
        turn.draft.held, turn.draft.raised = Held(said), Ask("which_round")


def _taken_as_afterthought(turn: Turn, said: Said, reported: Reported) -> bool:
    """What comes within a few seconds belongs to the report, though the drum roll has begun."""
    last = turn.view.last_round
    assert last is not None
    voters = roster.of_scored(turn.view, last)
    reading = reader.read(said.pieces, Context(voters, turn.language, reported.sheet))
    sheet = reading.sheet
    if reading.flaw or (said.called and sheet.votes == reported.sheet.votes):
        return not said.called
    turn.dialogue.reported = Reported(reported.game, reported.round, sheet, turn.scene.now)
    if sheet.missing(voters) or sheet.absent != reported.sheet.absent:
        if reading.withdrawn:
            turn.dialogue.on_success = (turn.phrase("report.withdrawn"),)
        turn.act(actions.Undo(blank=True))
    elif sheet.votes != reported.sheet.votes:
        # The reveal is told afresh, since the table has not heard it yet.
        turn.act(actions.Undo(blank=True), actions.Tally(dict(sheet.for_the_rules(voters))))
    return True
