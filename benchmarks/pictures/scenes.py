"""Generated photos of cards on a table, with the true corners of each."""

from dataclasses import dataclass

import cv2
import numpy as np

from benchmarks.pictures import camera, tables
from benchmarks.pictures.art import Art, drawn, noise

#: `scattered` has cards at any angle around a board, so its order and its "up" are not defined.
#: `crowded` has a room behind the table or a picture under the cards, number tokens, and cards face down.
KINDS = ("plain", "busy", "touching", "oblique", "scattered", "crowded")
_CARD = np.array([(-40, -60), (40, -60), (40, 60), (-40, 60)], float)
_BOARD = _CARD * (3.3, 1.7)
_PIXELS_A_MILLIMETRE = 3


@dataclass(frozen=True)
class Scene:
    jpeg: bytes
    #: In reading order, each clockwise from its top left.
    cards: np.ndarray


def scene(seed: int, kind: str, count: int, art: Art | None = None) -> Scene:
    """With a count of 0 it is a table with only clutter on it."""
    chance = np.random.default_rng([seed, KINDS.index(kind), count])
    art = art or drawn()
    size = (1600, 1200) if chance.random() < 0.75 else (1200, 1600)
    places = _around_board(chance, count) if kind == "scattered" else _in_rows(chance, count or 6, kind)
    tilt = chance.uniform(42, 50) if kind == "oblique" else chance.uniform(0, 30)
    view = camera.aim(chance, places.reshape(-1, 2), tilt, size)
    busy = kind == "busy" or (kind != "plain" and chance.random() < 0.3)
    canvas = _Canvas(chance, view, size, tables.busy(chance, art) if busy else tables.plain(chance))
    pictures = [art.pictures[index] for index in chance.permutation(len(art.pictures))]
    if kind == "scattered":
        canvas.lay(_board(chance, pictures.pop()), _BOARD, thickness=2)
    if kind == "crowded":
        _crowd(chance, canvas, places, pictures)
    if kind != "plain":
        _clutter(chance, canvas, places, pictures.pop())
    for place in places[:count]:
        canvas.lay(_face(chance, pictures.pop()), place, thickness=chance.uniform(0, 0.8))
    photo = camera.light(chance, canvas.photo, canvas.gloss)
    jpeg, corners = camera.shoot(chance, photo, camera.project(view, places))
    return Scene(jpeg, corners[:count])


class _Canvas:
    def __init__(
        self, chance: np.random.Generator, view: np.ndarray, size: tuple[int, int], table: np.ndarray
    ) -> None:
        self._view, self._size = view, size
        self._shadow_direction = chance.normal(0, 1, 2)
        top = _placed(np.sign(_CARD) * tables.SIDE / 2, (0, 0), 90 * chance.integers(2) + chance.normal(0, 4))
        self.photo = self._warp(table, top, cv2.BORDER_REFLECT)
        self.gloss = np.full(size[::-1], chance.uniform(0.1, 0.8), np.float32)

    def lay(self, picture: np.ndarray, place: np.ndarray, thickness: float, radius: float = 4.5) -> None:
        outline = np.zeros(picture.shape[:2], np.uint8)
        inset = round(radius * _PIXELS_A_MILLIMETRE)
        outline[inset:-inset, inset:-inset] = 1
        inside = (inset + 1 - cv2.distanceTransform(1 - outline, cv2.DIST_L2, 5)).clip(0, 1)
        shadow = self._warp(inside, place + thickness * self._shadow_direction)
        self.photo *= 1 - 0.4 * cv2.GaussianBlur(shadow, None, 0.3 + 2 * thickness)[..., None]
        cover = self._warp(inside, place)
        face = self._warp(picture.astype(np.float32), place, cv2.BORDER_REPLICATE)
        self.photo = cv2.blendLinear(face, self.photo, cover, 1 - cover)
        self.gloss += cover * (0.9 - self.gloss)

    def _warp(self, picture: np.ndarray, place: np.ndarray, border: int = cv2.BORDER_CONSTANT) -> np.ndarray:
        frame = (np.sign(_CARD) + 1) / 2 * picture.shape[1::-1] - 0.5
        to_table = cv2.getPerspectiveTransform(np.float32(frame), np.float32(place))
        return cv2.warpPerspective(picture, self._view @ to_table, self._size, borderMode=border)


def _placed(shape: np.ndarray, middle: tuple[float, float] | np.ndarray, degrees: float) -> np.ndarray:
    return shape @ cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2] + middle


def _overlap(first: np.ndarray, second: np.ndarray) -> float:
    return cv2.intersectConvexConvex(np.float32(first), np.float32(second))[0]


def _in_rows(chance: np.random.Generator, count: int, kind: str) -> np.ndarray:
    """Touching cards are pushed together, some neatly and some a little over each other."""
    rows = chance.integers(1 + (count > 7), 3 + (count > 8))
    across = -(-count // rows)
    gap, shift, turn = chance.uniform(8, 35), 4.0, chance.uniform(1, 8)
    if kind == "touching":
        gap, shift, turn = 0.0, chance.uniform(0, 1), chance.uniform(0, 2.5)
    places: list[np.ndarray] = []
    for index in range(count):
        row, column = divmod(index, across)
        middle = np.array([column - (across - 1) / 2, row - (rows - 1) / 2]) * (80 + gap, 120 + gap)
        place = _placed(_CARD, middle + chance.normal(0, shift, 2), chance.normal(0, turn))
        while kind != "touching" and any(_overlap(place, other) for other in places):
            place += (1, 0.5)
        places.append(place)
    return np.array(places)


def _around_board(chance: np.random.Generator, count: int) -> np.ndarray:
    places = [_BOARD]
    while len(places) <= count:
        direction = chance.normal(0, 1, 2)
        place = _placed(_CARD, (0, 0), chance.uniform(0, 360))
        while any(_overlap(place, other) for other in places):
            place += 6 * direction / np.hypot(*direction)
        if np.abs(place).max() < 380:
            places.append(place)
    return np.array(places[1:])


def _face(chance: np.random.Generator, picture: np.ndarray) -> np.ndarray:
    """A part of the picture, right to the card's edge. Some are made dark, and some pale."""
    height = int(min(picture.shape[0], picture.shape[1] * 1.5) * chance.uniform(0.75, 1))
    width = height * 2 // 3
    top, left = chance.integers(np.array(picture.shape[:2]) - (height, width) + 1)
    part = picture[top : top + height, left : left + width]
    face = cv2.resize(part, (240, 360), interpolation=cv2.INTER_AREA).astype(np.float32)
    black, white = chance.choice([(15, 240), (15, 130), (120, 245)], p=(0.7, 0.15, 0.15))
    return black + face * (white - black) / 255


def _board(chance: np.random.Generator, picture: np.ndarray) -> np.ndarray:
    board = cv2.resize(picture, (792, 612))
    for number, stone in enumerate(chance.integers(50, (740, 560), (30, 2)).tolist()):
        cv2.ellipse(board, stone, (36, 28), 0, 0, 360, (205, 200, 180), -1, cv2.LINE_AA)
        cv2.putText(board, str(number), (stone[0] - 18, stone[1] + 10), 0, 0.9, (40, 40, 40), 2)
    return board


def _crowd(
    chance: np.random.Generator, canvas: _Canvas, cards: np.ndarray, pictures: list[np.ndarray]
) -> None:
    low, high = cards.min(axis=(0, 1)), cards.max(axis=(0, 1))
    backdrop = _placed(np.sign(_CARD) * (600, 400), (0, 0), chance.normal(0, 3))
    if chance.random() < 0.6:
        backdrop[:, 1] += low[1] - 470
    canvas.lay(pictures.pop(), backdrop, thickness=0)
    for number, card in enumerate(cards, 1):
        token = np.full((105, 75, 3), (235, 225, 200), np.uint8)
        cv2.putText(token, str(number), (8, 72), 0, 1.6, (60, 30, 20), 4)
        canvas.lay(
            token, _placed(_CARD * 0.3, card[2:].mean(axis=0) + np.array([0, 21]), chance.normal(0, 9)), 2
        )
    back = _face(chance, pictures.pop())
    for side in (-1, 1):
        middle = (side * (high[0] + chance.uniform(80, 130)), chance.uniform(low[1], high[1] + 100))
        canvas.lay(back, _placed(_CARD, middle, chance.uniform(0, 360)), thickness=3)


def _clutter(chance: np.random.Generator, canvas: _Canvas, cards: np.ndarray, picture: np.ndarray) -> None:
    """Each thing is its width, height and corner radius in millimetres."""
    token, coaster, phone, pencil = (26, 34, 4), (95, 95, 46), (72, 150, 10), (8, 170, 2)
    napkin, box, rabbit = (160, 160, 1), (277, 277, 1), (16, 28, 7)
    taken = [*cards]
    things = [token] * 5 + [rabbit] * 4 + [coaster, phone, pencil, napkin, box]
    for index in chance.permutation(len(things))[: chance.integers(3, 12)]:
        width, height, radius = things[index]
        middle = chance.uniform(cards.min(axis=(0, 1)) - 120, cards.max(axis=(0, 1)) + 120)
        place = _placed(np.sign(_CARD) * (width, height) / 2, middle, chance.uniform(0, 360))
        if any(_overlap(place, other) for other in taken):
            continue
        size = (width * _PIXELS_A_MILLIMETRE, height * _PIXELS_A_MILLIMETRE)
        look = chance.uniform(20, 240, 3) + 6 * noise(chance, size, (5, 5))[..., None]
        canvas.lay(cv2.resize(picture, size) if things[index] == box else look, place, 2, radius)
        taken.append(place)
