"""From a file's bytes to upright pixels, within the limits."""

import io
import struct
from contextlib import suppress
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import ExifTags, Image, ImageCms, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from companion.pictures.messages import MOST_JPEG_PIXELS, MOST_PIXELS, Corners, PhotoError
from companion.pictures.vision.geometry import Array

_FORMATS = ("JPEG", "PNG", "WEBP")
#: Pillow calls a JPEG with a depth or gain map, as phones write them, an MPO.
_JPEGS = ("JPEG", "MPO")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1")
#: Rows that libjpeg never reached, and those for which its data had run out.
_NO_DATA = ((0, 0, 0), (128, 128, 128))
_SIDEWAYS = (5, 6, 7, 8)
# Our own limits are checked before any pixel is decoded.
Image.MAX_IMAGE_PIXELS = None


@dataclass(frozen=True)
class Photo:
    #: RGB, upright, and perhaps shrunk.
    pixels: Array
    #: The upright size before shrinking, which is what corners are given in.
    width: int
    height: int

    def to_pixels(self, points: ArrayLike) -> Array:
        """OpenCV counts from the middle of the first pixel, and everyone else from its corner."""
        places: Array = np.asarray(points, float) * self._scale() - 0.5
        if not (np.abs(places) < 10 * max(self.pixels.shape)).all():
            raise PhotoError("bad_corners")
        return places

    def to_corners(self, card: Array) -> Corners:
        first, second, third, fourth = ((x, y) for x, y in ((card + 0.5) / self._scale()).round(1).tolist())
        return first, second, third, fourth

    def _scale(self) -> Array:
        return np.array([self.pixels.shape[1] / self.width, self.pixels.shape[0] / self.height])


def decode(file: bytes, longest_side: int) -> Photo:
    if file[4:8] == b"ftyp" and file[8:12] in _HEIC_BRANDS:
        raise PhotoError("heic_photo")
    try:
        return _decode(Image.open(io.BytesIO(file), formats=_FORMATS), longest_side)
    except MemoryError:
        raise PhotoError("photo_too_many_pixels", MOST_PIXELS // 1_000_000) from None
    except (OSError, ValueError, SyntaxError):
        raise PhotoError("not_a_photo") from None


def _decode(image: Image.Image, longest_side: int) -> Photo:
    width, height = image.size
    limit = MOST_JPEG_PIXELS if image.format in _JPEGS else MOST_PIXELS
    if width * height > limit:
        raise PhotoError("photo_too_many_pixels", limit // 1_000_000)
    scale = min(1, longest_side / max(width, height))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    image.draft("RGB", size)
    _load(image)
    orientation = _orientation(image)
    if image.mode == "I;16":
        # Pillow would clip sixteen bits of grey, not scale them.
        image = image.point(lambda level: level / 256)
    profile = image.info.get("icc_profile")
    if image.mode != "RGB":
        image = image.convert("RGB")
    image = Image.fromarray(cv2.resize(np.asarray(image), size, interpolation=cv2.INTER_AREA))
    if profile:
        # Phones save Display P3, whose numbers look dull as sRGB. A broken profile spoils no photo.
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(
                image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True
            )
    # Only the orientation is handed on: Pillow would rewrite all the other tags, and trips over odd ones.
    image.getexif()[ExifTags.Base.Orientation] = orientation
    if orientation in _SIDEWAYS:
        width, height = height, width
    return Photo(np.asarray(ImageOps.exif_transpose(image)), width, height)


def _load(image: Image.Image) -> None:
    """Some phones end a JPEG with data of their own, and no end marker. Every row is there by then."""
    try:
        image.load()
    except OSError:
        if not isinstance(image, JpegImageFile):
            raise
        image.tile = []
        last_row = image.crop((0, image.height - 1, image.width, image.height)).convert("RGB")
        if any(colour in _NO_DATA for _, colour in last_row.getcolors(1) or ()):
            raise


def _orientation(image: Image.Image) -> object:
    try:
        return image.getexif().get(ExifTags.Base.Orientation)
    except (SyntaxError, struct.error):
        return None
