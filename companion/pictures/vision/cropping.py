"""One card, straightened and compressed to fit a number of bytes."""

import io

import cv2
import numpy as np
from PIL import Image

from companion.pictures.messages import Crop, PhotoError
from companion.pictures.vision import geometry
from companion.pictures.vision.geometry import Array

_LARGE_HEIGHT = 720
_SMALL_HEIGHT = 240
_SMALL_BYTES = 6_000
_QUALITIES = (80, 60, 40)
#: Trimmed from each side, as a share of the card, so that no sliver of the table shows.
_TRIM = 0.01


def crop(pixels: Array, card: Array, most_bytes: int) -> Crop:
    if not geometry.is_clockwise_and_convex(card):
        raise PhotoError("bad_corners")
    height = int(np.clip(geometry.side_lengths(card).max(), _SMALL_HEIGHT, 2 * _LARGE_HEIGHT))
    size = np.array([height * 2 // 3, height])
    target = (geometry.UNIT_SQUARE * (1 + 2 * _TRIM) - _TRIM) * size - 0.5
    straight = cv2.warpPerspective(
        pixels,
        geometry.homography(card, target),
        size.tolist(),
        flags=cv2.INTER_CUBIC,
        borderMode=cv2.BORDER_REPLICATE,
    )
    image = Image.fromarray(straight)
    large = _compress(image, min(height, _LARGE_HEIGHT), most_bytes)
    return Crop(large, _compress(image, _SMALL_HEIGHT, _SMALL_BYTES))


def _compress(image: Image.Image, height: int, most_bytes: int) -> bytes:
    """Give up quality first, and then size."""
    while True:
        third = height // 3
        sized = image.resize((2 * third, 3 * third), Image.Resampling.LANCZOS)
        for quality in _QUALITIES:
            file = io.BytesIO()
            sized.save(file, "WEBP", quality=quality, method=2)
            if file.tell() <= most_bytes:
                return file.getvalue()
        height = height * 4 // 5
