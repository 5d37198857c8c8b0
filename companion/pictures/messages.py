"""What the photo process is asked, what it answers, and its limits."""

from typing import Literal

from msgspec import Struct

MOST_BYTES = 25_000_000
#: A JPEG can be shrunk while it is decoded. A PNG or WebP has to fit in memory whole.
MOST_JPEG_PIXELS = 120_000_000
MOST_PIXELS = 26_000_000
MOST_CARDS = 100
MOST_MEMORY = 640_000_000
MOST_SECONDS = 60

#: x and y, in the pixels of the photo as its EXIF orientation shows it.
Point = tuple[float, float]
#: Clockwise from the card's own top left, so the first side is a short one.
Corners = tuple[Point, Point, Point, Point]
PhotoFault = Literal[
    "not_a_photo", "heic_photo", "photo_too_large", "photo_too_many_pixels", "bad_corners", "photo_failed"
]


class PhotoError(Exception):
    """`limit` is in megabytes for `photo_too_large`, and in megapixels for `photo_too_many_pixels`."""

    def __init__(self, code: PhotoFault, limit: int | None = None) -> None:
        super().__init__(code, limit)
        self.code = code
        self.limit = limit


class Find(Struct, tag=True):
    photo: bytes
    count: int | None


class FindAt(Struct, tag=True):
    photo: bytes
    point: Point
    known: list[Corners]


class Cut(Struct, tag=True):
    photo: bytes
    cards: list[Corners]
    most_bytes: int


class Found(Struct, frozen=True, tag=True):
    width: int
    height: int
    #: In reading order.
    cards: list[Corners]


class Crop(Struct, frozen=True):
    """One upright card as two WebP files, with no metadata."""

    large: bytes
    small: bytes


class Crops(Struct, tag=True):
    crops: list[Crop]


class Failure(Struct, tag=True):
    code: PhotoFault
    limit: int | None = None


Job = Find | FindAt | Cut
Answer = Found | Crops | Failure
