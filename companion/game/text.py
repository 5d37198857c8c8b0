"""What counts as a name or a clue."""

import unicodedata

from companion.game.refusal import Malformed

LONGEST_NAME = 60
LONGEST_CLUE = 500
# Letters and marks that draw nothing, so could pass one name off as another.
_BLANKS = frozenset("\u034f\u115f\u1160\u2800\u3164\ufe0e\ufe0f\uffa0")
# Keyboards differ in which apostrophe and hyphen they give.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u02bb\u00b4`\u2032", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
# These would turn the direction of the text around a name or a clue.
_NO_DIRECTION = dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)))


def name_key(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    seen = "".join(
        c for c in name.translate(_PLAIN_MARKS) if c not in _BLANKS and unicodedata.category(c) != "Cf"
    )
    return " ".join(unicodedata.normalize("NFKC", seen).casefold().split())


def clean_name(name: str) -> str:
    return _clean(name, LONGEST_NAME, empty="name_empty", long="name_too_long")


def clean_clue(clue: str) -> str:
    return _clean(clue, LONGEST_CLUE, empty="clue_empty", long="clue_too_long")


def _clean(text: str, limit: int, *, empty: str, long: str) -> str:
    text = " ".join(text.translate(_NO_DIRECTION).split())
    if len(text) > limit:
        raise Malformed(long, limit=limit)
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise Malformed("control_characters")
    if not name_key(text):
        raise Malformed(empty)
    return text
