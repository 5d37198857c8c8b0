"""Quadrilaterals, each an array of four corners that run clockwise on the screen."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
UNIT_SQUARE = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
#: In millimetres.
CARD_WIDTH, CARD_HEIGHT = 80, 120
CARD = (UNIT_SQUARE - 0.5) * (CARD_WIDTH, CARD_HEIGHT)


def sides(quads: Array) -> Array:
    """The step from each corner to the next."""
    steps: Array = quads[..., [1, 2, 3, 0], :] - quads
    return steps


def side_lengths(quads: Array) -> Array:
    return length(sides(quads))


def length(vectors: Array) -> Array:
    lengths: Array = np.hypot(vectors[..., 0], vectors[..., 1])
    return lengths


def cross(first: Array, second: Array) -> Array:
    product: Array = first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
    return product


def is_clockwise_and_convex(quads: Array) -> Array:
    steps = sides(quads)
    return np.asarray(cross(steps, np.roll(steps, -1, axis=-2)).min(axis=-1) > 0)


def contains(quads: Array, point: Array) -> Array:
    return np.asarray(cross(sides(quads), point - quads).min(axis=-1) > 0)


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def transform(matrix: Array, points: Array) -> Array:
    if not points.size:
        return points
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2), matrix).reshape(points.shape)


def area(quads: Array) -> Array:
    return cross(quads[..., 2, :] - quads[..., 0, :], quads[..., 3, :] - quads[..., 1, :]) / 2


def overlaps(first: Array, second: Array) -> Array:
    """For each pair, the share of the smaller that the other covers."""
    shared = np.zeros((len(first), len(second)))
    starts_before_the_end = first.min(axis=1)[:, None] < second.max(axis=1)
    ends_after_the_start = first.max(axis=1)[:, None] > second.min(axis=1)
    near = starts_before_the_end & ends_after_the_start
    first, second = first.astype(np.float32), second.astype(np.float32)
    for one, other in np.argwhere(near.all(axis=2)).tolist():
        shared[one, other] = cv2.intersectConvexConvex(first[one], second[other])[0]
    shares: Array = shared / np.minimum(area(first)[:, None], area(second))
    return shares


def distinct(quads: Array, scores: Array, most: int, tolerance: float) -> Array:
    """The best, leaving out any that lies within that share of its size of a better one."""
    order = np.argsort(-scores)[: 40 * most]
    middles = (quads + sides(quads) / 2)[order]
    # The middles of the sides, summed up in a way that does not depend on which comes first.
    places = middles[..., 0] + 1j * middles[..., 1]
    centres = places.mean(axis=1)
    sizes = np.sqrt(area(quads[order]))
    shapes = ((places - centres[:, None]) ** 2).sum(axis=1) / sizes
    xs = centres.real.astype(np.float32)
    free = np.ones(len(order), bool)
    kept: list[int] = []
    while free.any() and len(kept) < most:
        best = int(free.argmax())
        kept.append(order[best])
        reach = tolerance * sizes[best]
        near = np.flatnonzero(abs(xs - xs[best]) <= reach)
        apart = abs(centres[near] - centres[best]) + abs(sizes[near] - sizes[best])
        free[near] &= apart + abs(shapes[near] - shapes[best]) / 2 > reach
        free[best] = False
    return np.array(kept, int)


def blend(across: Array, down: Array) -> Array:
    """The weights of the four corners for points given as shares of the width and height."""
    across, down = np.broadcast_arrays(across, down)
    weights = [(1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down]
    return np.stack(weights, axis=-1).astype(np.float32)


def beside_sides(along: Array, depths: Array) -> Array:
    """As `blend`, for each side and depth: so many millimetres inside it, at these shares of its length."""
    across = depths[:, None] / CARD_WIDTH
    down = depths[:, None] / CARD_HEIGHT
    places = ((along, down), (1 - across, along), (1 - along, 1 - down), (across, 1 - along))
    return np.stack([blend(*place) for place in places])
