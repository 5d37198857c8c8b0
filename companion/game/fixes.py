"""Corrections in one step, which leave the round in play alone and can be taken back."""

from msgspec.structs import replace

from companion.game import (
    actions,
    ballots,
    duties,
    endings,
    entries,
    limits,
    mistakes,
    people,
    rounds,
    standings,
    tallies,
    teams,
)
from companion.game.editions import against_rabbit
from companion.game.events import Move
from companion.game.refusal import Malformed, Refusal
from companion.game.state import Fix, Game, Round, Seat

_MOST_FIXES = 24


def adjust(game: Game, action: actions.Adjust, move: Move) -> Game:
    if not 0 <= action.score <= actions.HIGHEST_SCORE:
        raise Malformed("bad_field", field="score", **limits.range_of(actions.Adjust, "score"))
    now = standings.scores(game)
    wanted: dict[Seat, int] = {}
    for seat, score in {action.seat: action.score, **action.also}.items():
        if seat not in now:
            raise Refusal("no_such_player")
        wanted |= dict.fromkeys(_sharers(game, seat, score), score)
    if all(now[seat] == score for seat, score in wanted.items()):
        return game
    return _set_scores(_remember(game, Fix(scores={seat: now[seat] for seat in wanted})), wanted, move)


def amend(game: Game, action: actions.Amend, move: Move) -> Game:
    if game.undone:
        raise Refusal("still_correcting", number=len(game.history) + 1)
    if not game.history:
        raise Refusal("nothing_to_undo")
    last = game.history[-1].round
    if action.entries and not last.numbered:
        raise Refusal("no_numbers")
    round = mistakes.reopened(last)
    if action.storyteller and action.storyteller != last.storyteller:
        duties.check_playing(game, round, action.storyteller)
        round = ballots.with_all_roles(tallies.with_storyteller(game, round, action.storyteller))
        move.tell("corrected", round.storyteller, number=round.number, part="storyteller")
    # Cards first, since a vote may be for the slot that was thought to be the voter's own.
    for entry in sorted(action.entries, key=lambda entry: entry.cards is None):
        round = entries.with_entry(game, round, entry, move)
    round = tallies.with_choices(game, round, action.voted_for, move)
    entries.check_complete(game, round)
    if (round.ballots, round.storyteller) == (last.ballots, last.storyteller):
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
    if fix.round.storyteller != game.history[-1].round.storyteller:
        move.tell("corrected", fix.round.storyteller, number=fix.round.number, part="storyteller")
        return _score_again(game, fix.round, move)
    for seat in fix.round.seats:
        amended = game.history[-1].round.ballot(seat)
        for part in ("votes", "trap", "cards"):
            if getattr(amended, part) != getattr(fix.round.ballot(seat), part):
                entries.tell_correction(fix.round, seat, part, amended, move)
    return _score_again(game, fix.round, move)


def _sharers(game: Game, seat: Seat, score: int) -> tuple[Seat, ...]:
    """Whose score is set along with this seat's."""
    if game.ending and seat not in standings.scores(endings.as_recorded(game)):
        raise Refusal("game_over")
    if game.phase != "lobby" or against_rabbit(game):
        return teams.side(game, seat)
    # The pairs may yet change. A partner is raised at the start, so need only be lowered here.
    now = standings.scores(game)
    return tuple(s for s in teams.side(teams.paired(game), seat) if s == seat or now[s] > score)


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
    scored = rounds.scored(replace(round, correcting=True), move, part="amended")
    after = _with_turn_passed(game, replace(game, history=(*game.history[:-1], scored)), move)
    if not game.ending and endings.reached(game):
        # A score or a goal that was set by hand ends the game only after the round in play.
        return after
    return _review_ending(after, move)


def _with_turn_passed(before: Game, game: Game, move: Move) -> Game:
    """If the last round had another storyteller, so has the next one, unless it has begun."""
    round, due = game.round_in_play, rounds.next_to_tell(game)
    if round is None or round.phase != "clue" or round.storyteller != rounds.next_to_tell(before):
        return game
    if due == round.storyteller or due not in round.seats:
        return game
    move.tell("storyteller_changed", due)
    return replace(game, round=replace(round, storyteller=due), layout=None)


def _review_ending(game: Game, move: Move) -> Game:
    """A fix may end the game, change its winner, or show that it is not over after all."""
    ending = endings.reached(game)
    if ending:
        return endings.finish(game, ending, move)
    if not game.ending:
        return game
    if game.round is None:
        return rounds.deal_next(game, move)
    move.tell("resumed")
    return people.fit_round_to_players(replace(game, ending=None, record=None, step=game.step + 1), move)
