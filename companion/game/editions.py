"""The boxes and their variants: data plus a scoring function."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from companion.game import scoring
from companion.game.settings import EditionName, Settings
from companion.game.state import Game, Round, Rules, Seat


@dataclass(frozen=True)
class Edition:
    fewest: int = 3
    most: int = 8
    hand: int = 6
    score: Callable[[Round], scoring.Reasons] = scoring.score_storytelling
    finders: Callable[[Round], tuple[Seat, ...]] = scoring.finders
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
    #: The target that a table gets as it comes to this edition from one with another.
    target: int = Settings().target
    #: If so, the storyteller votes too, and each looks for the other's card.
    mutual: bool = False
    #: How many cards come to the table unseen from the draw pile.
    deck_cards: int = 0
    #: If so, the players share one score, and the rabbit has the other.
    rabbit: bool = False


EDITIONS: dict[EditionName, Edition] = {
    "standard": Edition(),
    "classic": Edition(draws_lots=True, reshuffles=False),
    "odyssey": Edition(most=12, bonus_cap=3, second_vote_from=7),
    "party": Edition(fewest=6, most=12, hand=5, score=scoring.score_party, trap=True, turns=1),
    "team": Edition(fewest=6, most=12, hand=4, pairs=True, turns=1),
    "duo": Edition(
        fewest=2,
        most=2,
        score=scoring.score_duo,
        finders=scoring.mutual_finders,
        target=6,
        mutual=True,
        deck_cards=4,
        rabbit=True,
    ),
}


def edition_of(round: Round) -> Edition:
    return EDITIONS[round.rules.edition]


def against_rabbit(game: Game) -> bool:
    """A finished game stays of the kind that it was played as."""
    return EDITIONS[(game.record or game).settings.rules].rabbit


def smaller_edition(settings: Settings, players: int) -> EditionName | None:
    """What to offer a table that is too small for any other edition."""
    fitting = [name for name, edition in EDITIONS.items() if edition.fewest <= players <= edition.most]
    return fitting[0] if len(fitting) == 1 and players < EDITIONS[settings.rules].fewest else None


def switched(settings: Settings, rules: EditionName) -> Settings:
    """An ending that was the old edition's own does not carry over."""
    old, new = EDITIONS[settings.rules], EDITIONS[rules]
    return replace(
        settings,
        rules=rules,
        turns=0 if old.turns and not new.turns else settings.turns,
        target=settings.target if old.target == new.target else new.target,
    )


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
    return 1 + (players - 1) * rules.decoys + EDITIONS[rules.edition].deck_cards


def turns_each(settings: Settings) -> int:
    """How often everyone tells before the game ends; 0 where something else ends it."""
    if settings.rounds:
        return 0
    return settings.turns or EDITIONS[settings.rules].turns


def target_of(settings: Settings) -> int | None:
    if settings.rounds or turns_each(settings):
        return None
    return settings.target
