"""One transcript from two. A grammar turns any sound into its own words, with full confidence.

So the open transcript says what was said, the grammar only mends what sounds much the same, and a word that
decides anything is sure only where both have it at the same moment.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from voices.heard import Sureness, weakest
from voices.hearing.audio.tape import seconds
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.likeness import likeness
from voices.hearing.grammar.phonetics import sentence, sound
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.grammar.pieces import Word, text_of, with_values
from voices.hearing.grammar.templates import FREE_SLOTS
from voices.hearing.vosk.decoding import UNKNOWN, Timed

#: Texts that sound less alike than this are not the same words.
RESEMBLES = 0.6
#: Below this, the open decoder itself holds another word likelier.
CONFIDENT = 0.5

_BREAK, _LONG_BREAK = seconds(0.2), seconds(0.7)
# Stands for speech that neither decoder could make out, so that nothing joins across it.
_OTHER_WORD = Word("blah")


@dataclass(frozen=True)
class _Heard:
    timed: Timed
    word: Word
    is_forced: bool


def agreed(open: Sequence[Timed], forced: Sequence[Timed], grammar: Grammar) -> list[Word]:
    heard = [*_read(open, grammar, is_forced=False), *_read(forced, grammar, is_forced=True)]
    said: list[Word] = []
    end = 0
    for moment in _moments(heard):
        gap = min(one.timed.start for one in moment) - end
        if said and gap >= _BREAK:
            said[-1] = replace(said[-1], after=". " if gap >= _LONG_BREAK else ", ")
        said += _settled(moment, grammar)
        end = max(one.timed.end for one in moment)
    return _with_new_names(said, grammar)


def alike(this: str, that: str) -> float:
    return float(likeness([sound(this)], [sound(that)])[0, 0])


def _read(timed: Sequence[Timed], grammar: Grammar, is_forced: bool) -> Iterator[_Heard]:
    words = [_OTHER_WORD if word.text == UNKNOWN else Word(word.text) for word in timed]
    for one, word in zip(timed, with_values(words, grammar), strict=True):
        is_name = bool(grammar.names_for(word.text))
        yield _Heard(one, replace(word, text=sentence(word.text)) if is_name else word, is_forced)


def _moments(heard: list[_Heard]) -> Iterator[list[_Heard]]:
    """The shortest stretches that cut no word of either transcript in half."""
    heard = sorted(heard, key=lambda one: one.timed.middle)
    first = reach = 0
    for index, one in enumerate(heard):
        overlapping = (at for at in range(index, len(heard)) if _coincide(one.timed, heard[at].timed))
        reach = max(reach, index, *overlapping)
        if reach == index:
            yield heard[first : index + 1]
            first = index + 1


def _coincide(this: Timed, that: Timed) -> bool:
    return this.start <= that.middle < this.end or that.start <= this.middle < that.end


def _settled(moment: list[_Heard], grammar: Grammar) -> list[Word]:
    known = [one for one in moment if one.timed.text != UNKNOWN]
    open = [one.word for one in known if not one.is_forced]
    # The grammar gives a word twice where it is drawn out.
    forced = [word for word, _ in groupby(one.word for one in known if one.is_forced)]
    if not open:
        return [replace(word, sureness="unsure") for word in forced] or [_OTHER_WORD]
    if _same(open, forced):
        is_confident = all(one.timed.confidence >= CONFIDENT for one in known if not one.is_forced)
        return forced if is_confident else _doubted(forced, grammar)
    is_unlike = alike(text_of(open), text_of(forced)) < RESEMBLES
    # Neither a "not" nor Grandma may be mended away.
    if is_unlike or any(_must_stay(word, forced, grammar) for word in open):
        return _doubted(open, grammar)
    # An ending is easily lost, as in "pick" for "picked". But "tricked" is another word.
    is_cut_short = sound(text_of(forced)).startswith(sound(text_of(open)))
    return _doubted(forced, grammar, "sure" if is_cut_short else "near")


def _same(open: list[Word], forced: list[Word]) -> bool:
    """Spelling aside: "Anna" is Ana, and "for" is four."""
    return len(open) == len(forced) and all(
        this.value == that.value if this.value and that.value else sound(this.text) == sound(that.text)
        for this, that in zip(open, forced, strict=True)
    )


def _must_stay(word: Word, forced: list[Word], grammar: Grammar) -> bool:
    is_stranger = any(name not in grammar.question.names for name in grammar.names_for(word.text))
    is_lost = all(fold(other.text) != fold(word.text) for other in forced)
    return is_lost and (is_stranger or fold(word.text) in grammar.deciding)


def _doubted(words: list[Word], grammar: Grammar, others: Sureness = "sure") -> list[Word]:
    def decides(word: Word) -> bool:
        return bool(word.value or grammar.names_for(word.text)) or fold(word.text) in grammar.deciding

    return [replace(word, sureness="near" if decides(word) else others) for word in words]


def _with_new_names(said: list[Word], grammar: Grammar) -> list[Word]:
    """Vosk writes no capitals, so only its place in a whole phrase shows that a word may be a new name."""
    paths = grammar.graph.paths(text_of(said))
    free = [
        part for path in paths[:1] for part in path.parts if part.role in FREE_SLOTS and not part.is_listed
    ]
    for index in (index for part in free for index in part.words):
        word = said[index]
        if word.text != _OTHER_WORD.text:
            said[index] = replace(word, text=sentence(word.text), sureness=weakest((word.sureness, "near")))
    return said
