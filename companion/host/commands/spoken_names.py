"""New players' names, out of the words that were heard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from companion.game.state import Colour
from companion.game.text import name_key
from companion.languages.catalogue import catalogue
from voices.heard import SIGN, Match

_MOST_WORDS = 4


@dataclass(frozen=True)
class Person:
    name: str
    #: Whether the recogniser itself took it for a name.
    capital: bool
    colour: Colour | None = None


def people_in(reading: Match, language: str, regulars: Sequence[str]) -> list[Person]:
    """Nobody, if any of the words cannot be a name."""
    people: list[Person] = []
    joined = False
    for role, value in ((part.role, part.value) for part in reading.parts if part.role != SIGN):
        if role == "colour" and people:
            people[-1] = replace(people[-1], colour=cast(Colour, value))
        elif role == "text":
            people += [Person(name, name[:1].isupper()) for name in _listed(value, language)]
        elif role == "word":
            whole = None
            if people and not joined:
                whole = _one_name(people[-1].name, value, reading.text, language)
            if whole:
                people[-1] = replace(people[-1], name=whole)
            else:
                people.append(Person(value, value[:1].isupper()))
        joined = role in ("join", "colour")
    unique = {}
    for person in people:
        name = person.name if person.name in regulars else tidy(person.name, language)
        if not name:
            return []
        unique[name_key(name)] = replace(person, name=name)
    return list(unique.values())


def tidy(text: str, language: str) -> str | None:
    words = text.strip(' .,!?…¡¿"“”«»').split()
    if not 0 < len(words) <= _MOST_WORDS:
        return None
    if any(word.casefold().replace("’", "'") in _words(language, "not_names") for word in words):
        return None
    return " ".join(word[:1].upper() + word[1:] for word in words)


def spelled(text: str, language: str) -> str | None:
    """A recogniser writes "M-I-A", "M. I. A." or "MIA"."""
    letters = ""
    times = 1
    pieces = re.findall(r"[^\W\d_]+", text)
    for piece in pieces:
        if piece.casefold() in _words(language, "double"):
            times = 2
        elif len(piece) == 1 or piece.isupper() or len(pieces) == 1:
            letters += piece * times
            times = 1
        else:
            return None
    return letters.capitalize() or None


def _listed(text: str, language: str) -> list[str]:
    ands = "|".join(_words(language, "and"))
    return [name.strip() for name in re.split(rf",|\s(?:{ands})\s", text) if name.strip(" .")]


def _one_name(first: str, second: str, sentence: str, language: str) -> str | None:
    """Two words are one name after a title or with a hyphen. A missing comma alone shows too little."""
    if first.casefold() in _words(language, "titles"):
        return f"{first} {second}"
    written = re.search(rf"{re.escape(first)}([ -]){re.escape(second)}", sentence)
    if written is None:
        return None
    # A comma among the first words belongs to "Okay, we are".
    commas_between_names = "," in " ".join(sentence.split()[2:])
    grandpa_joe = first.casefold() in _words(language, "family") and commas_between_names
    if written[1] == "-" or grandpa_joe:
        return written[0]
    return None


def _words(language: str, kind: str) -> list[str]:
    return str(catalogue(language, "listening")["names"][kind]).split()
