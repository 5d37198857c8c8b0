"""The start of a round: the storyteller and the clue."""

from msgspec.structs import replace

from companion.game import actions, ballots, deck, rounds, tallies
from companion.game.duties import current, playable
from companion.game.editions import EDITIONS, smaller_edition
from companion.game.events import Move
from companion.game.refusal import Refusal
from companion.game.state import Game, Round
from companion.game.text import clean_clue


def start(game: Game, action: actions.Start, move: Move) -> Game:
    if game.phase != "lobby":
        raise Refusal("already_started")
    edition = EDITIONS[game.settings.rules]
    here = [player.seat for player in game.players if player.presence == "here"]
    if len(here) < edition.fewest:
        instead = smaller_edition(game.settings, len(game.seated))
        raise Refusal("too_few", count=edition.fewest, **({"instead": instead} if instead else {}))
    if edition.pairs and len(here) % 2:
        raise Refusal("need_pairs")
    deck.check_size(game.settings, len(game.seated))
    storyteller = action.storyteller
    if storyteller is not None and storyteller not in here:
        raise Refusal("not_playing", name=game.player(storyteller).name)
    move.tell("started")
    if storyteller is None and edition.draws_lots:
        storyteller = here[move.luck % len(here)]
        move.tell("lots_drawn", storyteller)
    return rounds.deal(game, move, storyteller)


def storyteller(game: Game, action: actions.Storyteller, move: Move) -> Game:
    round = playable(game, "clue", "cards", "ballot", "open")
    player = game.player(action.seat or move.by)
    if player.seat not in round.seats:
        raise Refusal("not_playing", name=player.name)
    if player.seat == round.storyteller:
        return game
    if round.storyteller:
        move.tell("storyteller_changed", player.seat)
    else:
        move.tell("storyteller", player.seat)
    return ballots.settle(game, tallies.with_storyteller(game, round, player.seat), move)


def clue(game: Game, action: actions.Clue, move: Move) -> Game:
    text = None if action.text is None else clean_clue(action.text)
    round = playable(game)
    if round.storyteller is None and move.by in round.seats:
        round = replace(round, storyteller=move.by)
        move.tell("storyteller", move.by)
    _check_may_tell(game, round, move)
    move.tell("clue", round.storyteller)
    # A clue that comes after the change shows that no cards were down before it.
    if game.layout and (round.phase == "clue" or game.layout.round.storyteller != round.storyteller):
        game = replace(game, layout=None)
    if round.phase == "clue":
        round = replace(round, phase="cards")
    return ballots.settle(game, replace(round, clue=text, mimed=text is None), move)


def drop_clue(game: Game, action: actions.DropClue, move: Move) -> Game:
    round = current(game)
    _check_may_tell(game, round, move)
    if round.clue is None and not round.mimed:
        raise Refusal("no_clue")
    move.tell("clue_dropped", round.storyteller)
    if round.phase == "cards":
        round = replace(round, phase="clue")
    return replace(game, round=replace(round, clue=None, mimed=False))


def _check_may_tell(game: Game, round: Round, move: Move) -> None:
    """Anyone may write down the clue of a storyteller who has no phone."""
    if move.by is None or round.storyteller in (None, move.by):
        return
    teller = game.player(round.storyteller)
    if not teller.dial:
        raise Refusal("not_storyteller", name=teller.name)
