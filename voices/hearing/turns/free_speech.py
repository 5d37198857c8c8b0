"""Tidies a transcript of free speech, and tells whether its speaker has finished."""

import re

from voices.hearing.grammar.likeness import locate
from voices.hearing.grammar.phonetics import ends_of_words, sentence, words
from voices.messages import Question

_OPENING = re.compile(r"^[^\w¿¡$€£#]+")
_CLOSING = re.compile(r"[\s,;:…\-–—]+$|\.+\s*$")
_QUOTES = str.maketrans("", "", '"“”„«»')
_HUM = re.compile(r"h*m{2,}h*m*|h+m+|m+h+m*")
# A lead-in is expected at the start, so a rougher one will do there.
_OPENING_LIKENESS, _LATER_LIKENESS = 0.8, 0.93


def tidy(text: str, question: Question) -> str:
    """The words with no lead-in, hesitations at either end, quotation marks or full stop."""
    said, ends = words(text), ends_of_words(text)
    first, after = end_of_lead_in(text, question), len(said)
    while first < after and _hesitates(said[first], question):
        first += 1
    while first < after and _hesitates(said[after - 1], question):
        after -= 1
    if first == after:
        return ""
    start = ends[first - 1] if first else 0
    end = ends[after - 1] if after < len(said) else None
    kept = text[start:end]
    kept = _CLOSING.sub("", _OPENING.sub("", " ".join(kept.translate(_QUOTES).split())))
    if kept.count("'") % 2 and f"'{kept}" in text:
        kept = _CLOSING.sub("", kept.removesuffix("'"))
    return sentence(kept)


def end_of_lead_in(text: str, question: Question) -> int:
    """How many words the text has up to the end of its lead-in; 0 where it has none."""
    places = [locate(lead_in, words(text)) for lead_in in question.lead_ins]
    found = [p for p in places if p.likeness >= (_OPENING_LIKENESS if p.first == 0 else _LATER_LIKENESS)]
    return max((place.after for place in found), default=0)


def dangles(text: str, question: Question) -> bool:
    """Whether the last word leaves more to come."""
    return any(word.lower() in question.dangling or _hesitates(word, question) for word in words(text)[-1:])


def _hesitates(word: str, question: Question) -> bool:
    return word.lower() in question.hesitations or bool(_HUM.fullmatch(word.lower()))
