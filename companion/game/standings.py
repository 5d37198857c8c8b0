"""The scores: each round's points, then what was set by hand, then what new partners share."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.game.state import Game, Seat


def races(game: Game) -> dict[Seat, list[int]]:
    """Each seat's score at the start and after each round. No rabbit goes back past the start."""
    played = len(game.history)
    totals = {player.seat: 0 for player in game.players}
    race: dict[Seat, list[int]] = {seat: [] for seat in totals}
    for moment in range(_latest(game) + 1):
        for seat in totals:
            change = game.adjustments.get(seat, {}).get(moment, 0)
            if 0 < moment <= played:
                change += game.history[moment - 1].points(seat)
            totals[seat] = max(0, totals[seat] + change)
        for pairing in game.pairings:
            if pairing.played == moment:
                totals |= dict.fromkeys(pairing.seats, max(totals[seat] for seat in pairing.seats))
        for seat, total in totals.items():
            # What was set after a round that is now being corrected holds in the meantime.
            race[seat][min(moment, played) :] = [total]
    return race


def scores(game: Game) -> dict[Seat, int]:
    return {seat: race[-1] for seat, race in races(game).items()}


def with_scores(game: Game, wanted: Mapping[Seat, int]) -> Game:
    """The game adjusted so that these seats have these scores. Partners must be given together."""
    latest = _latest(game)
    earlier = {
        seat: {moment: change for moment, change in game.adjustments.get(seat, {}).items() if moment < latest}
        for seat in wanted
    }
    pairings = tuple(pairing for pairing in game.pairings if pairing.played < latest)
    before = scores(replace(game, adjustments=game.adjustments | earlier, pairings=pairings))
    changed = {seat: earlier[seat] | {latest: score - before[seat]} for seat, score in wanted.items()}
    return replace(game, adjustments=game.adjustments | changed)


def without_round(game: Game, number: int) -> Game:
    """Move up whatever was set after a round that is taken out of the game."""
    adjustments: dict[Seat, dict[int, int]] = {}
    for seat, changes in game.adjustments.items():
        moved = adjustments[seat] = {}
        for moment, change in changes.items():
            earlier = moment - (moment >= number)
            moved[earlier] = moved.get(earlier, 0) + change
    pairings = tuple(replace(p, played=p.played - (p.played >= number)) for p in game.pairings)
    return replace(game, adjustments=adjustments, pairings=pairings)


def _latest(game: Game) -> int:
    adjusted = (moment for changes in game.adjustments.values() for moment in changes)
    paired = (pairing.played for pairing in game.pairings)
    return max((len(game.history) + len(game.undone), *adjusted, *paired))
