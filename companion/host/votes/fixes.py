"""Putting a scored round or a score right, in one sentence."""

from companion.game import actions
from companion.game.duties import Part
from companion.game.reveal import Reveal
from companion.game.state import Seat
from companion.host.conversation import asking
from companion.host.conversation.readings import readings_of, values
from companion.host.dialogue import Ask, Sheet
from companion.host.turn import Turn
from companion.host.votes import report as reports
from companion.host.votes import roster
from companion.host.votes.report_votes import Context
from companion.languages import phrases
from voices.messages import Heard

#: For so long after a reveal, no whole round can have been played.
_FRESH_SECONDS = 20


def just_scored(turn: Turn) -> bool:
    revealed_at = turn.dialogue.revealed_at
    fresh = revealed_at is not None and turn.scene.now - revealed_at < _FRESH_SECONDS
    return fresh and turn.view.phase == "clue"


def open_to_fixes(turn: Turn) -> Reveal | None:
    """The last round, until the next clue is given. After that the table is told how to reopen it."""
    view = turn.view
    if view.last_round and view.phase in ("clue", "finished"):
        return view.last_round
    if view.last_round and view.phase != "check":
        undo = phrases.examples(turn.language)["undo"]
        turn.say("mend.undo_first", "aside", wake=turn.scene.wake, words=undo)
    else:
        turn.say("mend.not_now", "aside")
    return None


def report(turn: Turn, heard: Heard, about: Seat | None = None) -> None:
    """ "No, Leo picked Mia's"."""
    turn.note(held=None, raised=None)
    last = open_to_fixes(turn)
    if last is None:
        return
    if last.outcome == "party":
        turn.say("report.numbers_party", "aside")
        return
    voters = roster.of_scored(turn.view, last)
    before = roster.votes_in(last, voters)
    context = Context(voters, Sheet(before))
    if about:
        context = Context(voters, Sheet(before), "whose", about)
    piece = reports.weigh(readings_of(heard), context)
    if about and piece.is_empty:
        turn.note(raised=Ask("whose", about, scored=True))
        asking.not_understood(turn)
        return
    unprompted = heard.kind in ("answer", "unsure") and not about
    if unprompted and (piece.is_empty or piece.flaw):
        # With no wake phrase, it is likelier to be the table's own talk.
        return
    if piece.flaw:
        flaw, seat = piece.flaw
        turn.say(f"report.{flaw}", "aside", name=turn.name(seat), count=voters.most_votes)
    sheet = reports.added(Sheet(before), piece.sheet, voters)
    changed = {
        voter: owners for voter, owners in sheet.votes.items() if set(owners) != set(before.get(voter, ()))
    }
    unknown = [voter for voter in before if voter not in sheet.votes and voter not in sheet.absent]
    unknown += [voter for voter in turn.draft.unfixed if voter not in (*unknown, *piece.sheet.votes)]
    turn.note(unfixed=tuple(unknown))
    if unknown:
        turn.note(raised=Ask("whose", unknown[0], scored=True))
    if changed:
        turn.act(actions.Amend(voted_for=reports.for_the_rules(changed, voters)))
    elif piece.sheet.absent:
        turn.say("mend.undo_to_skip", "aside")
    elif unknown or piece.flaw:
        return
    elif piece.is_empty:
        turn.say("answer.missed", "aside")
    else:
        turn.say("mend.unchanged", "aside")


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


def points(turn: Turn, heard: Heard) -> None:
    """ "Give Ben three points", "take two from Ben" and "Ben is on twelve"."""
    names = values(heard, "name")
    amounts = values(heard, "amount")
    players = [player for player in turn.view.players if player.name in names]
    if not players or not amounts:
        turn.say("answer.missed", "aside")
        return
    amount = int(amounts[0])
    for player in players:
        scores = {"give_points": player.score + amount, "take_points": max(0, player.score - amount)}
        score = min(actions.HIGHEST_SCORE, scores.get(heard.key, amount))
        if score == player.score:
            turn.say("answer.position", "aside", name=turn.name(player.seat), number=score)
        else:
            turn.act(actions.Adjust(player.seat, score))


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
        turn.note(raised=Ask("number", seat, part, scored=True))


def _ask_whose(turn: Turn, voters: roster.Roster, seat: Seat, *, scored: bool) -> None:
    voter = voters.voter(seat)
    if voter:
        turn.note(raised=Ask("whose", voter, scored=scored))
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
    turn.note(raised=Ask("number", seat, part))
