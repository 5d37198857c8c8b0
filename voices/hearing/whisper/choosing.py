"""Tells what was said, in the live phrases' words: one search, and a better model's if in doubt."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from math import inf

import numpy as np

from voices.heard import weakest
from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.likeness import likeness
from voices.hearing.grammar.paths import Path
from voices.hearing.grammar.phonetics import sound
from voices.hearing.grammar.phrases import FILLER, WORDING, Grammar
from voices.hearing.grammar.pieces import (
    Word,
    matches_of,
    names_said_otherwise,
    paths_of,
    place_after,
    with_values,
    words_of,
)
from voices.hearing.recogniser import Spot
from voices.hearing.whisper.captions import blanked
from voices.hearing.whisper.evidence import Evidence, evidence_for
from voices.hearing.whisper.lone_words import weigh_alone
from voices.hearing.whisper.model import Models, WhisperModel
from voices.hearing.whisper.search import Hypothesis, Width, final_score, most_tokens, search
from voices.hearing.whisper.thresholds import THRESHOLDS

# A few bars of music can pass for a word too.
_A_SOUND_SECONDS = 4.0
_SHORT_SECONDS, _A_COMMAND_SECONDS = 3.5, 4.0
_BEAMS_FOR_SHORT, _BEAMS_FOR_LONG = 8, 4
# The models are less sure of other languages.
_BEHIND_IN_ENGLISH, _BEHIND_ABROAD = 5.5, 7.0
# The chance of no words at all with which a sound is not searched.
_WORDLESS = 0.45
# A reading that is this far behind changes nothing.
_NEGLIGIBLE = 3.5
# A short answer that leads by less is worth a second opinion. A lone word needs the larger lead
# outside English, or where it fits no phrase.
_CLOSE, _PLAIN = 2.5, 6.0
_SHORTEST_WORD_SECONDS = 0.6
_SMALL_WORD = 3
_SIGNED = re.compile(r"(?<!\w)-")
_ALIKE, _MUCH_ALIKE, _A_STRETCH = 0.45, 0.55, 3


def choose(models: Models, clip: Clip, grammar: Grammar, after: Spot | None) -> list[Word]:
    scout, main, expert = models
    if scout and grammar.occasion == "unasked":
        words = _judged(weigh(scout, clip, grammar, after))
        if not matches_of(words, grammar):
            return words
    found = weigh(main, clip, grammar, after)
    words = _judged(found)
    lead = found[0].rival_reading if found and found[0].kind == "alone" else None
    is_close = _is_close(found, clip, grammar)
    if expert is None and scout and is_close and lead is not None and grammar.language == "en":
        return _judged(weigh(main, clip, grammar, after, smaller=scout))
    if expert is None or place_after(words, grammar).is_unfinished:
        return words
    matches = [match for match in matches_of(words, grammar) if match.key]
    is_awaited = after is not None or (grammar.occasion != "unasked" and clip.duration <= _SHORT_SECONDS)
    if matches:
        in_doubt = is_close or any(match.sureness != "sure" for match in matches)
    elif words:
        in_doubt = is_awaited and (lead is None or lead < _PLAIN)
    else:
        in_doubt = is_awaited and not after and clip.duration >= _SHORTEST_WORD_SECONDS
    if not in_doubt:
        return words
    # The expert is slow, but quicker than saying it all again.
    better = _judged(weigh(expert, clip, grammar, after, smaller=main))
    if lead is not None and grammar.is_a_number(words[0].text):
        better = [_unless_another_number(word, words[0], grammar) for word in better]
    is_better = _sure_words(better, grammar) >= _sure_words(words, grammar)
    return better if is_better or (better and (is_close or not (matches or after))) else words


def weigh(
    model: WhisperModel, clip: Clip, grammar: Grammar, after: Spot | None, smaller: WhisperModel | None = None
) -> list[Evidence]:
    """The likeliest words, with what speaks for each. In a lone word, a `smaller` model has a say too."""
    if after is None and clip.duration <= _A_SOUND_SECONDS:
        # Asked with no hint, since a hint can talk a model into hearing "yes" in a clatter of plates.
        unled = model.begin(clip, grammar.language)
        if unled.chance_of_no_words > _WORDLESS:
            return []
        both = [smaller, model] if smaller and smaller.vocabulary.end == model.vocabulary.end else [model]
        if grammar.occasion != "called" and (alone := weigh_alone(both, unled, clip, grammar)):
            return alone
    hint = grammar.hint if clip.duration <= _A_COMMAND_SECONDS else grammar.hint_for_sentences
    # Without the comma, a model may go on in mid-word and lose the "don't" of "Hey rabbit, don't pause".
    opening = f"{after.text}," if after else ""
    decoding = model.begin(clip, grammar.language, hint=hint, opening=opening)
    beams = _BEAMS_FOR_SHORT if clip.duration <= _SHORT_SECONDS else _BEAMS_FOR_LONG
    width = Width(beams, _BEHIND_IN_ENGLISH if grammar.language == "en" else _BEHIND_ABROAD)
    free, hypotheses = search(
        decoding, grammar.graph, model.expect(grammar, hint), width=width, limit=most_tokens(clip)
    )
    freely = _words_in(free, model)
    hypotheses = [
        hypothesis
        for hypothesis in hypotheses
        if hypothesis.logp > free.logp - _NEGLIGIBLE
        or _is_like(_words_in(hypothesis, model), freely, grammar)
    ]
    # "-1" is no rival of "minus one", though a phrase reads it as a dash and a one.
    unsigned = [other for other in hypotheses if not _SIGNED.search(model.vocabulary.text(other.tokens))]
    if any(other.logp > free.logp - _NEGLIGIBLE for other in unsigned):
        hypotheses = unsigned
    ranked = sorted(hypotheses, key=lambda hypothesis: -final_score(hypothesis, free))
    least = final_score(ranked[0], free) - _NEGLIGIBLE
    scores: dict[Hashable, float] = {}
    gists: dict[Hashable, Hashable] = {}
    readings: dict[Hashable, tuple[Hypothesis, list[Word]]] = {}
    for hypothesis in ranked:
        if (score := final_score(hypothesis, free)) > least:
            words = _words_in(hypothesis, model)
            # Most differ only in their signs.
            letters = tuple(fold(word.text) for word in words), hypothesis.unread
            gist = gists[letters] = gists[letters] if letters in gists else _gist(words, grammar)
            scores[gist] = float(np.logaddexp(scores.get(gist, -inf), score))
            readings.setdefault(gist, (hypothesis, words))
    best, *rivals = sorted(scores, key=lambda gist: -scores[gist])
    hypothesis, words = readings[best]
    rows = model.projection.whole(np.stack(hypothesis.states))
    found = evidence_for(hypothesis.tokens, rows, model.vocabulary, grammar)
    if any(evidence.is_weighty for evidence in found) and best:
        rows = model.follow(clip, grammar.language, opening, hypothesis.tokens)
        plainly = evidence_for(hypothesis.tokens, rows, model.vocabulary, grammar)
        found = [evidence.beside(other) for evidence, other in zip(found, plainly, strict=True)]
        if int(rows[0].argmax()) == model.vocabulary.opening_question_mark:
            found[-1] = replace(found[-1], question=inf)
    for rival in reversed(rivals):
        lead, others = scores[best] - scores[rival], readings[rival][1]
        # "Times" is no rival name to "Tom's", though its letters could be said as "Tim's".
        is_close = lead < THRESHOLDS.rival_reading
        if is_close and names_said_otherwise(others, grammar) > names_said_otherwise(words, grammar):
            continue
        for own, _, _ in _differences(with_values(words, grammar), with_values(others, grammar)):
            for index in own:
                found[index] = replace(found[index], rival_reading=lead)
    for own, alike, _ in _differences(words, freely):
        for index in own if alike < _ALIKE else ():
            if found[index].kind == "plain" and found[index].any_word < THRESHOLDS.own_sound / 2:
                found[index] = replace(found[index], kind="deciding")
    return found


def _is_close(found: list[Evidence], clip: Clip, grammar: Grammar) -> bool:
    """Whether a short answer is only just ahead of one with another meaning."""
    is_alone = bool(found) and found[0].kind == "alone"
    if not (is_alone or (grammar.occasion == "asked" and clip.duration <= _SHORT_SECONDS)):
        return False
    enough = _PLAIN if is_alone and grammar.language != "en" else _CLOSE
    return any(evidence.rival_reading < enough for evidence in found)


def _words_in(hypothesis: Hypothesis, model: WhisperModel) -> list[Word]:
    return words_of(blanked(model.vocabulary.text(hypothesis.tokens)))


def _is_like(words: list[Word], freely: list[Word], grammar: Grammar) -> bool:
    """A phrase may mend some words of the free transcript, but neither replace them all nor drop a "not"."""
    own, free = (sum(fold(word.text) in grammar.negations for word in row) for row in (words, freely))
    if own < free:
        return False
    return all(alike >= _MUCH_ALIKE or size < _A_STRETCH for _, alike, size in _differences(words, freely))


def _unless_another_number(word: Word, first: Word, grammar: Grammar) -> Word:
    """Where two models hear two numbers, the larger is more often right, but it is not sure."""
    ours, theirs = (grammar.in_letters(fold(heard.text)) for heard in (word, first))
    if ours == theirs or not grammar.is_a_number(word.text):
        return word
    return replace(word, sureness=weakest((word.sureness, "near")))


def _judged(found: list[Evidence]) -> list[Word]:
    return [evidence.judged for evidence in found]


def _sure_words(words: list[Word], grammar: Grammar) -> int:
    """Less those that are unread."""
    return sum(word.sureness == "sure" for word in words) - round(place_after(words, grammar).best.cost)


def _gist(words: list[Word], grammar: Grammar) -> Hashable:
    """The same for every way to put a meaning, and for every spelling of a name that is anyone's guess."""
    listed = grammar.question.names

    def kept(value: str) -> str:
        return value if value in listed or value == value.lower() else ""

    def meaning(path: Path) -> Hashable:
        if any(part.role == WORDING for part in path.parts):
            return tuple(word for word in path.written.split() if len(word) > _SMALL_WORD)
        return tuple((part.role, kept(part.value)) for part in path.parts if part.role != FILLER)

    meanings = (meaning(path) for _, path in paths_of(words, grammar) if path.key)
    return tuple(dict.fromkeys(meanings))


def _differences(words: list[Word], others: list[Word]) -> Iterator[tuple[range, float, int]]:
    """Each stretch in which they differ, how alike it sounds, and how many words it has in the longer.

    For one that is left out, the stretch is the next word.
    """
    these, those = ([fold(word.value or word.text) for word in row] for row in (words, others))
    for change, start, end, first, last in SequenceMatcher(None, these, those, autojunk=False).get_opcodes():
        if change != "equal" and words:
            sounds = ([sound(" ".join(stretch))] for stretch in (these[start:end], those[first:last]))
            size, start = max(end - start, last - first), min(start, len(words) - 1)
            in_digits = last - first < _A_STRETCH and any(word.isdecimal() for word in those[first:last])
            yield (
                range(start, max(end, start + 1)),
                1.0 if in_digits else float(likeness(*sounds)[0, 0]),
                size,
            )
