"""Coarse maps of the photo, at a quarter of its size."""

import cv2
import numpy as np

from companion.pictures.vision import geometry
from companion.pictures.vision.geometry import Array

_PROBES = geometry.blend(np.array([0.22, 0.78]), np.array([[0.16], [0.5], [0.84]])).reshape(-1, 4)


def cover(cards: Array, photo_size: Array) -> Array:
    """1 on the cards, and 0 elsewhere."""
    mask = np.zeros(photo_size[::-1] // 4, np.uint8)
    for card in cards:
        cv2.fillConvexPoly(mask, (card / 4).round().astype(np.int32), 1)
    return mask


def probe(mask: Array, quads: Array) -> Array:
    """The values at six places spread over each quadrilateral."""
    xs, ys = ((quads[..., axis] @ _PROBES.T / 4).astype(int) for axis in (0, 1))
    height, width = mask.shape
    values: Array = mask[ys.clip(0, height - 1), xs.clip(0, width - 1)]
    return values
