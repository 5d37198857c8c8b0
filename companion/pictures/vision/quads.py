"""Guesses at where cards lie, from straight edges alone."""

import numpy as np

from companion.pictures.vision import geometry, masks
from companion.pictures.vision.edges import EdgeMap
from companion.pictures.vision.geometry import CARD_HEIGHT, CARD_WIDTH, UNIT_SQUARE, Array
from companion.pictures.vision.plane import Plane
from companion.pictures.vision.pyramid import Pyramid

_LINES_FOR_CORNERS = 300
_LINES_FOR_SLIDING = 450
_SHORTEST_SIDE = 45
_MOST_OPEN_BOXES = 6000
_MOST_QUADS = 30_000
_SLIDE_MILLIMETRES = 4
_GRIDS = [(across, down) for across in range(1, 9) for down in range(1, 9) if 1 < across * down <= 12]
_CELLS = np.array([(UNIT_SQUARE + cell) / grid for grid in _GRIDS for cell in np.ndindex(grid)])


def enclosed(segments: Array, edges: EdgeMap) -> Array:
    """Every shape that four segments enclose and that could be a rectangle, seen from somewhere."""
    crossings, meets = _crossings(segments[:_LINES_FOR_CORNERS])
    # Three sides first: a base, and two arms that meet it.
    bases, lefts = np.nonzero(meets)
    pairs, rights = np.nonzero(meets[bases] & (np.arange(len(meets)) > lefts[:, None]))
    bases, lefts = bases[pairs], lefts[pairs]
    starts, ends = crossings[bases, lefts], crossings[bases, rights]
    support = edges.support(starts, ends) * (geometry.length(ends - starts) > _SHORTEST_SIDE)
    best = np.argsort(-support)[: min(_MOST_OPEN_BOXES, (support > 0.3).sum())]
    bases, lefts, rights = bases[best], lefts[best], rights[best]
    boxes, lids = np.nonzero(meets[lefts] & meets[rights])
    boxes, lids = boxes[:_MOST_QUADS], lids[:_MOST_QUADS]
    lines = np.column_stack([bases[boxes], rights[boxes], lids, lefts[boxes]])
    lines = lines[np.unique(np.sort(lines) @ len(meets) ** np.arange(4), return_index=True)[1]]
    quads: Array = crossings[np.roll(lines, 1, axis=1), lines]
    anticlockwise = geometry.area(quads) < 0
    quads[anticlockwise] = quads[anticlockwise, ::-1]
    return quads[_could_be_rectangles(quads)]


def divided(blocks: Array) -> Array:
    """Cards that are pushed together make one rectangle, whose inner edges may be too faint for segments."""
    cells = [geometry.transform(geometry.homography(UNIT_SQUARE, block), _CELLS) for block in blocks]
    return np.concatenate(cells)


def could_be_cards(quads: Array) -> Array:
    lengths = geometry.side_lengths(quads)
    stout: Array = lengths.min(axis=1) > np.maximum(_SHORTEST_SIDE, lengths.max(axis=1) / 3)
    return stout


def beside(cards: Array, plane: Plane) -> Array:
    """The places of cards that would touch these, side to side."""
    on_table = plane.to_table(cards)
    return plane.to_photo((on_table[:, None] + geometry.sides(on_table)[:, :, None]).reshape(-1, 4, 2))


def along(segments: Array, plane: Plane) -> Array:
    """Cards of the right size, laid against each segment: either way up, on either side, at each step."""
    lines = plane.to_table(segments[plane.covers(segments).all(axis=1)])
    lines = lines[geometry.length(lines[:, 1] - lines[:, 0]) > 15][:_LINES_FOR_SLIDING]
    lines = np.concatenate([lines, lines[:, ::-1]])
    lengths = geometry.length(lines[:, 1] - lines[:, 0])
    headings = (lines[:, 1] - lines[:, 0]) / lengths[:, None]
    cards = []
    for side, depth, turn in ((CARD_WIDTH, CARD_HEIGHT, 0), (CARD_HEIGHT, CARD_WIDTH, 1)):
        shared = 0.75 * np.minimum(lengths, side)
        steps = ((lengths + side - 2 * shared) // _SLIDE_MILLIMETRES + 1).astype(int).clip(0, 300)
        line = np.repeat(np.arange(len(lines)), steps)
        step = np.arange(len(line)) - (np.cumsum(steps) - steps)[line]
        forward = headings[line]
        inward = forward[:, ::-1] * (-1, 1)
        first = lines[line, 0] + forward * (shared[line] - side + step * _SLIDE_MILLIMETRES)[:, None]
        second = first + forward * side
        corners = [first, second, second + inward * depth, first + inward * depth]
        cards.append(np.stack(corners[turn:] + corners[:turn], axis=1))
    on_table = np.concatenate(cards)
    return plane.to_photo(on_table)


def support(quads: Array, edges: EdgeMap) -> Array:
    """The weakest side counts twice, since three good sides are common in a pattern."""
    each = edges.support(quads, quads[:, [1, 2, 3, 0]])
    overall: Array = (each.sum(axis=1) + each.min(axis=1)) / 5
    return overall


def mostly_in_view(quads: Array, pyramid: Pyramid) -> Array:
    """The photo's edge may cut off a little of a card."""
    sizes = np.sqrt(geometry.area(quads).clip(0, None))
    visible: Array = (sizes > _SHORTEST_SIDE) & pyramid.holds(quads, 0.25 * sizes[:, None]).all(axis=1)
    return visible


def clear_of(quads: Array, cards: Array, photo_size: Array) -> Array:
    clear: Array = masks.probe(masks.cover(cards, photo_size), quads).max(axis=1) == 0
    return clear


def _crossings(segments: Array) -> tuple[Array, Array]:
    """Where each two lines cross, and whether both segments come near enough for it to be a corner."""
    starts, steps = segments[:, 0], segments[:, 1] - segments[:, 0]
    lengths = geometry.length(steps)
    turns = geometry.cross(steps[:, None], steps)
    square = abs(turns) > 0.6 * lengths[:, None] * lengths
    shares = geometry.cross(starts - starts[:, None], steps) / np.where(square, turns, 1)
    beyond = (abs(shares - 0.5) - 0.5) * lengths[:, None]
    reaches = beyond < (25 + 1.5 * lengths[:, None]).clip(0, 260)
    return starts[:, None] + shares[..., None] * steps[:, None], square & reaches & reaches.T


def _could_be_rectangles(quads: Array) -> Array:
    lengths = geometry.side_lengths(quads)
    even = (lengths > 0.55 * np.roll(lengths, 2, axis=1)).all(axis=1)
    possible: Array = geometry.is_clockwise_and_convex(quads) & even & (lengths.min(axis=1) > _SHORTEST_SIDE)
    return possible
