"""Writes down free speech and its other likely readings, without the words that Whisper makes up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp, inf

import numpy as np

from voices.hearing.audio.tape import RATE, Clip
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.phonetics import words
from voices.hearing.recogniser import Spot, Transcript
from voices.hearing.whisper.captions import rounds, spoken
from voices.hearing.whisper.model import SMALLER_SAY, Decoding, WhisperModel
from voices.hearing.whisper.search import most_tokens

# A word or two is cheap to search widely, and is most often misheard.
_SHORT_SECONDS = 3.0
_BEAMS_FOR_SHORT = 8
# The models are less sure of other languages.
_BEAMS_FOR_ENGLISH, _BEAMS_ABROAD = 3, 5
# In logarithms of probability: a guess is dropped when it is this far behind.
_BEHIND = 6.0
# The chance among the readings, and a token's mean logarithm, that make one safe to read aloud.
_CONFIDENT, _CLEAR = 0.8, -0.5
# The chance that the model would sooner write a caption or nothing; and that, with how unclear its words are.
_MAYBE_NO_WORDS, _INVENTED = 0.25, 0.7
# Nobody is quicker than this, so more letters than there was time for are the model's own echo.
_LETTERS_A_SECOND = 22
_MARGIN_SECONDS = 0.5


@dataclass(frozen=True)
class _Guess:
    text: str
    logp: float
    tokens: int


def transcribe(models: Sequence[WhisperModel], clip: Clip, language: str, after: Spot | None) -> Transcript:
    """By one model, or by a smaller and a larger together."""
    guesses = _guesses(models[-1], clip, language, after)
    if not guesses:
        return Transcript()
    scores = {key: guess.logp for key, guess in guesses.items()}
    others = _guesses(models[0], clip, language, after) if len(models) > 1 else {}
    if others:
        both = others | guesses
        scores = {
            key: (1 - SMALLER_SAY) * _logp(guesses, key) + SMALLER_SAY * _logp(others, key) for key in both
        }
        # The smaller model's own readings are offered, but never first: it is surest where it is most lost.
        second = max(scores[key] for key in guesses) - 1
        scores |= {key: min(scores[key], second) for key in others if key not in guesses}
        guesses = both
    total = float(np.logaddexp.reduce(list(scores.values())))
    ranked = sorted(scores, key=lambda key: -scores[key])
    readings = tuple((guesses[key].text, exp(scores[key] - total)) for key in ranked)
    best = guesses[ranked[0]]
    confident = readings[0][1] >= _CONFIDENT and best.logp / best.tokens >= _CLEAR
    trails_off = best.text.endswith((",", "...", "…")) or (
        len(words(best.text)) > 2 and best.text[-1].isalnum()
    )
    return Transcript(best.text, confident, trails_off, readings)


def _logp(guesses: dict[str, _Guess], key: str) -> float:
    if key in guesses:
        return guesses[key].logp
    return min(guess.logp for guess in guesses.values()) - 1


def _guesses(model: WhisperModel, clip: Clip, language: str, after: Spot | None) -> dict[str, _Guess]:
    """By their letters. There are none for a sound that holds no words."""
    decoding = model.begin(clip, language, opening=after.text if after else "")
    no_words = decoding.chance_of_no_words
    length = (clip.end - (after.end if after else clip.start)) / RATE
    for_long = _BEAMS_FOR_ENGLISH if language == "en" else _BEAMS_ABROAD
    beams = _BEAMS_FOR_SHORT if length <= _SHORT_SECONDS else for_long
    guesses: dict[str, _Guess] = {}
    for guess in _beam_search(decoding, beams, most_tokens(clip)):
        text = _as_often_as_said(spoken(guess.text), length - _MARGIN_SECONDS * (not after))
        key = fold(text).replace(" ", "")
        likelier = guesses.get(key, _Guess(text, -inf, guess.tokens))
        guesses[key] = replace(likelier, logp=float(np.logaddexp(likelier.logp, guess.logp)))
    key = max(guesses, key=lambda key: guesses[key].logp)
    unclear = -guesses[key].logp / guesses[key].tokens
    if not key or (no_words > _MAYBE_NO_WORDS and no_words + unclear / 2 > _INVENTED):
        return {}
    guesses.pop("", None)
    return guesses


def _as_often_as_said(text: str, seconds: float) -> str:
    """Keeps "New York, New York", and cuts the model's own echo of a word."""
    letters = sum(4 if letter.isdigit() else letter.isalpha() for letter in text)
    return text if letters <= _LETTERS_A_SECOND * seconds else rounds(text)[0]


def _beam_search(decoding: Decoding, beams: int, limit: int) -> list[_Guess]:
    """Likeliest first."""
    vocabulary = decoding.vocabulary
    live: list[tuple[tuple[int, ...], float]] = [((), 0.0)]
    finished: list[_Guess] = []
    for _ in range(limit):
        decoding.next[:, vocabulary.captions] = -np.inf
        grown = []
        for row, (tokens, logp) in enumerate(live):
            logps = decoding.next[row, : vocabulary.end + 1]
            likely = np.flatnonzero(logps > logps.max() - _BEHIND)
            for token in likely[np.argsort(-logps[likely])[: 3 * beams]].tolist():
                grown.append((logp + float(logps[token]), row, (*tokens, token)))
        grown.sort(reverse=True)
        floor = max([grown[0][0], *(guess.logp for guess in finished)]) - _BEHIND
        kept: dict[str, tuple[float, int, tuple[int, ...]]] = {}
        for logp, row, tokens in grown:
            if logp < floor or len(kept) == beams:
                break
            text = vocabulary.text(tokens)
            key = fold(text)
            if tokens[-1] == vocabulary.end:
                finished.append(_Guess(text.strip(), logp, len(tokens)))
            elif key in kept:
                # Spellings of the same words are added up, and take one place in the beam.
                kept[key] = float(np.logaddexp(kept[key][0], logp)), *kept[key][1:]
            else:
                kept[key] = logp, row, tokens
        if not kept:
            break
        live = [(tokens, logp) for logp, _, tokens in kept.values()]
        decoding.advance([row for _, row, _ in kept.values()], [tokens[-1] for tokens, _ in live])
    if not finished:
        # It is going round in a loop.
        return [_Guess(rounds(vocabulary.text(live[0][0]).strip())[0], live[0][1], limit)]
    return sorted(finished, key=lambda guess: -guess.logp)
