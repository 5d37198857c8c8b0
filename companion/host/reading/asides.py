"""What little can be told from words that fit no template."""

import re
from dataclasses import dataclass
from itertools import pairwise

from companion.languages.catalogue import catalogue
from voices.heard import OtherWords
from voices.hearing.grammar.phonetics import words

_SHORT = 3


@dataclass(frozen=True)
class Aside:
    names: tuple[str, ...]
    #: Those of them that are more than a card's owner.
    subjects: tuple[str, ...]
    #: Whether it may take back what came before it, and whether it may hold a vote.
    objects: bool
    tells_of_votes: bool
    #: Whether what comes after it may be a mere guess.
    hedges: bool
    names_a_card: bool
    #: Whether it breaks off after a verb, whose name may have gone to the next clause.
    lacks_a_name: bool


def read(other: OtherWords, language: str) -> Aside:
    text = other.text.casefold().replace("’", "'")
    said, lists = words(text), catalogue(language, "listening")["asides"]

    def holds(kind: str) -> bool:
        return not set(said).isdisjoint(lists[kind].split())

    # "No, look again" objects, and "no idea how" does not. A name's card by itself may be the one meant.
    short = [phrase for phrase in map(words, re.split(r"[,.!?]", text)) if 0 < len(phrase) <= _SHORT]
    denying, remarking = (set(lists[kind].split()) for kind in ("denying", "remarking"))
    denies = any(denying.intersection(phrase) and remarking.isdisjoint(phrase) for phrase in short)
    denies |= bool(denying.intersection(said[:1])) and not holds("remarking")
    is_a_card = any(phrase == [f"{name.casefold()}'s"] for phrase in short for name in other.names)
    objects = holds("objecting") or denies or is_a_card or (holds("denying") and holds("voting"))
    tells_of_votes = objects or holds("voting") or (holds("denying") and bool(other.names))
    owners = {
        word for verb, word in pairwise(said) if verb in lists["voting"].split() and word.endswith("'s")
    }
    subjects = tuple(name for name in other.names if f"{name.casefold()}'s" not in owners)
    goes_on = not text.endswith((".", "!", "?"))
    hedges = holds("hedging") and goes_on
    lacks_a_name = goes_on and not set(said[-1:]).isdisjoint(lists["voting"].split())
    names_a_card = any(f"{name.casefold()}'s" in said for name in other.names) or holds("voting")
    return Aside(other.names, subjects, objects, tells_of_votes, hedges, names_a_card, lacks_a_name)
