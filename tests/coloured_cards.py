"""Plain photos in which each card has a hue of its own, so that a test can tell which picture stands where.

Each card is light at its top and dark at its foot.
"""

import colorsys
import io
import math

from PIL import Image, ImageDraw, ImageStat

HUES = 12
_WIDTH, _HEIGHT = 240, 360
_GAP = 70


def corners(count):
    """Where `photo` puts the cards, in reading order."""
    across = _across(count)
    places = [divmod(index, across) for index in range(count)]
    tops = [(_GAP + column * (_WIDTH + _GAP), _GAP + row * (_HEIGHT + _GAP)) for row, column in places]
    return [[[x, y], [x + _WIDTH, y], [x + _WIDTH, y + _HEIGHT], [x, y + _HEIGHT]] for x, y in tops]


def table(hues):
    """A hue is a number below `HUES`. `None` leaves its place empty."""
    across = _across(len(hues))
    size = (_GAP + across * (_WIDTH + _GAP), _GAP + math.ceil(len(hues) / across) * (_HEIGHT + _GAP))
    picture = Image.new("RGB", size, (196, 192, 186))
    shape = Image.new("L", (_WIDTH, _HEIGHT))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, _WIDTH - 1, _HEIGHT - 1), 12, fill=255)
    for hue, card in zip(hues, corners(len(hues)), strict=True):
        if hue is not None:
            picture.paste(_card(hue), tuple(card[0]), shape)
    return picture


def photo(hues, kind="JPEG", **options):
    return encoded(table(hues), kind, **options)


def encoded(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def hue_of(data):
    red, green, blue = ImageStat.Stat(Image.open(io.BytesIO(data)).convert("RGB")).mean
    return round(colorsys.rgb_to_hsv(red, green, blue)[0] * HUES) % HUES


def is_upright(data):
    top, foot = Image.open(io.BytesIO(data)).convert("L").resize((1, 2), Image.Resampling.BOX).tobytes()
    return top > foot


def _across(count):
    return 3 if count <= 6 else 4


def _card(hue):
    def colour(saturation, value):
        return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(hue / HUES, saturation, value))

    card = Image.new("RGB", (_WIDTH, _HEIGHT))
    pen = ImageDraw.Draw(card)
    for row in range(_HEIGHT):
        pen.line((0, row, _WIDTH, row), colour(0.8, 0.9 - 0.5 * row / _HEIGHT))
    pen.ellipse((60, 40, 140, 120), colour(0.3, 1))
    pen.polygon([(30, 320), (130, 200), (210, 320)], colour(0.9, 0.25))
    return card
