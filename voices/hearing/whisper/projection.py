"""From the decoder's state to the probability of each next token.

The whole vocabulary is most of a step's work, and the next token is mostly a common one, or an expected one.
Where it is not, the model is at a loss among those, and a small sample of the rare ones comes close to them.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voices.hearing.whisper import network
from voices.hearing.whisper.weights import Weights

Floats = NDArray[np.float32]

_MATRIX = "decoder/projection/weight"
# The commoner a token, the sooner it comes.
_COMMON, _ONE_IN = 8000, 32
# The logarithm of the sample's odds with which a rare token may matter.
_STIRS = -8.5


class Expected(NamedTuple):
    """Rare tokens that are likely to come."""

    tokens: NDArray[np.intp]
    columns: Floats
    #: Where the others of the sample lie among the first logits.
    sample: NDArray[np.intp]


class Projection:
    def __init__(self, weights: Weights, end: int, threads: int, *, coarse: bool) -> None:
        self._weights, self._end = weights, end
        self._size = weights.shape(_MATRIX)[0]
        self._sample = np.arange(_COMMON, end, _ONE_IN)
        self._common = network.projection(weights, np.r_[:_COMMON, self._sample], threads)
        self._rare = network.rest_of_projection(weights, _COMMON, threads, coarse=coarse)
        self.expect = lru_cache(maxsize=6)(self._expect)
        self._no_others = np.zeros((weights.shape(_MATRIX)[1], 1), np.float32)

    def _expect(self, tokens: frozenset[int]) -> Expected:
        rare = np.array([self._end, *(token for token in tokens if _COMMON <= token < self._end)])
        others = _COMMON + np.flatnonzero(~np.isin(self._sample, rare))
        return Expected(rare, np.ascontiguousarray(self._weights.floats(_MATRIX, rare).T), others)

    def whole(self, states: Floats) -> Floats:
        """For each state, the log probability of every token."""
        logits, _ = self._common.run(None, {"states": states, "others": self._no_others})
        return self._with_the_rare(states, logits)

    def quick(self, states: Floats, expected: Expected, watched: list[int]) -> Floats:
        """Rare tokens count as impossible, unless one may matter after one of the `watched` states."""
        logits, others = self._common.run(None, {"states": states, "others": expected.columns})
        known = np.hstack([logits[:, :_COMMON], others])
        total = _total(known)
        if watched and (_total(logits[watched][:, expected.sample]) - total[watched]).max() > _STIRS:
            return self._with_the_rare(states, logits)
        known -= total
        logps = np.full((len(states), self._size), -np.inf, np.float32)
        logps[:, :_COMMON], logps[:, expected.tokens] = known[:, :_COMMON], known[:, _COMMON:]
        return logps

    def _with_the_rare(self, states: Floats, logits: Floats) -> Floats:
        logps: Floats = self._rare.run(None, {"states": states, "first": logits[:, :_COMMON]})[0]
        return logps


def _total(logits: Floats) -> Floats:
    most = logits.max(axis=1, keepdims=True)
    return np.asarray(most + np.log(np.exp(logits - most).sum(axis=1, keepdims=True)), np.float32)
