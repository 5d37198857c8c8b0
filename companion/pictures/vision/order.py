"""Which way up the cards are, and in which order they are read."""

import numpy as np

from companion.pictures.vision import geometry
from companion.pictures.vision.geometry import CARD_HEIGHT, Array
from companion.pictures.vision.plane import Plane

#: A card whose length is within about 25 degrees of level lies sideways.
_SIDEWAYS = 0.42


def upright(cards: Array, plane: Plane) -> Array:
    """A card's top is its far end. Sideways cards all face one way, whichever way each leans."""
    on_table = plane.to_table(cards)
    ups = on_table[:, :2].mean(axis=1) - on_table[:, 2:].mean(axis=1)
    ups /= geometry.length(ups)[:, None]
    sideways = abs(ups[:, 1]) < _SIDEWAYS
    rightward_is_up = (ups[sideways, 0] * ups[sideways, 1]).sum() < 0
    inverted = np.where(sideways, (ups[:, 0] > 0) != rightward_is_up, ups[:, 1] > 0)
    return np.where(inverted[:, None, None], np.roll(cards, 2, axis=1), cards)


def reading_order(cards: Array, plane: Plane) -> Array:
    """Row by row from the far side, each from the left, although the rows may slope."""
    on_table = plane.to_table(cards)
    places = on_table[..., 0] + 1j * on_table[..., 1]
    places *= np.exp(-1j * _slope(places))
    rows = _rows(places, np.argsort(places.mean(axis=1).imag))
    from_left = [row[np.argsort(places[row].mean(axis=1).real)] for row in rows]
    return cards.take(np.concatenate(from_left), axis=0)


def _slope(places: Array) -> float:
    """The usual direction from a card to its neighbour on the right."""
    centres = places.mean(axis=1)
    slopes = []
    for centre in centres:
        steps = centres - centre
        steps = steps[(steps.real > abs(steps.imag)) & (abs(steps) < 2 * CARD_HEIGHT)]
        if len(steps):
            slopes.append(np.angle(steps[abs(steps).argmin()]))
    if not slopes or np.median(abs(slopes - np.median(slopes))) > 0.15:
        return 0.0
    return float(np.median(slopes))


def _rows(places: Array, from_top: Array) -> list[Array]:
    """Split at the widest gap, until no gap is wide and no card stands above another."""
    if len(from_top) == 1:
        return [from_top]
    cards = places[from_top]
    centres = cards.mean(axis=1)
    width, height = np.median(np.ptp(cards.real, axis=1)), np.median(np.ptp(cards.imag, axis=1))
    gaps = np.diff(centres.imag)
    stacked = np.diff(np.sort(centres.real)).min() < width / 2
    if gaps.max() < 0.6 * height and not stacked:
        return [from_top]
    split = gaps.argmax() + 1
    return _rows(places, from_top[:split]) + _rows(places, from_top[split:])
