"""The scores: each round's points, then what was set by hand, then what new partners share."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.game.editions import against_rabbit
from companion.game.state import RABBIT, Game, Scored, Seat

#: Against the rabbit there is one score for whoever plays, and its adjustments are kept under this name.
_PAIR = "pair"


def races(game: Game) -> dict[Seat, list[int]]:
    """Each seat's score at the start and after each round. No rabbit goes back past the start."""
    played = len(game.history)
    accounts = _accounts(game)
    totals = dict.fromkeys(accounts, 0)
    race: dict[Seat, list[int]] = {seat: [] for seat in totals}
    for moment in range(_latest(game) + 1):
        for seat, account in accounts.items():
            change = game.adjustments.get(account, {}).get(moment, 0)
            if 0 < moment <= played:
                change += _points(game.history[moment - 1], account)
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
    accounts = _accounts(game)
    earlier = {
        account: {at: change for at, change in game.adjustments.get(account, {}).items() if at < latest}
        for account in (accounts[seat] for seat in wanted)
    }
    pairings = tuple(pairing for pairing in game.pairings if pairing.played < latest)
    before = scores(replace(game, adjustments=game.adjustments | earlier, pairings=pairings))
    changed = {accounts[s]: earlier[accounts[s]] | {latest: score - before[s]} for s, score in wanted.items()}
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


def _accounts(game: Game) -> dict[Seat, str]:
    """Everyone who has a score, and the name under which it is kept."""
    own = {player.seat: player.seat for player in game.players}
    if not against_rabbit(game):
        return own
    return own | {player.seat: _PAIR for player in (game.record or game).players} | {RABBIT: RABBIT}


def _points(scored: Scored, account: str) -> int:
    return scored.points(scored.round.seats[0] if account == _PAIR else account)


def _latest(game: Game) -> int:
    adjusted = (moment for changes in game.adjustments.values() for moment in changes)
    paired = (pairing.played for pairing in game.pairings)
    return max((len(game.history) + len(game.undone), *adjusted, *paired))
