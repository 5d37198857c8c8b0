"""Taking a report, whole or in pieces, and scoring the round when it is complete."""

import re

from companion.game import actions
from companion.game.state import Seat
from companion.game.text import name_key
from companion.host.conversation import asking, listening, speaking
from companion.host.conversation.readings import readings_of
from companion.host.dialogue import Ask, Sheet
from companion.host.narration import reveal
from companion.host.turn import Turn
from companion.host.votes import fixes, report, roster
from companion.host.votes.report import Piece
from companion.host.votes.report_votes import Context
from voices.messages import Heard


def heard(turn: Turn, heard: Heard) -> None:
    view, ask = turn.view, turn.ask
    if not listening.began_in(turn, heard, "round"):
        return
    if ask and ask.kind == "whose" and ask.scored:
        about = ask.seat if listening.answers_the_question(turn, heard) else None
        fixes.report(turn, heard, about)
    elif view.phase == "lobby":
        turn.refuse("not_started")
    elif not _taken_for_the_last_round(turn, heard):
        take(turn, heard)


def take(turn: Turn, heard: Heard) -> None:
    """Take it as being about the round in play."""
    view = turn.view
    turn.note(held=None, raised=None)
    if view.paused:
        turn.act(actions.Resume())
    if view.phase == "finished":
        turn.refuse("game_over")
    elif view.short:
        turn.say("round.short", "step", count=view.short)
    elif view.cards_question:
        turn.note(held=heard)
        asking.again(turn)
    elif not turn.may_report:
        key = "report.numbers_party" if view.rules.trap else "report.numbers_needed"
        turn.say(key, "aside")
        asking.again(turn)
    elif view.storyteller is None:
        turn.note(held=heard, begun=True)
        teller = _evident_teller(turn, heard)
        if teller:
            turn.act(actions.Storyteller(teller))
    else:
        _add(turn, heard, roster.of_round(view, view.storyteller))


def missed(turn: Turn, heard: Heard) -> None:
    """What names several players was probably a report. Short answers will be heard where it was not."""
    view = turn.view
    said = set(re.findall(r"\w+", name_key(heard.text)))
    named = sum(name_key(player.name) in said for player in view.players)
    # Before the next clue, two names are as likely a fix.
    enough = 3 if view.phase == "clue" and view.last_round else 2
    expected = turn.by_report and not turn.correcting
    if expected and named >= enough and listening.began_in(turn, heard, "round"):
        turn.note(begun=True)
        turn.say("report.missed", "aside")
    else:
        turn.say("answer.missed", "aside")


def begin(turn: Turn) -> None:
    """The dials are ready."""
    view = turn.view
    if turn.by_report and view.open is None:
        turn.note(begun=True)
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
    voters = roster.of_round(turn.view, turn.view.storyteller)
    voter = voters.voter(seat)
    if voter:
        sheet = report.added(turn.draft.sheet, Sheet(absent=frozenset({voter})), voters)
        turn.note(sheet=sheet, begun=True, pieces=turn.draft.pieces + 1)
    else:
        turn.refuse("not_waited_for", name=turn.name(seat))


def score_when_ready(turn: Turn) -> None:
    view = turn.view
    if view.cards_question or view.paused or view.storyteller is None:
        return
    if turn.draft.pieces and turn.may_report:
        _score_if_complete(turn, roster.of_round(view, view.storyteller))


def _add(turn: Turn, heard: Heard, voters: roster.Roster) -> None:
    draft = turn.draft
    context = _context(turn, heard, voters)
    piece = report.weigh(readings_of(heard), context)
    if piece.flaw:
        kind, seat = piece.flaw
        # If the turn has really gone to someone else, "found it" means another card.
        doubted = kind == "other_teller" or (kind == "teller_votes" and _evident_teller(turn, heard))
        if doubted and not draft.teller_confirmed:
            turn.note(held=heard, raised=Ask("who"))
            return
        turn.say(f"report.{kind}", "aside", name=turn.name(seat), count=voters.most_votes)
    if piece.is_empty and not piece.sheet.doubtful:
        _nothing_new(turn, heard, piece)
        return
    sheet = draft.sheet
    if turn.correcting and not draft.pieces:
        sheet = _as_scored(turn, voters)
    sheet = report.added(sheet, piece.sheet, voters)
    whole = context.asked != "found" and not draft.pieces and not report.missing(sheet, voters)
    turn.note(
        sheet=sheet,
        begun=True,
        pieces=draft.pieces + 1,
        seconds_known=draft.seconds_known or whole or turn.correcting,
    )
    if piece.fix and draft.pieces and piece.sheet.votes:
        turn.add_words(reveal.votes_in_words(turn, piece.sheet.votes, voters), "aside")
    asking.again(turn)
    if heard.followed:
        listening.attend(turn, "more", chime=False)


def _nothing_new(turn: Turn, heard: Heard, piece: Piece) -> None:
    if piece.flaw or heard.kind == "command" or piece.names_teller:
        turn.note(begun=True)
        asking.again(turn)
    elif heard.kind == "missed":
        turn.say("report.missed", "aside")
        turn.note(begun=True)
        asking.again(turn)
    elif listening.answers_the_question(turn, heard):
        asking.not_understood(turn)


def _context(turn: Turn, heard: Heard, voters: roster.Roster) -> Context:
    ask = turn.ask
    sheet = turn.draft.sheet
    if ask and listening.answers_the_question(turn, heard):
        return Context(voters, sheet, ask.kind, ask.seat)
    return Context(voters, sheet)


def _as_scored(turn: Turn, voters: roster.Roster) -> Sheet:
    """The votes of a round that an undo has opened again."""
    owners = {card: entry.seat for entry in turn.entries for card in entry.cards}
    votes = {}
    for entry in turn.entries:
        voter = voters.voter(entry.seat)
        if voter and entry.votes and set(entry.votes) <= owners.keys():
            votes[voter] = tuple(owners[slot] for slot in entry.votes)
    return Sheet(votes)


def _score_if_complete(turn: Turn, voters: roster.Roster) -> None:
    draft = turn.draft
    if report.missing(draft.sheet, voters) or (voters.most_votes > 1 and not draft.seconds_known):
        return
    votes = report.for_the_rules(draft.sheet.votes, voters)
    skips = [
        actions.Skip(seat)
        for voter in voters.voters
        if voter in draft.sheet.absent
        for seat in voters.side(voter)
        if seat not in voters.skipped
    ]
    if skips and turn.view.open is None:
        turn.act(actions.LayOut())
    if len(votes) < 2:
        turn.act(actions.Replay())
    else:
        turn.act(*skips, actions.Tally(votes))


def _evident_teller(turn: Turn, heard: Heard) -> Seat | None:
    """The one player whom the report names as the storyteller, or leaves without a vote."""
    fitting = []
    for player in turn.view.players:
        if not player.playing:
            continue
        voters = roster.of_round(turn.view, player.seat)
        piece = report.weigh(readings_of(heard), Context(voters))
        complete = not report.missing(report.added(Sheet(), piece.sheet, voters), voters)
        if piece.flaw is None and (complete or piece.names_teller):
            fitting.append(player.seat)
    return fitting[0] if len(fitting) == 1 else None


def _taken_for_the_last_round(turn: Turn, heard: Heard) -> bool:
    """Take it as a fix, or ask whether it is one. Until the next clue, a report may be either round's."""
    view = turn.view
    last = view.last_round
    if last is None or turn.draft.begun or view.open:
        return False
    earlier = roster.of_scored(view, last)
    piece = report.weigh(readings_of(heard), Context(earlier))
    unasked = heard.kind in ("answer", "unsure")
    if view.phase == "finished" or (view.phase == "clue" and unasked):
        fixes.report(turn, heard)
        return True
    if piece.flaw and not piece.fix:
        return False
    voters_now = roster.of_round(view, view.storyteller or earlier.teller)
    now = report.weigh(readings_of(heard), Context(voters_now))
    whole = not now.flaw and len(now.sheet.votes) >= len(earlier.voters)
    fits_only_this_round = whole and (piece.flaw or view.phase != "clue")
    if piece.fix and not fits_only_this_round:
        fixes.report(turn, heard)
        return True
    fresh = fixes.just_scored(turn)
    if view.phase != "clue" or piece.is_empty or not (fresh or now.flaw):
        return False
    if (fresh and now.flaw) or speaking.is_revealing(turn):
        fixes.report(turn, heard)
    else:
        turn.note(held=heard, raised=Ask("which_round"))
    return True
