"""The cards in a photo.

A card has no border, so parts of its outline are often invisible. The search therefore starts from the
clearest few, works out the table's plane from them, and then looks for exactly that rectangle everywhere.
"""

from collections.abc import Iterator

import numpy as np

from companion.pictures.vision import geometry, order
from companion.pictures.vision.geometry import CARD, Array
from companion.pictures.vision.plane import Plane, plane_of
from companion.pictures.vision.pyramid import Pyramid
from companion.pictures.vision.search import Arrangement, Search

#: The longer side that a photo is searched at. The second is for when the cards are very near, or blurred.
FINE_SIDE = 1600
_COARSE_SIDE = 640
#: Where nothing says how large a card is, it is guessed to be this share of the photo's longer side.
_USUAL_HEIGHT = 0.2
_SMALLEST_AREA = 400


def find(pixels: Array, count: int | None) -> list[Array]:
    """In reading order, each clockwise from its top left."""
    found = _best_arrangement(pixels, count)
    if found is None:
        return []
    pyramid, arrangement = found
    cards = order.reading_order(order.upright(arrangement.cards, arrangement.plane), arrangement.plane)
    return list(pyramid.to_pixels(cards))


def find_at(pixels: Array, point: Array, known: list[Array]) -> Array:
    """The card that someone tapped. Their word that it is there makes up for a faint outline."""
    cards = np.reshape(known, (-1, 4, 2))
    cards = cards[geometry.is_clockwise_and_convex(cards) & (geometry.area(cards) > _SMALLEST_AREA)]
    if not len(cards):
        cards = np.reshape(find(pixels, None), (-1, 4, 2))
    if len(cards):
        pyramid = _fine_pyramid(pixels)
        place = pyramid.from_pixels(point)
        cards = pyramid.from_pixels(cards)
        plane = plane_of(pyramid.size, cards)
        if plane.covers(place):
            card = Search(pyramid).card_at(place, plane, cards)
            if card is None:
                card = _like_nearest(place, plane, cards)
            return pyramid.to_pixels(order.upright(card[None], plane)[0])
    guess: Array = point + CARD * _USUAL_HEIGHT * max(pixels.shape) / geometry.CARD_HEIGHT
    return guess


def _best_arrangement(pixels: Array, count: int | None) -> tuple[Pyramid, Arrangement] | None:
    found = []
    for pyramid in _pyramids(pixels):
        arrangement = Search(pyramid).best_arrangement(count)
        if arrangement:
            found.append((pyramid, arrangement))
            if arrangement.is_settled(count):
                break
    return max(found, key=lambda pair: pair[1].worth(), default=None)


def _pyramids(pixels: Array) -> Iterator[Pyramid]:
    yield _fine_pyramid(pixels)
    yield Pyramid(pixels, _COARSE_SIDE)


def _fine_pyramid(pixels: Array) -> Pyramid:
    """Enlarging a small photo too far would smear its edges."""
    return Pyramid(pixels, min(FINE_SIDE, max(_COARSE_SIDE, int(2.5 * max(pixels.shape)))))


def _like_nearest(place: Array, plane: Plane, cards: Array) -> Array:
    nearest = geometry.length(cards.mean(axis=1) - place).argmin()
    model = plane.to_table(plane.nearest_cards(cards)[nearest])
    return plane.to_photo(model - model.mean(axis=0) + plane.to_table(place))
