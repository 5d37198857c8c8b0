"""Moving a guess onto the edges that are really there, and saying how clear each side is."""

import cv2
import numpy as np

from companion.pictures.vision import geometry
from companion.pictures.vision.colours import TableColours
from companion.pictures.vision.geometry import CARD_HEIGHT, CARD_WIDTH, Array
from companion.pictures.vision.pyramid import Pyramid

#: Each side is looked at in a strip, with so many samples along it, and one for each millimetre inwards.
_ALONG = np.linspace(0.05, 0.95, 48)
_DEPTHS = np.arange(-8, 9)
_LENGTHS = np.array([CARD_WIDTH, CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT])
#: The lines that are tried in a strip: how far inwards the middle is, and how much further the end.
_SHIFTS = np.arange(-5, 6)
_LEANS = np.arange(-4, 5) * 0.75
#: What a side loses in clarity for each square millimetre that it strays from the shape that was guessed.
_STIFF = 0.015
LOOSE = 0.004
#: Where the photo ends, an edge is neither seen nor missing.
_CLARITY_OUT_OF_VIEW = 0.15


def _line_weights() -> Array:
    """For each line, the share that each sample of a strip has in it."""
    depths = _SHIFTS[:, None, None] + _LEANS[:, None] * (2 * _ALONG - 1)
    nearness = (1 - abs(depths[:, :, None, :] - _DEPTHS[:, None])).clip(0, 1)
    return nearness.astype(np.float32)


_STRIPS = geometry.beside_sides(_ALONG, _DEPTHS)
_LINES = _line_weights()


def snap(
    pyramid: Pyramid, quads: Array, table: TableColours, stiffness: float = _STIFF
) -> tuple[Array, Array]:
    """The moved quadrilaterals, and for each side how clear its edge is at each step along it.

    The shape moves as a whole first, so that it cannot take one side from a card and one from its neighbour.
    """
    strips = pyramid.sample(quads, _STRIPS)
    clarity = _clarity(strips)
    # The edge of a neighbour across a gap is just as clear, but has the table on its inner side.
    likeness = table.of_colours(strips)
    appeal = clarity.copy()
    appeal[:, :, 2:-2] *= 1 + 0.5 * (likeness[:, :, :-4] - likeness[:, :, 4:])
    lines = appeal.reshape(len(quads) * 4, -1) @ _LINES.reshape(len(_SHIFTS) * len(_LEANS), -1).T
    lines = lines.reshape(len(quads), 4, len(_SHIFTS), len(_LEANS)) / len(_ALONG)
    shifts, leans = _best_pose(lines)
    strain = (_SHIFTS - shifts[..., None])[..., None] ** 2 + (_LEANS - leans[..., None])[..., None, :] ** 2
    best = (lines - stiffness * strain).reshape(len(quads), 4, -1).argmax(axis=2)
    shift, lean = np.divmod(best, len(_LEANS))
    profiles = (clarity * _LINES[shift, lean]).sum(axis=2)
    moved = _moved(quads, _SHIFTS[shift], _LEANS[lean])
    on_sides = moved[:, :, None] + geometry.sides(moved)[:, :, None] * _ALONG[:, None]
    return moved, np.where(pyramid.holds(on_sides), profiles, _CLARITY_OUT_OF_VIEW)


def _clarity(strips: Array) -> Array:
    """From 0 to 1: how far the step in colour across the strip stands out from the texture around it."""
    rows = strips.reshape(-1, len(_ALONG), 3)
    # Averaging before the sign is dropped cancels grain and weave, but not an edge.
    smooth = cv2.boxFilter(rows, cv2.CV_32F, (3, 1))
    across = _size(cv2.Sobel(smooth, -1, 0, 1, ksize=1)).reshape(strips.shape[:-1])
    across[:, :, 0], across[:, :, -1] = across[:, :, 1], across[:, :, -2]
    along = _size(cv2.Sobel(smooth, -1, 1, 0, ksize=1)).reshape(across.shape)
    outside, inside = across[:, :, :8].mean(axis=2), across[:, :, 9:].mean(axis=2)
    texture = np.minimum(outside, inside)[:, :, None]
    clarity: Array = (across - 0.5 * along - 0.5 * texture).clip(0, None) / (across + 4 + 0.5 * texture)
    # An edge is a few samples wide, and its steepest is where it lies.
    steepest = cv2.dilate(across.reshape(rows.shape[:2]), np.ones((5, 1), np.uint8)).reshape(across.shape)
    return clarity * (0.4 + 0.6 * across / (steepest + 0.01))


def _size(steps: Array) -> Array:
    return np.sqrt(cv2.transform(steps * steps, np.ones((1, 3))))


def _best_pose(lines: Array) -> tuple[Array, Array]:
    """Each side's shift and lean under the best slide and turn of the whole card."""
    padded = np.pad(lines, ((0, 0), (0, 0), (1, 1), (0, 0)))
    eased = np.maximum(lines, np.maximum(padded[:, :, 2:], padded[:, :, :-2]) - 0.03)
    eased -= 0.001 * (_SHIFTS[:, None] ** 2 + _LEANS**2)
    middle = len(_LEANS) // 2
    short_leans = middle + ((np.arange(len(_LEANS)) - middle) * CARD_WIDTH / CARD_HEIGHT).round().astype(int)
    down = (eased[:, 0] + eased[:, 2, ::-1])[:, :, short_leans]
    across = eased[:, 1] + eased[:, 3, ::-1]
    turn = (down.max(axis=1) + across.max(axis=1)).argmax(axis=1)
    each = np.arange(len(lines))
    top, right = _SHIFTS[down[each, :, turn].argmax(axis=1)], _SHIFTS[across[each, :, turn].argmax(axis=1)]
    return np.column_stack([top, right, -top, -right]), _LEANS[turn, None] * _LENGTHS / CARD_HEIGHT


def _moved(quads: Array, shifts: Array, leans: Array) -> Array:
    """A corner moves in from the side that starts there, and from the side that ends there."""
    forward = geometry.sides(quads) / _LENGTHS[:, None]
    backward = -np.roll(forward, 1, axis=1)
    from_next, from_last = shifts - leans, np.roll(shifts + leans, 1, axis=1)
    moved: Array = quads + backward * from_next[..., None] + forward * from_last[..., None]
    return moved
