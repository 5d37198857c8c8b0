"""When a game is over, and who has won. From then on it is a record, which only a correction changes."""

from collections import Counter

from msgspec.structs import replace

from companion.game import teams
from companion.game.editions import against_rabbit, target_of, turns_each
from companion.game.events import Move
from companion.game.standings import scores
from companion.game.state import RABBIT, Ending, Game, Record, Round, Seat


def finish(game: Game, ending: Ending, move: Move) -> Game:
    """A round in play is kept, in case the table carries on or takes a correction back."""
    begun = game.round_in_play if ending != "agreed" else None
    record = game.record or Record(game.players, game.settings, ending == "agreed", leavers_count=True)
    game = replace(game, ending=ending, record=record, step=game.step + 1, paused=False, layout=None)
    set_aside = begun.number if begun and begun.phase != "clue" else None
    move.tell("finished", seats=winners(game), number=set_aside)
    return game


def recorded(game: Game) -> Game:
    """The game with its players and rules frozen, if it was over before they were."""
    if game.record or not game.ending:
        return game
    return replace(game, record=Record(game.players, game.settings, agreed=game.ending == "agreed"))


def as_recorded(game: Game) -> Game:
    """The game without the changes of players and rules that have followed its ending."""
    if game.record is None:
        return game
    return replace(game, players=game.record.players, settings=game.record.settings)


def winners(game: Game) -> tuple[Seat, ...]:
    if not game.ending or not game.history:
        return ()
    now = scores(game)
    if against_rabbit(game):
        pair = game.history[-1].round.seats
        return pair if now[pair[0]] > now[RABBIT] else ()
    final = as_recorded(game)
    everyone = game.record is not None and game.record.leavers_count
    seats = [player.seat for player in (final.players if everyone else final.seated)]
    best = max((now[seat] for seat in seats), default=0)
    return tuple(seat for seat in seats if now[seat] == best)


def reached(game: Game) -> Ending | None:
    """Why the game is over with the rounds scored so far, if it is."""
    by_the_rules = _by_the_rules(as_recorded(game))
    if by_the_rules:
        return by_the_rules
    if game.record and game.record.agreed:
        return "agreed"
    return None


def is_last(game: Game, round: Round) -> bool:
    """Whether the game will end with this round, whatever is scored."""
    if round.last or round.number in (game.settings.rounds, game.final_round):
        return True
    if not turns_each(game.settings) or round.storyteller is None:
        return False
    return not with_turns_left(game, round.seats, telling=round.storyteller)


def with_turns_left(game: Game, seats: tuple[Seat, ...], telling: Seat | None = None) -> tuple[Seat, ...]:
    told = Counter([telling, *(scored.round.storyteller for scored in game.history)])
    return tuple(seat for seat in seats if told[seat] < turns_each(game.settings))


def _by_the_rules(game: Game) -> Ending | None:
    if not game.history:
        return None
    last = game.history[-1].round
    now = scores(game)
    target = target_of(game.settings)
    if target and max(now.values()) >= target:
        return "target"
    if last.last:
        return "deck"
    if any(0 < limit <= len(game.history) for limit in (game.settings.rounds, game.final_round)):
        return "rounds"
    if turns_each(game.settings) and not with_turns_left(game, teams.playing(game) or last.seats):
        return "rounds"
    return None
