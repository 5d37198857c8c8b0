"""An engine's words as phrases and other words, with how sure each part is. The same for every engine."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from voices.heard import SIGN, Match, OtherWords, Part, Piece, Sureness, weakest
from voices.hearing.grammar.paths import KEY, Found, Path
from voices.hearing.grammar.phonetics import WORD
from voices.hearing.grammar.phrases import FILLER, WORDING, Grammar
from voices.hearing.grammar.pronunciation import are_said_alike
from voices.hearing.grammar.spans import Place
from voices.hearing.grammar.templates import FREE_SLOTS

BREAK = re.compile(r"[.,!?;:…—–]|\s-|-\s")


@dataclass(frozen=True)
class Word:
    """A name has a capital."""

    text: str
    #: What is written between it and the next word. A comma stands for any break in the speech.
    after: str = " "
    sureness: Sureness = "sure"
    #: The name or the number that it stands for in a phrase. Filled in by `with_values`.
    value: str = ""

    @property
    def sign(self) -> str:
        if "?" in self.after:
            return "?"
        if re.search(r"(?<!\.)\.(?!\.)|!", self.after):
            return "."
        return "," if BREAK.search(self.after) else ""


def words_of(text: str) -> list[Word]:
    found = list(WORD.finditer(text))
    ends = [*(word.start() for word in found[1:]), len(text)]
    return [Word(word[0], text[word.end() : end]) for word, end in zip(found, ends, strict=False)]


def text_of(words: Sequence[Word]) -> str:
    return "".join(word.text + (word.after or " ") for word in words).strip()


def pieces_of(words: Sequence[Word], grammar: Grammar) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    done = 0
    for first, after in place_after(words, grammar).best.spans:
        pieces += _other_words(words[done:first], grammar)
        pieces.append(_match(words, range(first, after), grammar))
        done = after
    return (*pieces, *_other_words(words[done:], grammar))


def matches_of(words: Sequence[Word], grammar: Grammar) -> list[Match]:
    """Rivals too, which have no key."""
    return [piece for piece in pieces_of(words, grammar) if isinstance(piece, Match)]


def paths_of(words: Sequence[Word], grammar: Grammar) -> Iterator[tuple[int, Path]]:
    """Each phrase's first word, and the best way to read it."""
    for first, after in place_after(words, grammar).best.spans:
        yield first, grammar.graph.paths(text_of(words[first:after]))[0]


def with_values(words: Sequence[Word], grammar: Grammar) -> list[Word]:
    valued = list(words)
    for first, path in paths_of(words, grammar):
        for found in path.parts:
            is_valued = found.role != FILLER and (found.is_listed or found.role not in FREE_SLOTS)
            for index in found.words if is_valued else ():
                valued[first + index] = replace(words[first + index], value=found.value)
    return valued


def place_after(words: Sequence[Word], grammar: Grammar) -> Place:
    place = Place(grammar.graph)
    for word in words:
        place = place.after(word.text)
        if word.sign:
            place = place.after_a_break
    return place


def _match(all_words: Sequence[Word], span: range, grammar: Grammar) -> Match:
    words = all_words[span.start : span.stop]
    path, *ties = grammar.graph.paths(text_of(words))
    fillers = {index for part in path.parts if part.role == FILLER for index in part.words}
    first, *_, last = [index for index in range(len(words)) if index not in fillers] * 2
    # A sound that fits two players equally is neither's for sure.
    twins = [zip(tie.parts, path.parts, strict=True) for tie in ties if tie.shape == path.shape]
    torn = {part for twin in twins for other, part in twin if other.value != part.value}
    torn |= {part for part in path.parts if _is_said_otherwise(part, words, grammar.language)}
    parts = list(_parts([part for part in path.parts if part.role != KEY], words, torn))
    if any(part.role == WORDING for part in parts):
        parts = [Part(WORDING, " ".join(path.written.split()))]
    before = all_words[max(span.start - 1, 0) : span.start + first]
    return Match(
        path.key,
        tuple(part for part in parts if part.role != FILLER),
        text_of(words),
        weakest([word.sureness for word in words] + [p.sureness for p in parts if p.role != FILLER]),
        open_start=span.start > 0 and not any(word.sign for word in before),
        open_end=span.stop < len(all_words) and not any(word.sign for word in words[last:]),
    )


def names_said_otherwise(words: Sequence[Word], grammar: Grammar) -> int:
    """How many of its names are only spelt like a player's."""
    parts = ((part, words[first:]) for first, path in paths_of(words, grammar) for part in path.parts)
    return sum(_is_said_otherwise(part, rest, grammar.language) for part, rest in parts)


def _is_said_otherwise(name: Found, words: Sequence[Word], language: str) -> bool:
    """Letters can be said in many ways: "times" spells the sound of "Tim's", but is not said so."""
    if not name.sound_of or name.role in FREE_SLOTS:
        return False
    written = re.sub(r"^(d|qu)['’]", "", " ".join(words[index].text for index in name.words))
    forms = {written, re.sub(r"['’]?s$", "", written)}
    return not any(are_said_alike(name.sound_of, form, language) for form in forms)


def _parts(found: list[Found], words: Sequence[Word], torn: set[Found]) -> Iterator[Part]:
    in_slots = {index for part in found for index in part.words}
    led = signed = 0
    for part in found:
        own: Sequence[int] = part.words
        if own:
            yield from _signs(words[signed : own[0]])
            signed = own[0]
        else:
            own = [index for index in range(led, part.words.stop) if index not in in_slots]
            led = part.words.stop
            # A mark belongs to the word before it, and so comes before that word's sign.
            yield from _signs(words[signed : max(led - 1, 0)])
            signed = max(signed, led - 1)
        sureness = weakest(words[index].sureness for index in own)
        yield Part(part.role, part.value, weakest((sureness, "near")) if part in torn else sureness)
    yield from _signs(words[signed:])


def _signs(words: Sequence[Word]) -> Iterator[Part]:
    return (Part(SIGN, word.sign) for word in words if word.sign)


def _other_words(words: Sequence[Word], grammar: Grammar) -> Iterator[OtherWords]:
    if not all(grammar.graph.is_hesitation(word.text) for word in words):
        names = (name for word in words for name in grammar.names_for(word.text))
        yield OtherWords(text_of(words), tuple(dict.fromkeys(names)))
