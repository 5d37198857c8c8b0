"""Taking a report of the round in play, whole or in pieces, and scoring the round when it is complete."""

from dataclasses import replace

from companion.game import actions
from companion.game.state import DECK, Seat
from companion.host.conversation import asking, confirming, listening
from companion.host.conversation.aliases import give_alias
from companion.host.narration import reveal
from companion.host.reading import reader, roster
from companion.host.reading.context import Context, Reading
from companion.host.reading.roster import Roster
from companion.host.reading.sheet import Sheet
from companion.host.state.dialogue import Ask, Held, Reported
from companion.host.turn import Turn
from voices.heard import Said


def take(turn: Turn, said: Said, reading: Reading | None = None) -> None:
    """`reading` is given where it has been read already."""
    view, draft, held = turn.view, turn.draft, turn.draft.held
    draft.held = draft.raised = None
    if view.paused:
        turn.act(actions.Resume())
    if view.phase == "finished":
        turn.refuse("game_over")
    elif view.short:
        turn.say("round.short", "step", count=view.short)
    elif view.cards_question:
        draft.held = Held(said)
        asking.again(turn)
    elif view.rules.trap:
        turn.say("report.numbers_party", "aside")
        asking.again(turn)
    elif not turn.may_report:
        _wait_for_the_phones(turn, said)
    elif view.storyteller is None:
        draft.held, draft.begun = Held(said), True
        teller = _evident_teller(turn, said)
        if teller:
            turn.act(actions.Storyteller(teller))
    else:
        context = context_for(turn, said)
        reading = reading or reader.read(said.pieces, context)
        if held and held.context:
            _doubt_what_is_not_retold(reading, draft.sheet.votes.keys() - held.context.sheet.votes.keys())
        _add(turn, said, context, reading)


def _doubt_what_is_not_retold(reading: Reading, earlier: set[Seat]) -> None:
    """Whoever answers an odd question by saying it all again has been misheard, perhaps in more than that."""
    if earlier & reading.concerns:
        reading.sheet = reading.sheet.to_confirm(*earlier - reading.concerns)


def context_for(turn: Turn, said: Said) -> Context:
    assert turn.view.storyteller is not None
    voters, sheet, ask = roster.of_round(turn.view, turn.view.storyteller), turn.draft.sheet, turn.ask
    if turn.correcting and not turn.draft.has_votes:
        sheet = _as_scored(turn, voters)
    if ask is None or ask.scored or not listening.answers_the_question(turn, said):
        return Context(voters, turn.language, sheet)
    return Context(voters, turn.language, sheet, "whose" if ask.seat else ask.kind, ask.seat)


def begin(turn: Turn) -> None:
    """The dials are ready."""
    view = turn.view
    if turn.by_report and (view.open is None or turn.correcting):
        turn.draft.begun = True
    elif view.open and view.open.dials_set:
        asking.again(turn)
    elif view.open:
        turn.act(actions.DialsSet())
    elif all(player.dial or not player.playing for player in view.players) and view.storyteller:
        turn.act(actions.LayOut(), actions.DialsSet())
    else:
        turn.act(actions.LayOut())


def leave_out(turn: Turn, seat: Seat) -> None:
    """This player did not vote."""
    assert turn.view.storyteller is not None
    voter = roster.of_round(turn.view, turn.view.storyteller).voter(seat)
    if voter:
        turn.draft.sheet, turn.draft.begun = turn.draft.sheet.with_absence(voter), True
    else:
        turn.refuse("not_waited_for", name=turn.name(seat))


def confirm(turn: Turn, ask: Ask, *, yes: bool) -> None:
    """The answer about votes that were nearly caught."""
    sheet = turn.draft.sheet
    for voter in ask.seats:
        if yes:
            sheet = sheet.with_vote(voter, ask.owners)
        else:
            sheet = sheet.with_vote(voter, (DECK,)) if turn.view.rules.mutual else sheet.with_doubt(voter)
    turn.draft.sheet = sheet


def identify(turn: Turn, ask: Ask, seat: Seat) -> None:
    """It is now known who a stranger is, or who spoke. So what was said is read again."""
    held = turn.draft.held
    turn.draft.held = turn.draft.raised = None
    if held is None or held.context is None:
        return
    context = held.context
    if ask.kind == "speaker":
        context = replace(context, speaker=seat)
    else:
        context = replace(
            context, roster=replace(context.roster, seats={**context.roster.seats, ask.name: seat})
        )
        give_alias(turn, seat, ask.name)
    _add(turn, held.said, context, reader.read(held.said.pieces, context))


def score_when_ready(turn: Turn) -> None:
    view, draft, attention = turn.view, turn.draft, turn.dialogue.attention
    if view.cards_question or view.paused or view.storyteller is None or turn.dialogue.confirmation:
        return
    if draft.has_votes and turn.may_report and not (attention and attention.kind == "more"):
        voters = roster.of_round(view, view.storyteller)
        if not draft.sheet.missing(voters) and (voters.most_votes == 1 or draft.seconds_known):
            _score(turn, voters)


def _wait_for_the_phones(turn: Turn, said: Said) -> None:
    """It is not said back, since the phones may still change their votes."""
    view = turn.view
    if not any(player.dial and player.playing for player in view.players) or view.open:
        turn.say("report.numbers_needed", "aside")
    else:
        turn.draft.held = Held(said)
        turn.say("report.after_phones", "aside")
    asking.again(turn)


def _add(turn: Turn, said: Said, context: Context, reading: Reading) -> None:
    draft, voters = turn.draft, context.roster
    if reading.flaw:
        kind, seat = reading.flaw
        # If the turn has really gone to someone else, "found it" means another card.
        doubted = kind == "other_teller" or (kind == "teller_votes" and _evident_teller(turn, said))
        if doubted and not draft.teller_confirmed:
            draft.held, draft.raised = Held(said), Ask("who")
            return
        turn.say(f"report.{kind}", "aside", name=turn.name(seat), count=voters.most_votes)
    if reading.withdrawn or reading.is_question:
        _nothing_to_add(turn, said, reading)
        return
    was_speaker_asked = turn.ask is not None and turn.ask.kind == "speaker"
    is_whole = not reading.sheet.missing(voters)
    if reading.fix and draft.has_votes and not is_whole:
        changed = {seat: owners for seat, owners in reading.sheet.votes.items() if seat in reading.concerns}
        turn.add_words(reveal.votes_in_words(turn, changed, voters), "aside")
    if is_whole and context.asked != "found" and (not draft.has_votes or said.follows):
        draft.seconds_known = True
    draft.seconds_known |= turn.correcting
    draft.sheet, draft.begun = reading.sheet if reading.concerns else draft.sheet, True
    if not is_whole:
        _ask_who(turn, Held(said, context), reading, was_speaker_asked)
    if not (reading.concerns or reading.flaw or said.called or draft.raised or draft.by_name):
        asking.not_understood(turn)
        return
    asking.again(turn)
    if said.followed or not (is_whole or context.about):
        listening.wait_for_more(turn, talking=said.followed)


def _ask_who(turn: Turn, held: Held, reading: Reading, was_speaker_asked: bool) -> None:
    dialogue, draft = turn.dialogue, turn.draft
    stranger = next((name for name in reading.strangers if name not in dialogue.strangers), None)
    if stranger:
        dialogue.strangers |= {stranger}
        draft.held, draft.raised = held, Ask("stranger", name=stranger)
    elif reading.needs_speaker and was_speaker_asked:
        # Everyone speaks for themselves, so it is quicker to go round the table.
        draft.by_name = True
    elif reading.needs_speaker:
        draft.held, draft.raised = held, Ask("speaker")


def _nothing_to_add(turn: Turn, said: Said, reading: Reading) -> None:
    draft = turn.draft
    if reading.withdrawn:
        draft.sheet, draft.begun, draft.seconds_known = Sheet(), False, False
        turn.say("report.withdrawn", "aside")
        turn.dialogue.prompted = turn.mark("phase")
    elif said.called:
        turn.say("report.only_asked", "aside")


def _as_scored(turn: Turn, voters: Roster) -> Sheet:
    """The votes of a round that an undo has opened again."""
    owners = {card: entry.seat for entry in turn.entries for card in entry.cards}
    if voters.mutual and len(owners) == len(voters.playing):
        owners = dict.fromkeys(range(1, turn.view.slots + 1), DECK) | owners
    votes = {}
    for entry in turn.entries:
        voter = voters.voter(entry.seat)
        if voter and entry.votes and set(entry.votes) <= owners.keys():
            votes[voter] = tuple(owners[slot] for slot in entry.votes)
    return Sheet(votes)


def _score(turn: Turn, voters: Roster) -> None:
    sheet = turn.draft.sheet
    votes = sheet.for_the_rules(voters)
    if len(votes) < 2 and voters.among is None:
        turn.draft.sheet = sheet.without(*sheet.absent)
        confirming.ask(turn, "replay", actions.Replay())
        return
    absent = [seat for voter in voters.voters if voter in sheet.absent for seat in voters.side(voter)]
    skips = [actions.Skip(seat) for seat in absent if seat not in voters.skipped]
    if skips and turn.view.open is None:
        turn.act(actions.LayOut())
    turn.act(*skips, actions.Tally(dict(votes)))
    turn.dialogue.reported = Reported(turn.view.game, turn.view.round, sheet, turn.scene.now)


def _evident_teller(turn: Turn, said: Said) -> Seat | None:
    """The one player whom the report names as the storyteller, or leaves without a vote."""
    fitting = []
    for player in (player for player in turn.view.players if player.playing):
        voters = roster.of_round(turn.view, player.seat)
        reading = reader.read(said.pieces, Context(voters, turn.language))
        if reading.flaw is None and (reading.names_teller or not reading.sheet.missing(voters)):
            fitting.append(player.seat)
    return fitting[0] if len(fitting) == 1 else None
