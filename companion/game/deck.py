"""Counting the cards that the companion cannot see."""

from msgspec.structs import replace

from companion.game.duties import duty
from companion.game.editions import edition_of, rules_for
from companion.game.events import Move
from companion.game.refusal import Refusal
from companion.game.settings import Settings
from companion.game.state import Game, Round, Seat


def check_size(settings: Settings, players: int) -> None:
    needed = players * rules_for(settings, players).hand
    if settings.deck < needed:
        raise Refusal("deck_too_small", players=players, count=needed)


def refill(game: Game, round: Round, move: Move) -> Game:
    """Bring every hand in the round to its size, reshuffling the discards if the pile runs short."""
    size = round.rules.hand
    surplus = sum(max(0, game.hands.get(seat, 0) - size) for seat in round.seats)
    hands = game.hands | dict.fromkeys(round.seats, size)
    discards = game.discards + surplus
    edition = edition_of(round)
    needed = sum(hands.values()) + edition.deck_cards
    if edition.reshuffles and discards and needed + discards > game.settings.deck:
        move.tell("reshuffle")
        discards = 0
    return replace(game, hands=hands, discards=discards)


def discard_played(game: Game, round: Round) -> Game:
    if round.correcting or not round.cards_down:
        return game
    played = {seat: _played(round, seat) for seat in round.seats if seat in game.hands}
    hands = {seat: max(0, held - played.get(seat, 0)) for seat, held in game.hands.items()}
    spent = sum(game.hands.values()) - sum(hands.values()) + edition_of(round).deck_cards
    return replace(game, hands=hands, discards=game.discards + spent)


def discard_hand(game: Game, seat: Seat) -> Game:
    hands = {other: held for other, held in game.hands.items() if other != seat}
    return replace(game, hands=hands, discards=game.discards + game.hands.get(seat, 0))


def _played(round: Round, seat: Seat) -> int:
    if edition_of(round).trap:
        return 1
    task = duty(round, seat)
    if task.either:
        # An undecided pair has played one card between them.
        return int(any(seat == first for first, _ in round.teams))
    return task.cards
