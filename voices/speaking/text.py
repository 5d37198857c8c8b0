"""Makes any text safe for a synthesiser: words and punctuation stay, and nothing can be a command."""

import re
import textwrap
import unicodedata

MAX_LETTERS = 2000
_LONGEST_PIECE = 200
#: Anything shorter is more likely an abbreviation than a sentence.
_SHORTEST_PIECE = 10
#: Nothing is heard until the first piece has been made, so a long first sentence is broken at an early comma.
_OPENING = re.compile(r"(?=.{45})(.{10,25}?,) (.{10,})")
#: Piper and macOS obey [[...]], SAPI and espeak <...>; older engines {...} and backslashes.
_MARKUP = frozenset("[]<>{}\\|^`~*_")
_SPOKEN_SYMBOLS = frozenset("+=°×÷")


def plain(text: str) -> str:
    """`text` without markup, control characters and emoji, cut at `MAX_LETTERS`."""
    # Normalised first: a full-width bracket must not turn into a real one later.
    letters = unicodedata.normalize("NFKC", text[:MAX_LETTERS])
    return " ".join("".join(map(_keep, letters)).split())[:MAX_LETTERS]


def split(text: str) -> list[str]:
    """The sentences of `text` that have something to say, none of them very long."""
    pieces: list[str] = []
    for piece in re.split(r"(?<=\S[.!?])(?<!\b[A-Z]\.)\s+(?=[\w¿¡“«„\"])", text):
        if pieces and len(pieces[-1]) < _SHORTEST_PIECE:
            pieces[-1] += f" {piece}"
        else:
            pieces.append(piece)
    if pieces and (opening := _OPENING.match(pieces[0])):
        pieces[:1] = opening.groups()
    wrapped = [part for piece in pieces for part in textwrap.wrap(piece, _LONGEST_PIECE)]
    return [piece for piece in wrapped if any(map(str.isalnum, piece))]


def _keep(letter: str) -> str:
    category = unicodedata.category(letter)
    if category == "Cf" or unicodedata.name(letter, "").startswith(
        ("VARIATION SELECTOR", "COMBINING ENCLOSING")
    ):
        return ""
    speakable = category[0] in "LMNP" or category == "Sc" or letter in _SPOKEN_SYMBOLS
    return letter if speakable and letter not in _MARKUP else " "
