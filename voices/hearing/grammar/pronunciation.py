"""Every way in which a recogniser might spell a name, from how the narrator says it.

Both of the narrator's voices get their sounds from eSpeak NG, so that is asked here too.
"""

import re
import subprocess
from functools import lru_cache

_SECONDS_TO_ANSWER = 5
_SOUNDS_IN_A_LONG_NAME = 5
_VOICES = {"en": "en-us"}
# Spellings in English, French, German and Spanish together.
_SPELLINGS = {
    "aɪ": "i|y|ai|ay|ei|ey|igh|ie|ye",
    "eɪ": "a|ay|ai|ey|e|ei|eh",
    "ɔɪ ɔø": "oi|oy|eu",
    "aʊ": "ow|ou|au|ao",
    "oʊ əʊ o": "o|oh|ow|oe|oa|au|eau",
    "ɑ̃": "an|en|am|on",
    "ɛ̃ œ̃": "in|ain|en|un|im",
    "ɔ̃": "on|om",
    "a ɑ æ": "a|ah|aa|ar",
    "ɐ ə ʌ ᵻ": "a|e|u|o|i|ah|uh|ar|er",
    "ɛ e": "e|eh|ai|ea|a",
    "i": "i|ee|ea|e|y|ie|ey|ei",
    "ɪ": "i|y|e",
    "ɔ ɒ": "o|aw|au|a|or",
    "u ʊ": "u|oo|ou|ew|ue",
    "y ʏ": "u|ue|y",
    "ø œ": "eu|o|oe",
    "ɜ ɚ ɝ": "er|ir|ur|or|ar",
    "tʃ": "ch|tch|tsch",
    "dʒ": "j|g|dg|dj",
    "ts": "ts|z|tz",
    "ks": "x|ks|cks|cs|ques",
    "ʃ": "sh|ch|sch",
    "ʒ": "j|g|zh",
    "x ç χ": "ch|j|h|g",
    "θ": "th|z|c",
    "ð": "th|d",
    "ŋ": "ng|n",
    "ɲ": "gn|n|ny",
    "ʎ": "ll|y",
    "j ʝ": "y|i|j|ll",
    "w ɥ": "w|u|ou|wh",
    "ɹ r ʁ ʀ": "r|rr",
    "ɾ": "r|t|tt|d|dd",
    "k": "k|c|ck|ch|qu",
    "ɡ g ɣ": "g|gg|gu",
    "f": "f|ff|ph",
    "v": "v|w",
    "b β": "b|bb",
    "s": "s|ss|c",
    "z": "z|s|zz",
    "t": "t|tt|th",
    "h": "h",
    **{letter: f"{letter}|{letter * 2}" for letter in "dlmnp"},
}
_BY_SOUND = {sound: spelt for sounds, spelt in _SPELLINGS.items() for sound in sounds.split()}
_SOUND = re.compile("|".join(sorted(_BY_SOUND, key=len, reverse=True)) + "| ")
_SHORT_VOWELS = set("aɑæɐəʌᵻɛeɔɒɪ")
# eSpeak notes a change of language as "(en)".
_LANGUAGE_NOTE = re.compile(r"\([a-z-]+\)")


@lru_cache(maxsize=512)
def spellings_of(name: str, language: str) -> str:
    """A template. Empty where eSpeak is missing, or has nothing to say."""
    sounds = _SOUND.findall(_sounds_of(name, language))
    if not sounds:
        return ""
    groups = ["[ ]" if sound == " " else f"({_BY_SOUND[sound]})" for sound in sounds]
    silent_ending = "[e]" if groups[-1][1] not in "aeiou" else ""
    if silent_ending and len(groups) >= _SOUNDS_IN_A_LONG_NAME:
        # A last consonant is often swallowed, and a long name can do without it.
        groups[-1] = f"[{groups[-1]}]"
    return "".join(groups) + silent_ending


def are_said_alike(this: str, that: str, language: str) -> bool:
    """Short vowels differ from one accent to the next, as in "Mum" and "Mom", so they count as one."""
    these, those = (_SOUND.findall(_sounds_of(name, language).replace(" ", "")) for name in (this, that))
    return _roughly(these) == _roughly(those)


def _roughly(sounds: list[str]) -> list[str]:
    return ["a" if sound in _SHORT_VOWELS else _BY_SOUND[sound] for sound in sounds]


@lru_cache(maxsize=512)
def _sounds_of(name: str, language: str) -> str:
    command = ["espeak-ng", "-q", "--ipa", "--stdin", "-b", "1", "-v", _VOICES.get(language, language)]
    # Only its letters, since eSpeak takes brackets for orders.
    letters = " ".join(re.findall(r"[\w'’]+", name.title()))
    try:
        result = subprocess.run(
            command, input=letters, capture_output=True, encoding="utf-8", timeout=_SECONDS_TO_ANSWER
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return _LANGUAGE_NOTE.sub("", result.stdout).strip()
