"""Picks the names, numbers and other terms out of a sentence, so that only its wording is compared."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from voices.messages import Choice

_STAND_INS = {"name": "alex", "word": "alex", "amount": "3"}


@dataclass(frozen=True)
class Token:
    """A word, or the words of one term."""

    text: str
    role: str = ""
    value: str = ""


class Wording:
    def __init__(self, samples: Iterable[str], terms: Iterable[Choice]) -> None:
        text = " ".join(samples)
        slots = set(re.findall(r"\{(\w+)\}", text))
        self._known = set(re.findall(r"\w+", text.lower()))
        self._terms: dict[str, tuple[str, str]] = {}
        self._stand_ins = dict(_STAND_INS)
        for term in terms:
            role, _, value = term.key.partition("=")
            self._terms |= {_spaced(words).lower(): (role, value) for words in term.phrases}
            if role in slots:
                self._stand_ins.setdefault(role, term.phrases[0].lower())

    def of_sample(self, sample: str) -> str:
        return self.plain(self.tokens(sample.format_map(self._stand_ins).lower(), {}))

    def tokens(self, text: str, names: dict[str, str]) -> list[Token]:
        """`names` has the player for each way to call one. An unknown word with a capital is a `word`."""
        called = {_spaced(words).lower(): ("name", name) for words, name in names.items()}
        # German has no apostrophe in "Bens".
        terms = {f"{words}s": term for words, term in called.items()} | self._terms | called
        longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
        tokens = []
        for words in re.findall(rf"(?i)(?<!\w)(?:{longest_first})(?!\w)|\w+|'", _spaced(text)):
            if words.lower() in terms:
                tokens.append(Token(words, *terms[words.lower()]))
            elif words.isdecimal():
                tokens.append(Token(words, "amount", words))
            elif words[0].isupper() and words.lower() not in self._known:
                tokens.append(Token(words, "word", words))
            else:
                tokens.append(Token(words))
        return tokens

    def plain(self, tokens: Iterable[Token]) -> str:
        words = (self._stand_ins.get(token.role, token.text.lower()) for token in tokens)
        return " ".join(words).replace(" ' ", "'")


def _spaced(text: str) -> str:
    return text.replace("-", " ").replace("’", "'")
