"""From a photo's edges to its cards: guess, move each guess onto the edges, score, and choose."""

from dataclasses import dataclass

import numpy as np

from companion.pictures.messages import MOST_CARDS
from companion.pictures.vision import choosing, colours, edges, geometry, outlines, quads, scoring
from companion.pictures.vision.colours import TableColours
from companion.pictures.vision.geometry import Array
from companion.pictures.vision.plane import Plane, likely_planes
from companion.pictures.vision.pyramid import Pyramid

#: Log odds: of a card that others are measured by, of one beyond doubt, and the least that will do.
_SURE = 2.0
_PLAIN_TO_SEE = 6.0
_LEAST_IF_COUNTED = -2.5
_LEAST_IF_TAPPED = -6.0
_MOST_PLANES = 3
_MOST_PASSES = 8
_GUESSES_A_PASS = 50
#: For when a pass brings nothing new, and cards are still missing.
_GUESSES_AT_LAST = 160


@dataclass(frozen=True)
class Arrangement:
    plane: Plane
    cards: Array
    odds: Array

    def worth(self) -> float:
        """Comparable between searches at different sizes."""
        return float(_worth(self.cards / self.plane.photo_size.max(), self.odds).sum())

    def is_settled(self, count: int | None) -> bool:
        """Whether another plane or size is unlikely to do better."""
        return bool((self.odds > _SURE).sum() >= 0.75 * (count or 4) and self.odds.max() > _PLAIN_TO_SEE)


class Search:
    def __init__(self, pyramid: Pyramid) -> None:
        self._pyramid = pyramid
        self._edges = edges.EdgeMap(pyramid)
        self._segments = edges.segments(pyramid)

    def best_arrangement(self, count: int | None) -> Arrangement | None:
        seeds, worth = self._seeds()
        if not len(seeds):
            return None
        arrangements: list[Arrangement] = []
        proposals = likely_planes(self._pyramid.size, seeds, worth, count or MOST_CARDS)
        for proposal in proposals[:_MOST_PLANES]:
            settled = any(arrangement.is_settled(count) for arrangement in arrangements)
            if settled and proposal.votes < 0.7 * proposals[0].votes:
                break
            arrangements.append(
                self._arrange(proposal.plane, proposal.cards, seeds[worth > worth.max() / 4], count)
            )
        believable = [arrangement for arrangement in arrangements if self._is_believable(arrangement, count)]
        return max(believable, key=Arrangement.worth, default=None)

    def card_at(self, place: Array, plane: Plane, known: Array) -> Array | None:
        others = known[~geometry.contains(known, place)]
        guesses, support = self._guesses(plane)
        possible = geometry.contains(guesses, place) & quads.clear_of(guesses, others, self._pyramid.size)
        guesses = guesses[possible][geometry.distinct(guesses[possible], support[possible], 150, 0.05)]
        if not len(guesses):
            return None
        table = TableColours(self._pyramid, known)
        cards, profiles = outlines.snap(self._pyramid, guesses, table)
        odds = scoring.card_odds(self._pyramid, cards, profiles, table, plane)
        # People tap near the middle.
        odds -= (geometry.length(plane.to_table(cards).mean(axis=1) - plane.to_table(place)) / 40) ** 2
        if odds.max() > _LEAST_IF_TAPPED:
            likeliest: Array = cards[odds.argmax()]
            return likeliest
        return None

    def _is_believable(self, arrangement: Arrangement, count: int | None) -> bool:
        """Any room has a few passable rectangles."""
        needed = 1 if len(arrangement.cards) == count else 3.5
        if (arrangement.odds - _SURE).clip(0, None).sum() < needed:
            return False
        clear = arrangement.cards[arrangement.odds > 0]
        only_a_pattern = np.median(colours.like_one_side(self._pyramid, clear)) > 0.7
        only_a_token = len(clear) <= 2 and colours.blankness(self._pyramid, clear).min() > 0.25
        return not (only_a_pattern or only_a_token)

    def _seeds(self) -> tuple[Array, Array]:
        """The clearest four-sided shapes, whatever their proportions, and what each is worth."""
        found = quads.enclosed(self._segments, self._edges)
        found = found[self._pyramid.holds(found, 20).all(axis=1)]
        if not len(found):
            return found, np.zeros(0)
        support = quads.support(found, self._edges)
        blocks = geometry.distinct(found, support * geometry.area(found) ** 0.15, 10, 0.05)
        cells = quads.divided(found[blocks])
        found = np.vstack([found, cells])
        support = np.append(support, quads.support(cells, self._edges))
        support += 0.3 * colours.rarity(self._pyramid, found)
        possible = quads.could_be_cards(found)
        found, support = found[possible], support[possible]
        if not len(found):
            return found, support
        best = geometry.distinct(found, support, 300, 0.05)
        found = found[best]
        promise = support[best] + 0.4 * colours.unlike_surroundings(self._pyramid, found)
        table = TableColours(self._pyramid, found[np.argsort(-promise)[:30]])
        promise -= 0.3 * table.likeness(found, colours.RIM).max(axis=1)
        found, profiles = outlines.snap(
            self._pyramid, found[np.argsort(-promise)[:80]], table, outlines.LOOSE
        )
        worth = _worth(found, scoring.seed_odds(self._pyramid, found, profiles, table))
        best = geometry.distinct(found, worth, 40, 0.05)
        return found[best], worth[best]

    def _guesses(self, plane: Plane) -> tuple[Array, Array]:
        guesses = quads.along(self._segments, plane)
        guesses = guesses[quads.mostly_in_view(guesses, self._pyramid)]
        support = quads.support(guesses, self._edges)
        best = np.argsort(-support)[:10_000]
        return guesses[best], support[best]

    def _arrange(self, plane: Plane, known: Array, seeds: Array, count: int | None) -> Arrangement:
        """Each pass corrects the plane and the table's colours, and leaves less room for faint cards."""
        guesses, support = self._guesses(plane)
        untried = np.ones(len(guesses), bool)
        kept = known
        most_guesses = _GUESSES_A_PASS
        for attempt in range(_MOST_PASSES):
            table = TableColours(self._pyramid, known)
            promise = support[untried] - 0.3 * table.rough_likeness(guesses[untried])
            fresh = guesses[untried][geometry.distinct(guesses[untried], promise, most_guesses, 0.06)]
            shapes = plane.nearest_cards(np.vstack([kept, fresh]))
            # On a wrong plane, a card can reach past the horizon and turn inside out.
            shapes = shapes[geometry.is_clockwise_and_convex(shapes)]
            if not len(shapes):
                return Arrangement(plane, shapes, np.zeros(0))
            cards, profiles = outlines.snap(self._pyramid, shapes, table)
            odds = scoring.card_odds(self._pyramid, cards, profiles, table, plane)
            chosen = choosing.side_by_side(cards, odds, _LEAST_IF_COUNTED)
            sure = cards[chosen[odds[chosen] > _SURE]]
            if not len(sure):
                break
            if attempt and len(sure) <= len(known):
                if len(chosen) >= (count or 0) or most_guesses == _GUESSES_AT_LAST:
                    break
                most_guesses = _GUESSES_AT_LAST
            # The runners-up stay too, as they may yet displace a card that was taken across two.
            kept = cards[np.union1d(chosen, geometry.distinct(cards, odds, len(chosen) + 10, 0.06))]
            known, _ = outlines.snap(self._pyramid, sure, table, outlines.LOOSE)
            # A plane from one row can be wrong for the next, whose cards then only nearly fit.
            near_misses = seeds[quads.clear_of(seeds, known, self._pyramid.size) & (plane.misfit(seeds) < 8)]
            plane = plane.fitted(np.vstack([known, near_misses[:4]]))
            neighbours = quads.beside(known, plane)
            neighbours = neighbours[quads.mostly_in_view(neighbours, self._pyramid)]
            kept = np.vstack([kept, neighbours[quads.clear_of(neighbours, known, self._pyramid.size)]])
            untried = quads.clear_of(guesses, known, self._pyramid.size)
        if count is None:
            chosen = chosen[odds[chosen] > 0][:MOST_CARDS]
        else:
            chosen = chosen[choosing.laid_out(self._pyramid, cards[chosen], odds[chosen], plane, count)]
        # A side may be under a neighbour, and a card may be bent: trust its edges and its shape alike.
        return Arrangement(plane, (cards[chosen] + plane.nearest_cards(cards[chosen])) / 2, odds[chosen])


def _worth(cards: Array, odds: Array) -> Array:
    """Tokens, and windows in the art, can outnumber the cards, but are smaller."""
    worth: Array = geometry.area(cards) ** 0.35 * (1 + 0.15 * odds.clip(0, None)) / (1 + np.exp(-odds))
    return worth
