"""An answer of one word. It has no neighbours to go by, so each whole word on offer is scored alone.

That is done with the hint and without, since its liking for some words of a list can outweigh the sound.
"""

from collections.abc import Hashable, Sequence
from math import inf

import numpy as np

from voices.heard import SIGN
from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.grammar.pieces import Word, matches_of, place_after, words_of
from voices.hearing.whisper.captions import rounds, spoken
from voices.hearing.whisper.evidence import Evidence
from voices.hearing.whisper.model import SMALLER_SAY, Decoding, WhisperModel
from voices.hearing.whisper.thresholds import THRESHOLDS

_MOST_TOKENS, _MOST_WORDS, _LONGEST_SECONDS = 7, 2, 2.5
_A_WORD_SECONDS = 1.5
# Only so many spellings are scored, and only those whose first token is at least so likely.
_SPELLINGS, _LEAST = 20, -11.0
# In unread words. "No" and "oh" are common words, and would pass for "nueve" and "onze".
_NOT_ON_OFFER = 0.5


def weigh_alone(
    models: Sequence[WhisperModel], unled: Decoding, clip: Clip, grammar: Grammar
) -> list[Evidence] | None:
    """By one model, or by a smaller and a larger together. Gives nothing for a name, or for more than a word.

    `unled` is the last one's, has no hint, and has not begun.
    """
    if clip.duration > _LONGEST_SECONDS and grammar.open_ended:
        return None
    vocabulary = unled.vocabulary
    unleds = [*(model.begin(clip, grammar.language) for model in models[:-1]), unled]
    frees = [free for decoding in unleds if words_of(free := _free_text(decoding.copy()))]
    heard = min((len(words_of(free)) for free in frees), default=0)
    is_a_word_or_two = 0 < heard <= _MOST_WORDS
    # Of one unclear syllable, a model can make no word or several.
    if not (clip.duration <= _A_WORD_SECONDS or is_a_word_or_two):
        return None
    leds = [model.begin(clip, grammar.language, hint=grammar.hint) for model in models]
    opinions, shares = [*leds, *unleds], [SMALLER_SAY, 1 - SMALLER_SAY][-len(models) :] * 2
    firsts = np.average([decoding.next[0] for decoding in opinions], axis=0, weights=shares)
    on_offer = (form for word in grammar.lone_words for form in (word, word.capitalize()))
    names = (name + ending for name in grammar.question.names if words_of(name) for ending in ("", "'s"))
    spellings = {form: vocabulary.tokens(form) for form in (*on_offer, *names)}
    likely = sorted(spellings, key=lambda form: -firsts[spellings[form][0]])[:_SPELLINGS]
    texts = list(dict.fromkeys([*frees, *(form for form in likely if firsts[spellings[form][0]] > _LEAST)]))
    if not texts:
        return None
    tokens = [vocabulary.tokens(text) for text in texts]
    logps = np.average([decoding.scores(tokens) for decoding in opinions], axis=0, weights=shares)
    scores: dict[Hashable, float] = {}
    readings: dict[Hashable, tuple[list[Word], float]] = {}
    for index in np.argsort(-logps):
        words = words_of(texts[index])
        unread = place_after(words, grammar).best.cost + max(min(heard, _MOST_WORDS) - len(words), 0)
        gist = _gist(words, grammar)
        unread = max(unread, _NOT_ON_OFFER * isinstance(gist, str))
        scores[gist] = float(
            np.logaddexp(scores.get(gist, -inf), logps[index] - THRESHOLDS.unread_word * unread)
        )
        readings.setdefault(gist, (words, float(logps[index])))
    best, *rivals = sorted(scores, key=lambda gist: -scores[gist])
    words, logp = readings[best]
    is_other = place_after(words, grammar).best.cost >= 1
    if len(words) > 1 or grammar.names_for(words[0].text.lower()) or (is_other and grammar.open_ended):
        return None
    # It may be more words after all: a comma is a pause too, so "okay" scores as well as "okay, no".
    if any(_goes_on(words[0], words_of(free)) for free in frees[-1:]):
        return None
    if logp < (THRESHOLDS.any_sound if is_a_word_or_two else THRESHOLDS.alone):
        return None
    needed = (scores[rival] + _more_needed(words, readings[rival][0], grammar) for rival in rivals)
    return [Evidence(words[0], "alone", logp, inf, inf, scores[best] - max(needed, default=-inf))]


def _more_needed(words: Sequence[Word], rival: Sequence[Word], grammar: Grammar) -> float:
    if grammar.language != "en":
        return THRESHOLDS.more_abroad * grammar.is_a_number(rival[0].text)
    keys = [[match.key for match in matches_of(each, grammar) if match.key] for each in (words, rival)]
    return THRESHOLDS.more_for_a_yes * (keys == [["yes"], ["no"]])


def _free_text(decoding: Decoding) -> str:
    """With no sign at its end. Empty where it is long."""
    tokens: list[int] = []
    while (token := int(decoding.next[0].argmax())) != decoding.vocabulary.end:
        if len(tokens) == _MOST_TOKENS:
            break
        tokens.append(token)
        decoding.advance([0], [token])
    return rounds(spoken(decoding.vocabulary.text(tokens)))[0].strip(" .,!?¿¡…")


def _goes_on(word: Word, heard: Sequence[Word]) -> bool:
    letters = [fold(other.text) for other in heard]
    return letters[0] == fold(word.text) and len(set(letters)) > 1


def _gist(words: Sequence[Word], grammar: Grammar) -> Hashable:
    matches = [match for match in matches_of(words, grammar) if match.key]
    meanings = ((match.key, tuple(part for part in match.parts if part.role != SIGN)) for match in matches)
    return tuple(dict.fromkeys(meanings)) or grammar.in_letters(" ".join(fold(word.text) for word in words))
