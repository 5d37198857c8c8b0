"""Putting a scored round right, in one sentence."""

from dataclasses import replace

from companion.game import actions
from companion.game.duties import Part
from companion.game.reveal import Reveal
from companion.game.state import Seat
from companion.host.conversation import asking, listening
from companion.host.narration import reveal
from companion.host.reading import reader, roster
from companion.host.reading.context import Context, Reading
from companion.host.reading.sheet import Sheet
from companion.host.state.dialogue import Ask
from companion.host.turn import Turn
from voices.heard import Said

#: For so long after a reveal, no whole round can have been played.
_FRESH_SECONDS = 20


def just_scored(turn: Turn) -> bool:
    revealed_at = turn.dialogue.revealed_at
    fresh = revealed_at is not None and turn.scene.now - revealed_at < _FRESH_SECONDS
    return fresh and turn.view.phase == "clue"


def open_to_fixes(turn: Turn) -> Reveal | None:
    if turn.view.last_round is None:
        turn.say("mend.not_now", "aside")
    return turn.view.last_round


def read(turn: Turn, said: Said, about: Seat | None = None) -> Reading:
    """As being of the round that was scored last. `about` is whom the pending question asks about."""
    last = turn.view.last_round
    assert last is not None
    voters = roster.of_scored(turn.view, last)
    context = Context(voters, turn.language, Sheet(roster.votes_in(last, voters)), scored=True)
    if about and listening.answers_the_question(turn, said):
        context = replace(context, asked="whose", about=about)
    return reader.read(said.pieces, context)


def report(turn: Turn, said: Said, reading: Reading, about: Seat | None = None) -> None:
    """ "No, Leo picked Mia's"."""
    last, draft, sheet = turn.view.last_round, turn.draft, reading.sheet
    assert last is not None
    if about and not reading.concerns:
        asking.not_understood(turn)
        return
    draft.held = draft.raised = None
    # With no wake phrase, it is likelier to be the table's own talk.
    if not (said.called or about) and (reading.flaw or not reading.concerns):
        return
    if last.outcome == "party":
        turn.say("report.numbers_party", "aside")
        return
    voters = roster.of_scored(turn.view, last)
    if reading.flaw:
        flaw, seat = reading.flaw
        turn.say(f"report.{flaw}", "aside", name=turn.name(seat), count=voters.most_votes)
    before = roster.votes_in(last, voters)
    changed = {
        v: owners
        for v, owners in sheet.for_the_rules(voters).items()
        if set(owners) != set(before.get(v, ()))
    }
    unknown = [voter for voter in before if voter not in sheet.votes and voter not in sheet.absent]
    draft.unfixed = (
        *unknown,
        *(voter for voter in draft.unfixed if voter not in {*unknown, *reading.concerns}),
    )
    if draft.unfixed:
        draft.raised = Ask("whose", draft.unfixed[0], scored=True)
    if changed:
        turn.act(actions.Amend(voted_for=changed))
    elif sheet.absent:
        turn.say("mend.undo_to_skip", "aside")
    elif reading.withdrawn:
        turn.say("confirm.dropped", "aside")
    elif reading.is_question:
        turn.add_words(reveal.every_vote(turn, last), "reveal")
    elif not (draft.unfixed or reading.flaw):
        turn.say("mend.unchanged" if reading.concerns else "mend.whose_vote", "aside")


def ask_for(turn: Turn, seat: Seat, part: Part) -> None:
    """ "Change Ben's vote", which does not say to what."""
    view = turn.view
    in_report = turn.draft.begun or (view.open is not None and turn.by_report)
    if in_report and view.storyteller:
        _ask_whose(turn, roster.of_round(view, view.storyteller), seat, scored=False)
    elif view.open:
        _ask_for_open_number(turn, seat, part)
    else:
        _ask_about_the_last_round(turn, seat, part)


def _ask_about_the_last_round(turn: Turn, seat: Seat, part: Part) -> None:
    last = open_to_fixes(turn)
    if last is None:
        return
    result = last.result(seat)
    if not last.numbered:
        _ask_whose(turn, roster.of_scored(turn.view, last), seat, scored=True)
    elif result is None:
        turn.say("answer.why_absent", "aside", name=turn.name(seat))
    else:
        if not getattr(result, part):
            part = "cards" if result.cards else "votes"
        turn.draft.raised = Ask("number", seat, part, scored=True)


def _ask_whose(turn: Turn, voters: roster.Roster, seat: Seat, *, scored: bool) -> None:
    voter = voters.voter(seat)
    if voter:
        turn.draft.raised = Ask("whose", voter, scored=scored)
    elif seat in voters.playing:
        turn.say("report.teller_votes", "aside", name=turn.name(seat))
    else:
        turn.say("report.not_playing", "aside", name=turn.name(seat))


def _ask_for_open_number(turn: Turn, seat: Seat, part: Part) -> None:
    entry = turn.entry(seat)
    if entry is None:
        turn.say("answer.why_absent", "aside", name=turn.name(seat))
        return
    # A storyteller has only a card to change and, in Party, a player has only a vote.
    if not getattr(entry.duty, part):
        if entry.duty.trap:
            part = "trap"
        elif entry.duty.cards:
            part = "cards"
        else:
            part = "votes"
    turn.draft.raised = Ask("number", seat, part)
