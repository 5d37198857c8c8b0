"""The photo at one size and its halvings, in channels where distance is roughly visible difference."""

import cv2
import numpy as np

from companion.pictures.vision import geometry
from companion.pictures.vision.geometry import Array

#: Brightness, red against green, and blue against yellow. Colour counts extra, as shadows change it less.
_OPPONENTS = np.array([[0.3, 0.59, 0.11, 0], [0.9, -0.9, 0, 128], [0.35, 0.35, -0.7, 128]])
_SAMPLES_ON_A_SIDE = 90


class Pyramid:
    """Every position and length in a search is in the pixels of the largest level."""

    def __init__(self, pixels: Array, longest_side: int) -> None:
        shape = np.array(pixels.shape[1::-1])
        self.size = 4 * (shape * longest_side / shape.max() / 4).round().clip(8, None).astype(int)
        self._scale = self.size / shape
        shrinking = longest_side < shape.max()
        interpolation = cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC
        full = cv2.transform(cv2.resize(pixels, self.size.tolist(), interpolation=interpolation), _OPPONENTS)
        self.half = cv2.resize(full, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        self.quarter = cv2.resize(self.half, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        self._levels = (cv2.GaussianBlur(full, (3, 3), 0), self.half, self.quarter)

    def from_pixels(self, points: Array) -> Array:
        places: Array = (points + 0.5) * self._scale - 0.5
        return places

    def to_pixels(self, places: Array) -> Array:
        points: Array = (places + 0.5) / self._scale - 0.5
        return points

    def sample(self, quads: Array, weights: Array) -> Array:
        """The colours at the same places (see `geometry.blend`) on each quadrilateral."""
        colours = np.zeros((len(quads), weights.size // 4, 3), np.uint8)
        pixels_a_sample = np.sqrt(geometry.area(quads).clip(1, None)) / _SAMPLES_ON_A_SIDE
        levels = np.log2(pixels_a_sample).clip(0, 2).astype(int)
        for level in set(levels.tolist()):
            corners = ((quads[levels == level] + 0.5) / 2**level - 0.5).astype(np.float32)
            xs, ys = corners.transpose(2, 0, 1).copy() @ weights.reshape(-1, 4).T
            image = self._levels[level]
            colours[levels == level] = cv2.remap(image, xs, ys, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return colours.reshape(len(quads), *weights.shape[:-1], 3)

    def colours_at(self, points: Array) -> Array:
        places = ((points.reshape(len(points), -1, 2) - 0.5) / 2).astype(np.float32)
        colours = cv2.remap(
            self.half, places[..., 0], places[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        return colours.reshape(*points.shape[:-1], 3)

    def holds(self, points: Array, margin: float | Array = 0) -> Array:
        xs, ys = points[..., 0], points[..., 1]
        inside: Array = (
            (xs > -margin) & (ys > -margin) & (xs < self.size[0] + margin) & (ys < self.size[1] + margin)
        )
        return inside
