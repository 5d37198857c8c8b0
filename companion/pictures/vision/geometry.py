"""Quadrilaterals, each an array of four corners that run clockwise on the screen."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
UNIT_SQUARE = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])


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


def is_clockwise_and_convex(quad: Array) -> bool:
    steps = sides(quad)
    return bool((cross(steps, np.roll(steps, -1, axis=0)) > 0).all())


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))
