"""Straight edges: the segments that stand out, and a quick test of any other line."""

import cv2
import numpy as np

from companion.pictures.vision import geometry
from companion.pictures.vision.geometry import Array
from companion.pictures.vision.pyramid import Pyramid

_DIRECTIONS = 12
_SAMPLES = np.linspace(0.08, 0.92, 8, dtype=np.float32)
_MOST_PIECES = 1200
_SHORTEST = 18


class EdgeMap:
    """For each direction, how clearly an edge runs that way near each pixel."""

    def __init__(self, pyramid: Pyramid) -> None:
        image = cv2.GaussianBlur(pyramid.half, (3, 3), 0)
        dx = cv2.Sobel(image, cv2.CV_32F, 1, 0, scale=1 / 8)
        dy = cv2.Sobel(image, cv2.CV_32F, 0, 1, scale=1 / 8)
        total = np.ones((1, 3))
        # Doubled angles, so that channels that step in opposite senses agree.
        cosine, sine = cv2.transform(dx * dx - dy * dy, total), cv2.transform(2 * dx * dy, total)
        energy, doubled = cv2.cartToPolar(
            cv2.blur(cosine, (3, 3)), cv2.blur(sine, (3, 3)), angleInDegrees=True
        )
        steepness = np.sqrt(energy)
        clarity = cv2.convertScaleAbs(
            steepness / (steepness + cv2.blur(steepness, (15, 15)) + 1.5), alpha=340
        )
        heading = cv2.convertScaleAbs(doubled, alpha=0.5)
        maps = []
        for direction in range(_DIRECTIONS):
            off = (np.arange(256) - direction * 180 / _DIRECTIONS) % 180 - 90
            agreement = (255 * (1.7 - abs(off) / 13).clip(0, 1)).astype(np.uint8)
            along = cv2.multiply(clarity, cv2.LUT(heading, agreement), scale=1 / 255)
            maps.append(cv2.dilate(cv2.blur(along, (3, 3)), np.ones((3, 3), np.uint8)))
        self._maps = np.stack(maps)
        self._maps[:, [0, -1]] = self._maps[:, :, [0, -1]] = 0

    def support(self, starts: Array, ends: Array) -> Array:
        """From 0 to 1 for each line."""
        steps = (ends - starts).astype(np.float32)
        starts = starts.astype(np.float32)
        _, height, width = self._maps.shape
        directions = _directions(steps)
        xs = (np.multiply.outer(_SAMPLES, steps[..., 0]) + starts[..., 0]).astype(np.int32) >> 1
        ys = (np.multiply.outer(_SAMPLES, steps[..., 1]) + starts[..., 1]).astype(np.int32) >> 1
        places = (directions * height + ys.clip(0, height - 1)) * width + xs.clip(0, width - 1)
        clarity: Array = self._maps.take(places).sum(axis=0, dtype=np.float32) / (255 * len(_SAMPLES))
        return clarity


def segments(pyramid: Pyramid) -> Array:
    """Pairs of ends, boldest first. Colour is searched too: a card may be just as bright as the table."""
    detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD, 0.8, 0.6, 1.2)
    channels = [(pyramid.half[..., 0], 2), (pyramid.quarter[..., 1], 4), (pyramid.quarter[..., 2], 4)]
    found: list[Array] = [np.zeros((0, 2, 2), np.float32)]
    for channel, step in channels:
        lines = detector.detect(np.ascontiguousarray(channel))[0]
        if lines is not None:
            found.append((lines.reshape(-1, 2, 2) + 0.5) * step - 0.5)
    pieces = np.concatenate(found)
    pieces = pieces[geometry.length(pieces[:, 1] - pieces[:, 0]) > _SHORTEST]
    pieces = _boldest_first(pyramid, pieces)[:_MOST_PIECES]
    pieces = pieces[np.argsort(-geometry.length(pieces[:, 1] - pieces[:, 0]))]
    return _boldest_first(pyramid, _joined(pieces))


def _directions(steps: Array) -> Array:
    half_turns = np.arctan2(steps[..., 1], steps[..., 0]) / np.pi
    nearest: Array = (half_turns * _DIRECTIONS).round().astype(np.int32)
    return nearest % _DIRECTIONS


def _boldest_first(pyramid: Pyramid, lines: Array) -> Array:
    """Long, with different colours on its two sides, and not one of a crowd like the grain of wood."""
    if not len(lines):
        return lines
    steps = lines[:, 1] - lines[:, 0]
    lengths = geometry.length(steps)
    aside = steps[:, ::-1] * (-1, 1) / lengths[:, None]
    along = lines[:, None, 0] + _SAMPLES[:, None] * steps[:, None]
    places = along[:, :, None] + aside[:, None, None] * np.array([[-11], [-5], [5], [11]])
    colours = pyramid.colours_at(places).astype(np.float32)
    change = colours[:, :, :2].mean(axis=2) - colours[:, :, 2:].mean(axis=2)
    contrast = np.linalg.norm(change, axis=2).mean(axis=1)
    directions = _directions(steps)
    crowd = np.bincount(directions)[directions]
    boldness = lengths.clip(0, 300) * contrast / (contrast + 25) / np.sqrt(crowd + 60)
    return lines.take(np.argsort(-boldness), axis=0)


def _joined(pieces: Array) -> Array:
    """A card's side comes in pieces, as its art goes from lighter than the table to darker."""
    starts, stops = pieces[:, 0].astype(np.float32), pieces[:, 1].astype(np.float32)
    lengths = geometry.length(stops - starts)
    headings = (stops - starts) / lengths[:, None]
    normals = headings[:, ::-1] * np.array([-1, 1], np.float32)
    offsets = (normals * starts).sum(axis=1, keepdims=True)
    in_line = (abs(normals @ starts.T - offsets) < 3.5) & (abs(normals @ stops.T - offsets) < 3.5)
    free = np.ones(len(pieces), bool)
    spans = np.column_stack([np.zeros(len(pieces)), lengths])
    for index in np.flatnonzero(in_line.sum(axis=1) > 1).tolist():
        if not free[index]:
            continue
        others = np.flatnonzero(in_line[index, index + 1 :] & free[index + 1 :]) + index + 1
        reaches = ((pieces[others] - starts[index]) @ headings[index]).tolist()
        low, high = spans[index].tolist()
        middle = high / 2
        for other, reach in sorted(
            zip(others, reaches, strict=True), key=lambda pair: abs(pair[1][0] - middle)
        ):
            near, far = sorted(reach)
            if max(near - high, low - far) < min(40, far - near):
                low, high = min(low, near), max(high, far)
                free[other] = False
        spans[index] = low, high
    joined: Array = (starts[:, None] + spans[..., None] * headings[:, None])[free]
    return joined
