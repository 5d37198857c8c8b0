"""The boxes and their variants: data plus a scoring function."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from companion.game import scoring
from companion.game.settings import EditionName, Settings
from companion.game.state import Round, Rules


@dataclass(frozen=True)
class Edition:
    fewest: int = 3
    most: int = 8
    hand: int = 6
    score: Callable[[Round], scoring.Reasons] = scoring.score_storytelling
    #: Whether lots are drawn for the first storyteller, rather than waiting for a clue.
    draws_lots: bool = False
    #: If not, the game ends with the draw pile.
    reshuffles: bool = True
    bonus_cap: int = 0
    #: The number of players from which a second vote is allowed.
    second_vote_from: int | None = None
    #: If so, nobody claims a card, everyone votes, and the storyteller sets a trap.
    trap: bool = False
    pairs: bool = False
    #: The turns each that end the game; 0 where the target does.
    turns: int = 0


EDITIONS: dict[EditionName, Edition] = {
    "standard": Edition(),
    "classic": Edition(draws_lots=True, reshuffles=False),
    "odyssey": Edition(most=12, bonus_cap=3, second_vote_from=7),
    "party": Edition(fewest=6, most=12, hand=5, score=scoring.score_party, trap=True, turns=1),
    "team": Edition(fewest=6, most=12, hand=4, pairs=True, turns=1),
}


def edition_of(round: Round) -> Edition:
    return EDITIONS[round.rules.edition]


def rules_for(settings: Settings, players: int) -> Rules:
    edition = EDITIONS[settings.rules]
    second_vote = edition.second_vote_from is not None and players >= edition.second_vote_from
    rules = Rules(
        edition=settings.rules,
        hand=edition.hand,
        decoys=1,
        most_votes=2 if second_vote else 1,
        bonus_cap=settings.bonus_cap or edition.bonus_cap,
        lone_finder=False,
    )
    if players == 3 and edition.fewest == 3:
        return replace(rules, hand=edition.hand + 1, decoys=2, lone_finder=settings.lone_finder)
    return rules


def slots_for(rules: Rules, players: int) -> int:
    if EDITIONS[rules.edition].pairs:
        return players // 2 + 1
    return 1 + (players - 1) * rules.decoys


def turns_each(settings: Settings) -> int:
    """How often everyone tells before the game ends; 0 where something else ends it."""
    if settings.rounds:
        return 0
    return settings.turns or EDITIONS[settings.rules].turns


def target_of(settings: Settings) -> int | None:
    if settings.rounds or turns_each(settings):
        return None
    return settings.target
