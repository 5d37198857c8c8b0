"""Which cards a photo shows. A round's number does not say, since a replay deals it again."""

from dataclasses import dataclass, field

from companion.game.state import Game, Round


@dataclass(eq=False)
class Deal:
    """One round's cards, from the clue until they are scored or thrown away."""

    game: int
    round: int
    slots: int
    steps: set[int] = field(default_factory=set)


class Deals:
    def __init__(self) -> None:
        self.in_play: Deal | None = None
        #: The one before, while it stands as the last round. Whoever was numbering its cards may finish.
        self.scored: Deal | None = None

    def update(self, game: Game) -> None:
        """Call this after every change of the game."""
        round = None if game.undone else game.round_in_play
        deal = self.in_play
        if deal and round and _goes_on(deal, game, round):
            deal.steps.add(game.step)
            return
        self.in_play = None
        if round:
            self.in_play = Deal(game.id, round.number, round.slots, {game.step})
        self.scored = next((one for one in (deal, self.scored) if one and _was_last(one, game)), None)


def _goes_on(deal: Deal, game: Game, round: Round) -> bool:
    if (game.id, round.number, round.slots) != (deal.game, deal.round, deal.slots):
        return False
    # A new step with no cards down is a replay.
    return round.cards_down or game.step in deal.steps


def _was_last(deal: Deal, game: Game) -> bool:
    return (game.id, len(game.history)) == (deal.game, deal.round) and not game.undone
