"""New players' names, out of the words that were heard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from rapidfuzz import fuzz, process

from companion.game.state import Colour
from companion.game.text import name_key
from companion.host.state.request import Request
from companion.host.turn import Turn
from companion.languages import samples
from companion.languages.catalogue import catalogue

_MOST_WORDS = 4
_NEARLY = 85


@dataclass(frozen=True)
class Person:
    name: str
    colour: Colour | None = None
    #: Whether they were only called "me".
    is_speaker: bool = False


def people_in(request: Request, language: str, regulars: Sequence[str] = ()) -> list[Person]:
    """Nobody, if any of the words cannot be a name."""
    unique = {}
    for person in _as_heard(request, language):
        known = person.is_speaker or person.name in (*regulars, *request.values("name"))
        name = person.name if known else tidy(person.name, language)
        if not name:
            return []
        unique[name_key(name)] = replace(person, name=name)
    return list(unique.values())


def at_the_table(turn: Turn, request: Request) -> list[Person]:
    """In a list of everyone, "me" is the one player who is not named. With none left, it is no one more."""
    people = people_in(request, turn.language, [regular.name for regular in turn.scene.regulars])
    unnamed = [player for player in turn.view.players if all(player.name != p.name for p in people)]
    if len(unnamed) > 1:
        return people
    speaker = [Person(player.name) for player in unnamed]
    return [meant for person in people for meant in (speaker if person.is_speaker else [person])]


def look_like_names(request: Request, language: str, known: Sequence[str]) -> bool:
    """Whether each has a capital and is no everyday word, or is a name whatever its letters."""
    colours = catalogue(language, "narration")["colour"].values()
    names = {name_key(name) for name in (*known, *colours, *_kin(language), *_words(language, "titles"))}
    return bool(people_in(request, language, known)) and all(
        person.is_speaker
        or (person.name[0] != person.name[0].lower() and not _is_everyday(person.name, language))
        or name_key(person.name.split()[0]) in names
        or person.name in known
        for person in _as_heard(request, language)
    )


def is_family(request: Request, language: str) -> bool:
    return (request.value("text") or request.value("word")).casefold() in _kin(language)


def nearly_family(word: str, language: str) -> str | None:
    """A recogniser writes "Mike is dead" for "Mike is Dad"."""
    near = process.extractOne(word, _kin(language), scorer=fuzz.ratio, score_cutoff=_NEARLY)
    return near[0] if near and near[0] != word and word.islower() else None


def tidy(text: str, language: str) -> str | None:
    words = text.strip(' .,!?…¡¿"“”«»').split()
    if not 0 < len(words) <= _MOST_WORDS:
        return None
    if any(word.casefold().replace("’", "'") in _words(language, "not_names") for word in words):
        return None
    # A recogniser may write "DAD", where "TJ" is meant as it stands.
    words = [word.lower() if word.casefold() in _kin(language) else word for word in words]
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


def _as_heard(request: Request, language: str) -> list[Person]:
    people: list[Person] = []
    joined = False
    for role, value in request.parts:
        whole = None
        if role == "word" and people and not joined:
            whole = _one_name(people[-1].name, value, request.text, language)
        if whole:
            people[-1] = replace(people[-1], name=whole)
        elif role == "colour" and people:
            people[-1] = replace(people[-1], colour=cast(Colour, value))
        elif role == "text":
            people += map(Person, _listed(value, language))
        elif role == "word" or (role == "name" and request.key not in ("alias", "rename")):
            people.append(Person(value, is_speaker=value.casefold() in _words(language, "me")))
        joined = role in ("join", "colour")
    return people


def _listed(text: str, language: str) -> list[str]:
    ands = "|".join(_words(language, "and"))
    return [name.strip() for name in re.split(rf",|\s(?:{ands})\s", text) if name.strip(" .")]


def _one_name(first: str, second: str, sentence: str, language: str) -> str | None:
    """Two words are one name after a title or with a hyphen. A missing comma alone shows too little."""
    written = re.search(rf"{re.escape(first)}([ -]){re.escape(second)}", sentence)
    # "Auntie, Dylan" are two people, but nobody goes by "Mr" alone.
    goes_alone = first.casefold() in catalogue(language, "listening")["callings"].split()
    if first.casefold() in _words(language, "titles") and (written or not goes_alone):
        return f"{first} {second}"
    if written is None:
        return None
    # A comma among the first words belongs to "Okay, we are".
    commas_between_names = "," in " ".join(sentence.split()[2:])
    grandpa_joe = first.casefold() in _words(language, "family") and commas_between_names
    if written[1] == "-" or grandpa_joe:
        return written[0]
    return None


def _is_everyday(name: str, language: str) -> bool:
    """A recogniser that expects a name gives any word a capital, as in "this is Taking Ages"."""
    endings = tuple(_words(language, "not_endings"))
    words = set(re.findall(r"\w+", name.casefold())).difference(_words(language, "also_names"))
    return any(word in samples.words(language) or word.endswith(endings) for word in words)


def _kin(language: str) -> list[str]:
    return _words(language, "family") + _words(language, "parents")


def _words(language: str, kind: str) -> list[str]:
    return str(catalogue(language, "listening")["names"][kind]).split()
