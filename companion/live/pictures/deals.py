"""Which cards a photo shows. A round's number does not say, since a replay deals it again."""

from dataclasses import dataclass, field

from companion.game.state import Game, Round


@dataclass(eq=False)
class Deal:
    """One round's cards, from the clue until they are scored or thrown away."""

    game: int
    round: int
    steps: set[int] = field(default_factory=set)
    #: Someone may have voted by pictures that are gone.
    lost_pictures: bool = False


class Deals:
    def __init__(self, game: Game) -> None:
        self.in_play: Deal | None = None
        #: The one before, while it stands as the last round. Whoever was photographing its cards may finish.
        self.scored: Deal | None = None
        self._first_step = game.step
        self.update(game)

    def update(self, game: Game) -> None:
        """Call this after every change of the game."""
        self._game = game
        round = None if game.undone else game.round_in_play
        deal = self.in_play
        if deal and round and _goes_on(deal, game, round):
            deal.steps.add(game.step)
            return
        self.in_play = Deal(game.id, round.number, {game.step}) if round else None
        candidates = (deal, self.scored, Deal(game.id, len(game.history)))
        self.scored = next((one for one in candidates if one and _was_last(one, game)), None)

    def at(self, step: int, round: int | None) -> Deal | None:
        """Steps from before this run are forgotten. For those, a round that was dealt once will do."""
        replayed = {note.number for note in self._game.notes if note.kind == "replayed"}
        by_number = step < self._first_step and round not in replayed
        deals = filter(None, (self.in_play, self.scored))
        return next((one for one in deals if step in one.steps or (by_number and one.round == round)), None)

    def slots(self, deal: Deal) -> int:
        """Whoever joins after the photo is not in it, so it has the slots from before the change."""
        game = self._game
        if deal is self.scored:
            return game.history[-1].round.slots
        assert game.round is not None
        return (game.layout.round if game.layout else game.round).slots


def _goes_on(deal: Deal, game: Game, round: Round) -> bool:
    if (game.id, round.number) != (deal.game, deal.round):
        return False
    # A new step with no clue is a replay.
    return round.phase != "clue" or game.step in deal.steps


def _was_last(deal: Deal, game: Game) -> bool:
    return bool(game.history) and (game.id, len(game.history)) == (deal.game, deal.round) and not game.undone
