"""Telling a card's face from the table by its colours."""

import cv2
import numpy as np

from companion.pictures.vision import geometry
from companion.pictures.vision.geometry import Array
from companion.pictures.vision.masks import cover, probe
from companion.pictures.vision.pyramid import Pyramid

_LEVELS = 16
_BINS = _LEVELS**3


def _band(near: float, far: float) -> Array:
    """Places beside each side, from so many millimetres inside it to so many."""
    weights = geometry.beside_sides(np.linspace(0.05, 0.95, 16), np.linspace(near, far, 4))
    return weights.reshape(4, -1, 4)


_ROWS, _COLUMNS = 18, 12
_FACE_GRID = geometry.blend(np.linspace(0.07, 0.93, _COLUMNS), np.linspace(0.05, 0.95, _ROWS)[:, None])
FACE = _FACE_GRID.reshape(-1, 4)
RIM = _band(1.5, 4)
JUST_OUTSIDE = _band(-3, -9)
_AROUND = _band(-4, -40)


def unlike_surroundings(pyramid: Pyramid, quads: Array) -> Array:
    """From 0 to 1. A few squares of a checked cloth are a fine rectangle, but look like all around them."""
    face = _coarse_shares(pyramid.sample(quads, FACE))
    around = _coarse_shares(pyramid.sample(quads, _AROUND))
    unlike: Array = 1 - np.minimum(face, 2 * around).sum(axis=1)
    return unlike


def like_one_side(pyramid: Pyramid, quads: Array) -> Array:
    """From 0 to 1: how far the same mix of colours goes on beyond some side."""
    face = _coarse_shares(pyramid.sample(quads, FACE))
    beyond = _coarse_shares(pyramid.sample(quads, _AROUND).reshape(4 * len(quads), -1, 3))
    alike: Array = np.sqrt(face[:, None] * beyond.reshape(len(quads), 4, -1)).sum(axis=2).max(axis=1)
    return alike


def blankness(pyramid: Pyramid, quads: Array) -> Array:
    """From 0 to 1. A coaster or a phone is one colour, however it is lit, and a card never is."""
    face = pyramid.sample(quads, FACE).astype(np.float32).reshape(len(quads), _ROWS, _COLUMNS, 3)
    middle = face[:, 1:-1, 1:-1]
    steps = np.linalg.norm(middle[:, 1:, 1:] - middle[:, :-1, :-1], axis=3)
    blank: Array = np.exp(-((steps.mean(axis=(1, 2)) / 5) ** 2))
    return blank


def rarity(pyramid: Pyramid, quads: Array) -> Array:
    """From 0 to 1, quickly: a card's colours are in few other places, and a cloth's are all over."""
    bins = _bins(pyramid.quarter)
    shares = _shares(bins, np.ones(bins.shape)).astype(np.float32)
    rare = cv2.blur((0.01 / (shares + 0.01))[bins], (7, 7))
    mean: Array = probe(rare, quads).mean(axis=1)
    return mean


class TableColours:
    """Which colours are the table's, learnt from on and around some cards."""

    def __init__(self, pyramid: Pyramid, cards: Array) -> None:
        self._pyramid = pyramid
        bins = _bins(pyramid.quarter)
        on_cards = cover(cards, pyramid.size)
        card_size = np.sqrt(np.median(geometry.area(cards))) / 4
        away = cv2.distanceTransform(1 - on_cards, cv2.DIST_L2, 3) / card_size
        table = _shares(bins, (away > 0.03) / (1 + away**2))
        faces = 0.7 * _shares(bins, on_cards) + 0.3 / 300
        self._likeness = (table / (table + 2 * faces)).astype(np.float32)
        self._map = cv2.blur(self._likeness[bins], (max(1, int(card_size / 3)),) * 2)

    def likeness(self, quads: Array, places: Array) -> Array:
        """From 0 to 1, averaged over the last axis of the places."""
        mean: Array = self.of_colours(self._pyramid.sample(quads, places)).mean(axis=-1)
        return mean

    def of_colours(self, colours: Array) -> Array:
        return self._likeness.take(_bins(colours))

    def rough_likeness(self, quads: Array) -> Array:
        """Of the face, quickly."""
        mean: Array = probe(self._map, quads).mean(axis=1)
        return mean


def _bins(colours: Array) -> Array:
    """Hue is taken relative to brightness, so that a shadow moves a colour along one axis only."""
    brightness = colours[..., 0].astype(np.float32)
    gain = 20 / (brightness + 30)
    red, yellow = (
        ((colours[..., channel] - np.float32(128)) * gain + _LEVELS / 2).clip(0, _LEVELS - 1).astype(np.int32)
        for channel in (1, 2)
    )
    bins: Array = ((colours[..., 0] // (256 // _LEVELS)).astype(np.int32) * _LEVELS + red) * _LEVELS + yellow
    return bins


def _shares(bins: Array, weights: Array) -> Array:
    counts = np.bincount(bins.ravel(), weights.ravel(), _BINS).reshape(_LEVELS, -1)
    shares: Array = cv2.GaussianBlur(counts, (1, 3), 0).ravel() / (counts.sum() + 1)
    return shares


def _coarse_shares(colours: Array) -> Array:
    bins = _bins(colours).reshape(len(colours), -1)
    bins = bins // (2 * _LEVELS**2) * _LEVELS**2 + bins % _LEVELS**2
    each = np.arange(len(bins))[:, None] * (_BINS // 2)
    counts = np.bincount((bins + each).ravel(), minlength=len(bins) * _BINS // 2)
    shares: Array = counts.reshape(len(bins), -1).astype(np.float32) / bins.shape[1]
    return shares
