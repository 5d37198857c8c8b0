"""QR codes for a page and for a terminal."""

from itertools import zip_longest
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from qrcode import QRCode

# Black on white from the fixed part of the palette, so that the terminal's theme cannot invert it.
_INK, _RESET = "\x1b[38;5;16;48;5;231m", "\x1b[0m"
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def terminal(url: str) -> str:
    """Lines of text, two rows of the code to a line, that scan on a light or a dark background."""
    rows = _code(url).get_matrix()
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows))
    lines = ("".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True)) for upper, lower in pairs)
    return "\n".join(f"{_INK}{line}{_RESET}" for line in lines)


def svg(text: str) -> str:
    """It has no size of its own, so it fills its box."""
    from qrcode.image.svg import SvgPathFillImage

    image = _code(text).make_image(SvgPathFillImage)
    attributes = image.get_image().attrib
    del attributes["width"], attributes["height"]
    return str(image.to_string(encoding="unicode"))


def _code(text: str) -> "QRCode[Any]":
    import qrcode  # It loads Pillow where that is installed, which start-up can do without.

    code: QRCode[Any] = qrcode.QRCode(border=4)
    code.add_data(text)
    return code
