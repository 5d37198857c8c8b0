"""Team's pairs. Partners sit opposite each other, share a score, and last until one leaves for good."""

from msgspec.structs import replace

from companion.game.editions import EDITIONS, against_rabbit
from companion.game.standings import scores
from companion.game.state import RABBIT, Game, Pairing, Seat


def paired(game: Game) -> Game:
    """The game with the pairs that the players of the moment make."""
    teams = _pairs(game)
    played = len(game.history)
    # A pair that parts before it has played leaves no mark on the scores.
    kept = tuple(p for p in game.pairings if p.played < played or p.seats in teams)
    new = tuple(Pairing(played, team) for team in teams if team not in game.teams)
    return levelled(replace(game, teams=teams, pairings=kept + new))


def levelled(game: Game) -> Game:
    """A game that was saved in format 1 may hold partners whose scores differ."""
    if not game.teams:
        return game
    now = scores(game)
    uneven = tuple(Pairing(len(game.history), (a, b)) for a, b in game.teams if now[a] != now[b])
    return replace(game, pairings=game.pairings + uneven)


def side(game: Game, seat: Seat) -> tuple[Seat, ...]:
    """The seat, and its partner if it has one."""
    if against_rabbit(game) and seat != RABBIT:
        return tuple(player.seat for player in (game.record or game).players)
    return next((team for team in game.teams if seat in team), (seat,))


def playing(game: Game) -> tuple[Seat, ...]:
    """Who would be dealt into a round: everyone here, but for half of a broken pair."""
    here = tuple(player.seat for player in game.players if player.presence == "here")
    if not EDITIONS[game.settings.rules].pairs:
        return here
    whole = {seat for team in _pairs(game) if set(team) <= set(here) for seat in team}
    return tuple(seat for seat in here if seat in whole)


def _pairs(game: Game) -> tuple[tuple[Seat, Seat], ...]:
    if not EDITIONS[game.settings.rules].pairs:
        return ()
    teams = tuple(t for t in game.teams if all(game.player(seat).presence != "left" for seat in t))
    single = [p.seat for p in game.players if p.presence == "here" and not any(p.seat in t for t in teams)]
    half = len(single) // 2
    return teams + tuple(zip(single[:half], single[half : 2 * half], strict=True))
