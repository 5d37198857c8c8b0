"""A phone above a table: perspective, a lamp, a hand's shadow, and the faults of a small lens."""

import io

import cv2
import numpy as np
from PIL import Image

from benchmarks.pictures.art import noise


def aim(chance: np.random.Generator, points: np.ndarray, tilt: float, size: tuple[int, int]) -> np.ndarray:
    """The homography from the table's millimetres to a photo that holds all the points."""
    focal = max(size) * chance.uniform(0.65, 1.1)
    lens = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
    turns = np.radians([(0, 0, chance.normal(0, 3)), (-tilt, 0, 0), (0, 0, chance.normal(0, 6))])
    rotation = np.linalg.multi_dot([cv2.Rodrigues(turn)[0] for turn in turns])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2 + chance.normal(0, 15, 2)
    fill = chance.uniform(0.65, 0.96)
    distance = 250.0
    while True:
        place = np.array([0, 0, distance]) - rotation[:, :2] @ middle
        view = lens @ np.column_stack([rotation[:, :2], place])
        if (np.abs(project(view, points) / size - 0.5) < fill / 2).all():
            return view
        distance *= 1.03


def project(view: np.ndarray, points: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(float), view).reshape(points.shape)


def light(chance: np.random.Generator, photo: np.ndarray, gloss: np.ndarray) -> np.ndarray:
    """`gloss` says how much of the lamp's glare each pixel returns."""
    size = photo.shape[1::-1]
    small = np.array(size) // 8
    brightness = chance.uniform(0.7, 1.05) * (1 + 0.08 * noise(chance, small.tolist(), (3, 3)))
    if chance.random() < 0.6:
        shadow = np.zeros_like(brightness)
        hand = (small * chance.uniform(0.2, 0.8, 2)).astype(int)
        cv2.line(shadow, hand.tolist(), (int(chance.integers(small[0])), int(small[1]) + 20), 1, 24)
        for finger in hand + chance.integers(-30, 30, (4, 2)):
            cv2.line(shadow, hand.tolist(), finger.tolist(), 1, 7)
        brightness *= 1 - chance.uniform(0.2, 0.55) * cv2.GaussianBlur(shadow, None, chance.uniform(0.7, 5))
    warmth = chance.uniform(-0.03, 0.15)
    photo = (
        photo * cv2.resize(brightness, size)[..., None] * np.float32([1, 1 - warmth / 2, 1 - 1.5 * warmth])
    )
    if chance.random() < 0.6:
        places = np.dstack(np.meshgrid(np.arange(small[0]), np.arange(small[1])))
        away = (places - small * chance.uniform(0.25, 0.75, 2)) / chance.uniform(8, 35, 2)
        glare = chance.uniform(0.4, 1) * np.exp(-(away**2).sum(axis=2))
        photo += (255 - photo) * (cv2.resize(glare.astype(np.float32), size) * gloss)[..., None]
    return photo


def shoot(chance: np.random.Generator, photo: np.ndarray, points: np.ndarray) -> tuple[bytes, np.ndarray]:
    """The JPEG, and where the lens has moved the points to."""
    height, width = photo.shape[:2]
    lens = np.array([[max(width, height), 0, width / 2], [0, max(width, height), height / 2], [0, 0, 1]])
    bend = np.array([chance.uniform(-0.04, 0.04), 0, 0, 0])
    maps = cv2.initUndistortRectifyMap(lens, bend, None, lens, (width, height), cv2.CV_32FC1)
    photo = cv2.remap(photo, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    moved = cv2.undistortPoints(points.reshape(-1, 1, 2), lens, bend, P=lens).reshape(points.shape)
    photo = cv2.GaussianBlur(photo, None, chance.uniform(0.5, 1.6))
    if chance.random() < 0.25:
        shake = np.zeros((7, 7), np.float32)
        cv2.line(shake, (0, int(slant := chance.integers(7))), (6, 6 - int(slant)), 1)
        photo = cv2.filter2D(photo, -1, shake / shake.sum())
    photo += chance.uniform(1, 5) * chance.standard_normal(photo.shape, np.float32)
    photo += chance.uniform(0, 0.7) * (photo - cv2.GaussianBlur(photo, None, 2))
    file = io.BytesIO()
    Image.fromarray(photo.clip(0, 255).astype(np.uint8)).save(
        file, "JPEG", quality=int(chance.integers(70, 92))
    )
    return file.getvalue(), moved + 0.5
