"""The meanings that are nearest to a sentence, by kernel ridge regression on a question's samples."""

import logging
import re
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voices.guess import Guess
from voices.meaning.vectors import LetterGroups, SentenceModel, Vectors
from voices.meaning.wording import Token, Wording
from voices.messages import Choice, Question

#: The sentence model's share in a likeness. The letter groups have the rest.
_MODELS_SHARE = 0.7
_POWER = 3
_RIDGE = 0.1
_SWEEPS = 12
_BLOCK = 256
#: The samples are kept in a byte for each dimension.
_BYTE = np.float32(127)
_MOST_GUESSES = 6
_MOST_CHARACTERS = 200
_MOST_CUTS = 2
_BREAK = re.compile(r"[,.;:!?](?!\d)")
#: What is left of a closeness that only one phrase of the sentence has.
_OF_A_PHRASE = 0.5
#: The role of the terms at which a sentence may fall into two requests.
_CONJUNCTION = "and"

_log = logging.getLogger(__name__)


class Guesser:
    def __init__(self, folder: Path | None = None) -> None:
        """`folder` holds the sentence model. Without one, letter groups alone decide."""
        self._folder = folder

    def prepare(self, question: Question) -> None:
        """Returns at once."""
        if question.samples:
            _fitting(self._folder, question.samples, question.terms)

    def guess(self, question: Question, text: str) -> tuple[Guess, ...]:
        """The nearest first, within each clause. Samples with an empty key are of talk that means nothing."""
        if not question.samples:
            return ()
        meanings = _fitting(self._folder, question.samples, question.terms).result()
        # An alias with options is a colour, which the terms have too.
        others = (*question.aliases, *question.pronunciations)
        names = {words: other.key for other in others for words in other.phrases if "(" not in words}
        names |= {name: name for name in question.names}
        phrases = [meanings.wording.tokens(words, names) for words in _BREAK.split(text[:_MOST_CHARACTERS])]
        tokens = [token for phrase in phrases for token in phrase]
        if not tokens:
            return ()
        ways = [[_with_phrases(meanings, tokens, phrases)]]
        joints = [at for at in range(2, len(tokens) - 2) if tokens[at].role == _CONJUNCTION]
        for at in joints[:_MOST_CUTS]:
            ways.append([meanings.nearest(tokens[:at]), meanings.nearest(tokens[at + 1 :])])
        best = max(ways, key=lambda clauses: min(guesses[0].closeness for guesses in clauses))
        return tuple(replace(guess, clause=at) for at, guesses in enumerate(best) for guess in guesses)


class _Meanings:
    def __init__(self, folder: Path | None, samples: Sequence[Choice], terms: Sequence[Choice]) -> None:
        self.wording = Wording((phrase for choice in samples for phrase in choice.phrases), terms)
        self._keys = [choice.key.split(" ") for choice in samples]
        sentences = [self.wording.of_sample(phrase) for choice in samples for phrase in choice.phrases]
        self._letters = LetterGroups(sentences)
        self._model = _load(folder)
        vectors = (self._vectors(sentences[block]) for block in _blocks(len(sentences)))
        self._samples = np.vstack([np.rint(block * _BYTE).astype(np.int8) for block in vectors])
        wanted = np.repeat(np.eye(len(samples), dtype=np.float32), [len(c.phrases) for c in samples], axis=0)
        # In half floats, since this is the peak of the program's memory.
        likeness = np.empty((len(sentences), len(sentences)), np.float16)
        for block in _blocks(len(sentences)):
            likeness[block] = self._likeness(self._samples[block] / _BYTE)
        self._weights = _solved(likeness, wanted)

    def nearest(self, tokens: list[Token]) -> list[Guess]:
        """A word with a capital may be a stranger's name or just a word, so both are tried."""
        no_strangers = [Token(token.text) if token.role == "word" else token for token in tokens]
        sentences = list(dict.fromkeys(map(self.wording.plain, (tokens, no_strangers))))
        closeness = (self._likeness(self._vectors(sentences)) @ self._weights).max(axis=0)
        guesses = []
        for index in np.argsort(-closeness)[:_MOST_GUESSES]:
            key, *marks = self._keys[index]
            marked = [mark.partition("=")[::2] for mark in marks]
            guesses.append(Guess(key, float(closeness[index]), (*marked, *_parts(tokens))))
        return guesses

    def _vectors(self, sentences: Sequence[str]) -> Vectors:
        letters = self._letters(sentences)
        if self._model is None:
            return letters
        letters *= (1 - _MODELS_SHARE) ** 0.5
        return np.hstack([letters, self._model(sentences) * _MODELS_SHARE**0.5], dtype=np.float32)

    def _likeness(self, vectors: Vectors) -> Vectors:
        """Letter groups alone are seldom very alike, and need less sharpening."""
        likeness = np.empty((len(vectors), len(self._samples)), np.float32)
        for block in _blocks(len(self._samples)):
            likeness[:, block] = vectors @ self._samples[block].T.astype(np.float32) / _BYTE
        likeness **= _POWER if self._model else _POWER - 1
        return likeness


def _with_phrases(meanings: _Meanings, tokens: list[Token], phrases: list[list[Token]]) -> list[Guess]:
    """In "keep it down, the baby's asleep", one phrase asks and the other only says why."""
    guesses = meanings.nearest(tokens)
    for phrase in [phrase for phrase in phrases if 1 < len(phrase) < len(tokens)][:_MOST_CUTS]:
        best = meanings.nearest(phrase)[0]
        # The names and numbers are the whole sentence's, which may correct them.
        marks = best.parts[: len(best.parts) - len(_parts(phrase))]
        if best.key:
            guesses.append(Guess(best.key, best.closeness * _OF_A_PHRASE, (*marks, *_parts(tokens))))
    return sorted(guesses, key=lambda guess: -guess.closeness)


def _parts(tokens: list[Token]) -> list[tuple[str, str]]:
    return [(token.role, token.value) for token in tokens if token.role]


@lru_cache(maxsize=4)
def _fitting(
    folder: Path | None, samples: tuple[Choice, ...], terms: tuple[Choice, ...]
) -> Future[_Meanings]:
    """It takes seconds on a small machine, during which hearing must go on."""
    thread = ThreadPoolExecutor(1)
    fitting = thread.submit(_Meanings, folder, samples, terms)
    thread.shutdown(wait=False)
    return fitting


@lru_cache(maxsize=1)
def _load(folder: Path | None) -> SentenceModel | None:
    try:
        return SentenceModel(folder) if folder else None
    except Exception as error:  # Both libraries raise plain exceptions for a damaged file.
        _log.warning(
            "The sentence model in %s cannot be loaded, so letter groups stand in: %s", folder, error
        )
        return None


def _solved(likeness: NDArray[np.float16], wanted: Vectors) -> Vectors:
    """Block Gauss-Seidel, since a direct solver would copy the whole matrix twice, in double precision."""
    likeness[np.diag_indices_from(likeness)] += _RIDGE
    blocks = _blocks(len(likeness))
    inverses = [np.linalg.inv(likeness[block, block].astype(np.float32)) for block in blocks]
    weights = np.zeros_like(wanted)
    for _ in range(_SWEEPS):
        for block, inverse in zip(blocks, inverses, strict=True):
            weights[block] += inverse @ (wanted[block] - likeness[block].astype(np.float32) @ weights)
    return weights


def _blocks(length: int) -> list[slice]:
    return [slice(start, start + _BLOCK) for start in range(0, length, _BLOCK)]
