"""How many cards are found, beside the textbook method: edges, then four-sided contours."""

from collections import Counter

import cv2
import numpy as np

from benchmarks.pictures.scenes import Scene
from companion.pictures.vision import decoding, finding, geometry

TOLERANCE = 0.03
#: Further off than this, an outline is not a loose crop of a card but something else.
_WRONG = 0.15


def errors(found: np.ndarray, true: np.ndarray) -> np.ndarray:
    """For each found card and each true one: the worst corner's error, as a share of the card's height."""
    found = np.reshape(found, (-1, 4, 2))
    worst = [geometry.length(np.roll(found, turn, axis=1)[:, None] - true).max(axis=2) for turn in range(4)]
    return np.min(worst, axis=0) / geometry.side_lengths(true)[:, 1::2].mean(axis=1)


def judge(scene: Scene) -> Counter[str]:
    """An empty table is searched for six cards."""
    photo = decoding.decode(scene.jpeg, finding.FINE_SIDE)
    count = len(scene.cards)
    found = np.array([photo.to_corners(card) for card in finding.find(photo.pixels, count or 6)])
    off = errors(found, scene.cards)
    in_order = len(found) == count and np.allclose(found.ravel(), scene.cards.ravel(), atol=30)
    return Counter(
        scenes=1,
        cards=count,
        found=int((off < TOLERANCE).any(axis=0).sum()),
        wrong=int((off > _WRONG).all(axis=1).sum()),
        in_order=int(in_order),
        peer=int((errors(_contours(photo.pixels), scene.cards) < TOLERANCE).any(axis=0).sum()),
    )


def _contours(pixels: np.ndarray) -> np.ndarray:
    """Every four-sided contour, however many. Each side is fitted, since the corners are round."""
    edges = cv2.Canny(cv2.GaussianBlur(pixels, (5, 5), 0), 25, 70)
    edges = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    quads = []
    for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        hull = cv2.convexHull(contour)
        if len(hull) >= 4 and cv2.contourArea(hull) > 3000:
            quad = cv2.approxPolyN(hull, 4).reshape(4, 2).astype(float)
            quads.append(quad if geometry.area(quad) > 0 else quad[::-1])
    return np.array(quads)
