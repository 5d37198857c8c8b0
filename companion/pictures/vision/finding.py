"""The cards in a photo.

A card has no border, so parts of its outline are often invisible. The search therefore starts from the
clearest few, works out the table's plane from them, and then looks for exactly that rectangle everywhere.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.pictures.messages import MOST_CARDS
from companion.pictures.vision import colours, edges, geometry, order, outlines, quads, scoring
from companion.pictures.vision.colours import TableColours
from companion.pictures.vision.geometry import Array
from companion.pictures.vision.plane import Plane, likely_planes
from companion.pictures.vision.pyramid import Pyramid

_SURE = 2.0
_LEAST = -2.0
_MOST_OVERLAP = 0.15


@dataclass(frozen=True)
class _Layout:
    plane: Plane
    cards: Array
    odds: Array

    def worth(self) -> float:
        return float((_chance(self.odds) * _size_worth(self.cards)).sum())


def find(pixels: Array, count: int | None) -> list[Array]:
    search = _Search(Pyramid(pixels))
    layout = search.best_layout(count)
    if layout is None:
        return []
    cards = order.reading_order(order.upright(layout.cards, layout.plane), layout.plane)
    return list((cards + 0.5) / search.pyramid.scale - 0.5)


class _Search:
    def __init__(self, pyramid: Pyramid) -> None:
        self.pyramid = pyramid
        self._edges = edges.EdgeMap(pyramid)
        self._segments = edges.segments(pyramid)

    def best_layout(self, count: int | None) -> _Layout | None:
        seeds, worth = self._seeds()
        if not len(seeds):
            return None
        layouts = []
        for plane, cards in likely_planes(self.pyramid.size, seeds, worth, count or MOST_CARDS)[:2]:
            layout = self._layout(plane.fitted(cards), cards, count)
            if len(layout.cards):
                layouts.append(layout)
            if (layout.odds > _SURE).sum() >= 0.7 * (count or 4):
                break
        return max(layouts, key=_Layout.worth, default=None)

    def _seeds(self) -> tuple[Array, Array]:
        found = quads.enclosed(self._segments, self._edges)
        found = found[self.pyramid.holds(found, 20).all(axis=1)]
        if not len(found):
            return found, np.zeros(0)
        support = quads.support(found, self._edges)
        best = geometry.distinct(found, support, 300, 0.05)
        found, support = found[best], support[best]
        looks = colours.unlike_surroundings(self.pyramid, found)
        promise = support + 0.4 * looks
        table = TableColours(self.pyramid, found[np.argsort(-promise)[:30]])
        promise -= 0.3 * table.likeness(found, colours.RIM).max(axis=1)
        found, profiles = outlines.snap(self.pyramid, found[np.argsort(-promise)[:80]], table)
        chance = _chance(scoring.odds(self.pyramid, found, profiles, None, table))
        worth = chance * _size_worth(found)
        best = geometry.distinct(found, worth, 40, 0.05)
        return found[best], worth[best]

    def _layout(self, plane: Plane, seeds: Array, count: int | None) -> _Layout:
        guesses = quads.along(self._segments, plane)
        guesses = guesses[self.pyramid.holds(guesses, 40).all(axis=1) & (geometry.area(guesses) > 1500)]
        support = quads.support(guesses, self._edges)
        best = np.argsort(-support)[:6000]
        guesses, support = guesses[best], support[best]
        known = seeds
        tried = np.zeros((0, 4, 2))
        profiles = np.zeros((0, 4, 48))
        for attempt in range(3):
            table = TableColours(self.pyramid, known)
            promise = support - 0.3 * table.rough_likeness(guesses)
            fresh = np.concatenate([known, guesses[geometry.distinct(guesses, promise, 50, 0.06)]])
            moved, seen = outlines.snap(self.pyramid, plane.nearest_cards(fresh), table)
            tried, profiles = np.concatenate([tried, moved]), np.concatenate([profiles, seen])
            odds = scoring.odds(self.pyramid, tried, profiles, plane, table)
            chosen = _choose(tried, odds)[: count or MOST_CARDS]
            sure = tried[chosen[odds[chosen] > _SURE]]
            if not len(sure) or (attempt and len(sure) == count):
                break
            known = sure
            plane = plane.fitted(known)
            free = _clear_of(guesses, known, plane)
            guesses, support = guesses[free], support[free]
        if count is None:
            chosen = chosen[odds[chosen] > 0]
        return _Layout(plane, tried[chosen], odds[chosen])


def _choose(cards: Array, odds: Array) -> Array:
    """The likeliest cards that do not lie on each other, best first."""
    ranked = geometry.distinct(cards, odds, 80, 0.02)
    ranked = ranked[odds[ranked] > _LEAST]
    clashes = geometry.overlaps(cards[ranked], cards[ranked]) > _MOST_OVERLAP
    gains = odds[ranked] - _LEAST

    def filled(chosen: list[int]) -> list[int]:
        free = ~clashes[chosen].any(axis=0)
        while free.any():
            chosen = [*chosen, int(free.argmax())]
            free &= ~clashes[chosen[-1]]
        return chosen

    best = filled([])
    # One outline across two touching cards may beat each of them, but not both.
    for other in range(len(ranked)):
        trial = filled([other, *(kept for kept in best if not clashes[other, kept])])
        if gains[trial].sum() > gains[best].sum():
            best = trial
    return ranked[sorted(best)]


def _clear_of(guesses: Array, cards: Array, plane: Plane) -> Array:
    """Whether each guess keeps off the cards, roughly."""

    taken = np.zeros(plane.photo_size[::-1] // 4 + 1, np.uint8)
    for card in cards:
        cv2.fillConvexPoly(taken, (card / 4).round().astype(np.int32), 1)
    places = geometry.blend(np.array([0.2, 0.8]), np.array([[0.15], [0.5], [0.85]])).reshape(-1, 4)
    xs, ys = ((guesses[..., axis] @ places.T / 4).astype(int) for axis in (0, 1))
    clear: Array = ~taken[ys.clip(0, taken.shape[0] - 1), xs.clip(0, taken.shape[1] - 1)].any(axis=1)
    return clear


def _chance(odds: Array) -> Array:
    chance: Array = 1 / (1 + np.exp(-odds))
    return chance


def _size_worth(cards: Array) -> Array:
    """Tokens, and windows in the art, can outnumber the cards, but are smaller."""
    return geometry.area(cards) ** 0.25


def find_at(pixels: Array, point: Array, known: list[Array]) -> Array:
    model = known[0] if known else geometry.UNIT_SQUARE * (2, 3) * max(pixels.shape) / 14
    guess: Array = model - model.mean(axis=0) + point
    return guess
