"""The cards in a photo."""

import cv2
import numpy as np

from companion.pictures.vision import geometry
from companion.pictures.vision.geometry import Array


def find(pixels: Array, count: int | None) -> list[Array]:
    edges = cv2.dilate(cv2.Canny(cv2.GaussianBlur(pixels, (5, 5), 0), 30, 80), np.ones((3, 3), np.uint8))
    outlines, _ = cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cards = []
    for outline in sorted(outlines, key=cv2.contourArea, reverse=True):
        box = cv2.boxPoints(cv2.minAreaRect(outline))
        if cv2.contourArea(outline) > max(edges.size / 300, 0.8 * cv2.contourArea(box)):
            turns = [np.roll(box, turn, axis=0) for turn in range(4)]
            turns.sort(key=lambda quad: geometry.side_lengths(quad)[0])
            cards.append(min(turns[:2], key=lambda quad: quad[:2, 1].sum()))
    cards = cards[:count]
    top = min((card[:, 1].mean() for card in cards), default=0)
    return sorted(cards, key=lambda c: (round((c[:, 1].mean() - top) / np.ptp(c[:, 1])), c[:, 0].mean()))


def find_at(pixels: Array, point: Array, known: list[Array]) -> Array:
    for card in find(pixels, None):
        if cv2.pointPolygonTest(card, point.tolist(), False) > 0:
            return card
    model = known[0] if known else geometry.UNIT_SQUARE * (2, 3) * max(pixels.shape) / 14
    guess: Array = model - model.mean(axis=0) + point
    return guess
