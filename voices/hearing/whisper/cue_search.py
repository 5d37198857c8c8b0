"""Looks for a few phrases anywhere in a free transcript, as it is decoded."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from voices.hearing.grammar.graph import Graph, State
from voices.hearing.whisper.model import Decoding
from voices.hearing.whisper.projection import Expected, Floats
from voices.hearing.whisper.search import likeliest, loops
from voices.hearing.whisper.vocabulary import Vocabulary

_BEAMS = 5
# Rare tokens are looked for after a candidate that has so much to spare.
_WATCHED = 2.0
# A phrase with this log probability is beyond doubt, and so many more tokens would show a second one.
_FOUND, _AFTERWARDS = -1.0, 4


@dataclass(frozen=True)
class Candidate:
    #: How many tokens of the free transcript come before it.
    first: int
    state: State
    tokens: tuple[int, ...] = ()
    logp: float = 0.0


def search_anywhere(
    decoding: Decoding, graph: Graph, expected: Expected, *, limit: int, least: float, latest: float = inf
) -> tuple[tuple[int, ...], list[Candidate]]:
    """The free transcript, and the phrases in it that have at least that logarithm of probability.

    None is looked for that has more than `latest` tokens before it.
    """
    vocabulary = decoding.vocabulary
    free: tuple[int, ...] = ()
    goes_on = True
    live: list[tuple[int, Candidate]] = []
    found: list[Candidate] = []
    for step in range(limit):
        # The free transcript is only there to lead up to a phrase, and may spell a rare word as it likes.
        decoding.skim(expected, {row for row, candidate in live if candidate.logp > least + _WATCHED})
        steps = []
        if goes_on:
            live.append((0, Candidate(len(free), graph.start)))
            free = (*free, int(decoding.next[0].argmax()))
            goes_on = free[-1] != vocabulary.end and not loops(free) and len(free) <= latest
            steps = [(0, free[-1])] * goes_on
        grown: dict[tuple[int, State], tuple[int, Candidate]] = {}
        for row, candidate in live:
            logps = decoding.next[row]
            if not candidate.state.between_words and graph.may_end(candidate.state):
                word_ends = np.exp(logps[vocabulary.breaks]).sum()
                found.append(replace(candidate, logp=candidate.logp + float(np.log(word_ends + 1e-12))))
            for longer in _sequels(candidate, logps, vocabulary, graph, least):
                _add(grown, row, longer)
        live = []
        for row, candidate in sorted(grown.values(), key=lambda beam: -beam[1].logp)[:_BEAMS]:
            if (row, candidate.tokens[-1]) not in steps:
                steps.append((row, candidate.tokens[-1]))
            live.append((steps.index((row, candidate.tokens[-1])), candidate))
        if not steps or any(c.logp > _FOUND and step >= c.first + len(c.tokens) + _AFTERWARDS for c in found):
            break
        decoding.advance([row for row, _ in steps], [token for _, token in steps])
    return free, found


def _sequels(
    candidate: Candidate, logps: Floats, vocabulary: Vocabulary, graph: Graph, least: float
) -> Iterator[Candidate]:
    # A sign may open the clip, and may follow a word.
    takes_a_sign = not candidate.state.between_words or not (candidate.tokens or candidate.first)
    for token in likeliest(logps[: vocabulary.end], least - candidate.logp):
        letters = vocabulary.letters[token]
        if letters and (takes_a_sign or letters.strip()) and (state := graph.walk(candidate.state, letters)):
            yield Candidate(
                candidate.first, state, (*candidate.tokens, token), candidate.logp + float(logps[token])
            )


def _add(grown: dict[tuple[int, State], tuple[int, Candidate]], row: int, candidate: Candidate) -> None:
    """Spellings of the same words are added up, and take one place in the beam."""
    key = candidate.first, candidate.state
    if key in grown:
        total = float(np.logaddexp(grown[key][1].logp, candidate.logp))
        row, likelier = max(grown[key], (row, candidate), key=lambda beam: beam[1].logp)
        candidate = replace(likelier, logp=total)
    grown[key] = row, candidate
