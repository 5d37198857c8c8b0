"""Corrections in one step, which leave the round in play alone and can be taken back."""

from msgspec.structs import replace

from companion.game import actions, endings, entries, limits, mistakes, rounds, standings, tallies, teams
from companion.game.events import Move
from companion.game.refusal import Malformed, Refusal
from companion.game.state import Fix, Game, Round, Seat

_MOST_FIXES = 24


def adjust(game: Game, action: actions.Adjust, move: Move) -> Game:
    if not 0 <= action.score <= actions.HIGHEST_SCORE:
        raise Malformed("bad_field", field="score", **limits.range_of(actions.Adjust, "score"))
    seat = game.player(action.seat).seat
    if game.ending and seat not in standings.scores(endings.as_recorded(game)):
        raise Refusal("game_over")
    now = standings.scores(game)
    sharers = teams.side(game, seat)
    if game.phase == "lobby":
        # The pairs may yet change. A partner is raised at the start, so need only be lowered here.
        sharers = tuple(s for s in teams.side(teams.paired(game), seat) if s == seat or now[s] > action.score)
    if all(now[sharer] == action.score for sharer in sharers):
        return game
    game = _remember(game, Fix(scores={sharer: now[sharer] for sharer in sharers}))
    return _set_scores(game, dict.fromkeys(sharers, action.score), move)


def amend(game: Game, action: actions.Amend, move: Move) -> Game:
    if game.undone:
        raise Refusal("still_correcting", number=len(game.history) + 1)
    if not game.history:
        raise Refusal("nothing_to_undo")
    last = game.history[-1].round
    if action.entries and not last.numbered:
        raise Refusal("no_numbers")
    round = mistakes.reopened(last)
    for entry in action.entries:
        round = entries.with_entry(game, round, entry, move)
    round = tallies.with_choices(game, round, action.voted_for, move)
    entries.check_complete(game, round)
    if round.ballots == last.ballots:
        move.events.clear()
        return game
    return _score_again(_remember(game, Fix(round=last)), round, move)


def take_back(game: Game, action: actions.TakeBack, move: Move) -> Game:
    if not game.fixes:
        raise Refusal("nothing_to_take_back")
    fix = game.fixes[-1]
    game = replace(game, fixes=game.fixes[:-1])
    if fix.round is None:
        # A pair may have been made since, and its score is still one.
        wanted = {sharer: score for seat, score in fix.scores.items() for sharer in teams.side(game, seat)}
        return _set_scores(game, wanted, move, part="back")
    for seat in fix.round.seats:
        amended = game.history[-1].round.ballot(seat)
        for part in ("votes", "trap", "cards"):
            if getattr(amended, part) != getattr(fix.round.ballot(seat), part):
                entries.tell_correction(fix.round, seat, part, amended, move)
    return _score_again(game, fix.round, move)


def _remember(game: Game, fix: Fix) -> Game:
    return replace(game, fixes=(*game.fixes, fix)[-_MOST_FIXES:])


def _set_scores(game: Game, wanted: dict[Seat, int], move: Move, part: str = "") -> Game:
    before = standings.scores(game)
    for seat, score in wanted.items():
        if score != before[seat]:
            move.tell("adjusted", seat, number=score, part=part, before=(before[seat],))
    game = standings.with_scores(game, wanted)
    if game.ending:
        return _review_ending(game, move)
    return game


def _score_again(game: Game, round: Round, move: Move) -> Game:
    scored = rounds.scored(round, move, part="amended")
    return _review_ending(replace(game, history=(*game.history[:-1], scored)), move)


def _review_ending(game: Game, move: Move) -> Game:
    """A fix may end the game, change its winner, or show that it is not over after all."""
    ending = endings.reached(game)
    if ending:
        return endings.finish(game, ending, move)
    if game.ending:
        return rounds.deal_next(game, move)
    return game
