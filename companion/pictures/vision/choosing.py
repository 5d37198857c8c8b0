"""Which of the scored outlines are this round's cards. Both choices are given as indices."""

import numpy as np

from companion.pictures.vision import colours, geometry
from companion.pictures.vision.geometry import CARD_HEIGHT, Array
from companion.pictures.vision.plane import Plane
from companion.pictures.vision.pyramid import Pyramid

_MOST_OVERLAP = 0.18
_MOST_RIVALS = 150
#: Odds beyond these say only that an outline is crisp, not that the card belongs to the round.
_CLEAR_ODDS = 3.0


def side_by_side(cards: Array, odds: Array, least_odds: float) -> Array:
    """The likeliest cards that do not lie on each other, best first."""
    likely = np.flatnonzero(odds > least_odds)
    ranked = likely[geometry.distinct(cards[likely], odds[likely], _MOST_RIVALS, 0.03)]
    clashes = geometry.overlaps(cards[ranked], cards[ranked]) > _MOST_OVERLAP
    gains = odds[ranked] - least_odds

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
    return ranked.take(np.array(sorted(best), int))


def laid_out(pyramid: Pyramid, cards: Array, odds: Array, plane: Plane, count: int) -> Array:
    """Of too many, leave out the doubtful and the strays, such as the deck or somebody's hand."""
    kept = np.arange(len(cards))
    if len(cards) <= count:
        return kept
    centres = plane.to_table(cards).mean(axis=1)
    distances = geometry.length(centres[:, None] - centres) / CARD_HEIGHT
    merit = np.minimum(odds, _CLEAR_ODDS) + 0.1 * odds - 2 * _has_twin(pyramid, cards)
    while len(kept) > count:
        to_neighbours = np.sort(distances[np.ix_(kept, kept)])[:, 1:3].mean(axis=1)
        kept = np.delete(kept, (merit[kept] - 2 * to_neighbours).argmin())
    return kept


def _has_twin(pyramid: Pyramid, cards: Array) -> Array:
    """No two faces are alike, and all backs are."""
    faces = pyramid.sample(cards, colours.FACE).astype(np.float32)
    faces -= faces.mean(axis=1, keepdims=True)
    faces /= np.linalg.norm(faces, axis=(1, 2), keepdims=True) + 1
    upright, turned = faces.reshape(len(cards), -1), faces[:, ::-1].reshape(len(cards), -1)
    alike = np.maximum(upright @ upright.T, upright @ turned.T)
    np.fill_diagonal(alike, 0)
    twins: Array = alike.max(axis=1) > 0.85
    return twins
