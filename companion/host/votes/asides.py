"""What little can be told from words that fit no template."""

import re
from dataclasses import dataclass

from companion.languages.catalogue import catalogue
from voices.heard import OtherWords
from voices.hearing.grammar.phonetics import words


@dataclass(frozen=True)
class Aside:
    names: tuple[str, ...]
    #: Whether it may take back what came before it, and whether it may hold a vote.
    objects: bool
    tells_of_votes: bool


def read(other: OtherWords, language: str) -> Aside:
    text = other.text.casefold().replace("’", "'")
    said, lists = words(text), catalogue(language, "listening")["asides"]

    def holds(kind: str) -> bool:
        return not set(said).isdisjoint(lists[kind].split())

    # "No, look again" objects, and "no idea how" does not. A name by itself may be the one that was meant.
    short = [phrase for phrase in map(words, re.split(r"[,.!?]", text)) if 0 < len(phrase) <= 2]
    denies = any(word in lists["denying"].split() for phrase in short for word in phrase)
    is_a_name = len(said) == len(other.names) == 1 and other.names[0].casefold() != said[0]
    objects = holds("objecting") or denies or is_a_name or (holds("denying") and holds("voting"))
    return Aside(other.names, objects, objects or holds("voting") or (holds("denying") and bool(other.names)))
