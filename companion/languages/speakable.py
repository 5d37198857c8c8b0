"""Names as a person would say them. A synthesiser spells out capitals, numerals and other scripts."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from anyascii import anyascii

from companion.game.views import PlayerView
from companion.languages.catalogue import catalogue

#: Scripts that leave out their vowels, so that the letters alone do not give the sound.
_WITHOUT_VOWELS = ("ARABIC", "HEBREW", "SYRIAC")
_KANA = ("HIRAGANA", "KATAKANA")
_NUMERALS = (
    "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X",
    "XI", "XII", "XIII", "XIV", "XV", "XVI", "XVII", "XVIII", "XIX", "XX",
)  # fmt: skip


def of_player(player: PlayerView, table: Sequence[PlayerView], language: str) -> str:
    """Their own `say`, or their name, or else their colour: also where two names would sound alike."""
    said = spoken(player.say or player.name, language)
    others = [spoken(other.say or other.name, language) for other in table if other.seat != player.seat]
    if said and (said == player.name or said not in others):
        return said
    return str(catalogue(language, "narration")["colour"][player.colour])


@lru_cache(maxsize=512)
def spoken(name: str, language: str) -> str | None:
    """None where the name gives nothing to say."""
    plain = unicodedata.normalize("NFKC", name)
    scripts = {_script(letter) for letter in plain if letter.isalpha()}
    # Beside kana, Chinese characters are Japanese, whose readings cannot be told from the characters.
    unreadable = scripts.intersection(_WITHOUT_VOWELS) or ("CJK" in scripts and scripts.intersection(_KANA))
    words = "".join(_readable(letter, latin_only=bool(unreadable)) for letter in plain).split()
    said = " ".join(_word(words, index, language) for index in range(len(words))).strip(" .-'’")
    if not any(letter.isalnum() for letter in said):
        return None
    return said


def can_be_read(text: str) -> bool:
    """Whether a voice of the table's language can read the text out."""
    letters = [letter for letter in unicodedata.normalize("NFKC", text) if letter.isalnum()]
    return bool(letters) and all(letter.isdigit() or _script(letter) == "LATIN" for letter in letters)


def without_shouting(text: str) -> str:
    """Text in capitals throughout would be spelled out. A short word on its own may be initials."""
    if text.isupper() and len(text) > 4:
        return text.capitalize()
    return text


def _script(letter: str) -> str:
    return re.split(r"[ -]", unicodedata.name(letter, ""))[0]


def _readable(letter: str, *, latin_only: bool) -> str:
    category = unicodedata.category(letter)
    if _script(letter) == "LATIN" or letter in "0123456789.-'’&":
        return letter
    if category == "Cf":
        return ""
    if category[0] not in "LM" and category != "Nd":
        return " "
    if latin_only:
        return ""
    return re.sub(r"[^A-Za-z0-9]", "", anyascii(letter))


def _word(words: list[str], index: int, language: str) -> str:
    word = words[index]
    ways = catalogue(language, "narration")["names"]
    bare = word.rstrip(".")
    titles = dict(pair.split() for pair in ways["titles"].split(", "))
    if len(words) > 1 and bare.casefold() in titles:
        return str(titles[bare.casefold()])
    if _is_a_numeral(words, index):
        return str(ways["ordinals"].split(", ")[_NUMERALS.index(bare)])
    if word.isupper():
        return word if _is_initials(bare) else word.title()
    # Each character of a Chinese or Korean name comes with a capital of its own.
    if re.search(r"[a-z][A-Z]", word):
        return word[0] + word[1:].lower()
    return word


def _is_a_numeral(words: list[str], index: int) -> bool:
    """A lone V or X is more often an initial, and "XI" or "VI" in a name in capitals is a name."""
    word = words[index]
    if index == 0 or word not in _NUMERALS or word in ("V", "X"):
        return False
    return not (word in ("XI", "VI") and words[index - 1].isupper())


def _is_initials(word: str) -> bool:
    letters = anyascii(word)
    return "." in letters or not re.search("[AEIOUY]", letters) or bool(re.fullmatch("[A-Z][CJK]", letters))
