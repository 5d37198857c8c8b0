"""A beam search of Whisper's decoder in which only tokens that go on with a live phrase may be chosen.

One free transcript is decoded beside the phrases, as the measure of what else may have been said.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from voices.hearing.graph import Graph, State
from voices.hearing.tape import Clip
from voices.hearing.whisper.model import Decoding, Floats
from voices.hearing.whisper.vocabulary import Vocabulary

# Scores are logarithms of probability. Each letter earns this, or the shortest phrase would always win.
LETTER = 0.3
# A hypothesis is dropped when it is this far behind the best, or behind the free transcript.
_BEHIND_THE_BEST = 8.0
_TOKENS_A_SECOND = 6
_SPARE_TOKENS = 6
_FOUND, _AFTERWARDS = -1.0, 5
_MOST_TOKENS = 200
_HOPELESS = 16.0
# Only so many of the likeliest tokens are tried, and none that is this far behind the first.
_CANDIDATES = 400
_WORST_TOKEN = 13.0


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...] = ()
    logp: float = 0.0
    #: Its folded letters, and where they lead in the graph.
    letters: str = ""
    state: State | None = None
    #: How many tokens of the free transcript come before it.
    first: int = 0
    #: How much less probable its tokens were than the model's own choices in their places.
    forced: float = 0.0

    @property
    def score(self) -> float:
        return self.logp + LETTER * len(self.letters)


@dataclass
class SearchResult:
    phrases: list[Hypothesis] = field(default_factory=list)
    free: Hypothesis = Hypothesis()


def search(
    decoding: Decoding, graph: Graph, *, beams: int, limit: int, anywhere: bool = False
) -> SearchResult:
    """The phrases that are all that was said or, with `anywhere`, that lie somewhere in it."""
    vocabulary = decoding.vocabulary
    outcome = SearchResult()
    free_row: int | None = 0
    live: list[tuple[int, Hypothesis]] = []
    for step in range(limit):
        if free_row is not None and (anywhere or step == 0):
            live.append((free_row, Hypothesis(state=graph.start, first=step)))
        grown = []
        for row, hypothesis in live:
            logps = decoding.next[row]
            outcome.phrases += _ended(hypothesis, logps, graph, vocabulary, anywhere)
            grown += [(row, longer) for longer in _grown(hypothesis, logps, graph, vocabulary, beams)]
        chosen = _best(grown, beams, [] if anywhere else outcome.phrases)
        rows = [row for row, _ in chosen]
        tokens = [hypothesis.tokens[-1] for _, hypothesis in chosen]
        if free_row is not None:
            token = int(decoding.next[free_row].argmax())
            outcome.free = _with(outcome.free, token, decoding.next[free_row], 0.0, vocabulary)
            if token == vocabulary.end:
                free_row = None
            else:
                rows.append(free_row)
                tokens.append(token)
                free_row = len(chosen)
        if not rows or (anywhere and _has_found(outcome, step)):
            break
        decoding.advance(rows, tokens)
        live = [(row, hypothesis) for row, (_, hypothesis) in enumerate(chosen)]
    return outcome


def _has_found(outcome: SearchResult, step: int) -> bool:
    """Whether a phrase is beyond doubt, and enough has followed it to show a second."""
    return any(
        found.logp > _FOUND and step >= found.first + len(found.tokens) + _AFTERWARDS
        for found in outcome.phrases
    )


def _with(
    hypothesis: Hypothesis,
    token: int,
    logps: Floats,
    top: float,
    vocabulary: Vocabulary,
    state: State | None = None,
) -> Hypothesis:
    logp = float(logps[token])
    letters = vocabulary.letters[token] if token < vocabulary.end else ""
    return Hypothesis(
        (*hypothesis.tokens, token),
        hypothesis.logp + logp,
        hypothesis.letters + (letters or "").strip(),
        state,
        hypothesis.first,
        hypothesis.forced + top - logp,
    )


def _ended(
    hypothesis: Hypothesis, logps: Floats, graph: Graph, vocabulary: Vocabulary, anywhere: bool
) -> list[Hypothesis]:
    if not (hypothesis.letters and hypothesis.state and graph.may_end(hypothesis.state)):
        return []
    if not anywhere:
        return [_with(hypothesis, vocabulary.end, logps, float(logps.max()), vocabulary)]
    if hypothesis.state.between_words:
        return []
    word_ends = float(np.log(np.exp(logps[vocabulary.breaks]).sum() + 1e-12))
    return [replace(hypothesis, logp=hypothesis.logp + word_ends)]


def _grown(
    hypothesis: Hypothesis, logps: Floats, graph: Graph, vocabulary: Vocabulary, most: int
) -> Iterator[Hypothesis]:
    assert hypothesis.state
    top = float(logps.max())
    least = top - _WORST_TOKEN
    candidates = np.flatnonzero(logps[: vocabulary.end] > least)
    if len(candidates) > _CANDIDATES:
        candidates = candidates[np.argpartition(-logps[candidates], _CANDIDATES)[:_CANDIDATES]]
    last = vocabulary.letters[hypothesis.tokens[-1]] if hypothesis.tokens else None
    # A sign may open a phrase that is all that was said, and may follow a word.
    takes_a_sign = bool(last.strip()) if last is not None else not hypothesis.first
    found = 0
    for token in candidates[np.argsort(-logps[candidates])].tolist():
        letters = vocabulary.letters[token]
        if letters is None or not (takes_a_sign or letters.strip()):
            continue
        state = graph.walk(hypothesis.state, letters)
        if state is None:
            continue
        if found == most or logps[token] < least:
            return
        found += 1
        least = max(least, float(logps[token]) - _BEHIND_THE_BEST)
        yield _with(hypothesis, token, logps, top, vocabulary, state)


def _best(
    grown: list[tuple[int, Hypothesis]], most: int, finished: list[Hypothesis]
) -> list[tuple[int, Hypothesis]]:
    """Spellings of the same letters are added up, and take one place in the beam."""
    merged: dict[tuple[str, State | None, int], tuple[int, Hypothesis]] = {}
    for row, hypothesis in sorted(grown, key=lambda pair: -pair[1].logp):
        key = hypothesis.letters, hypothesis.state, hypothesis.first
        if key in merged:
            row, likelier = merged[key]
            hypothesis = replace(likelier, logp=float(np.logaddexp(likelier.logp, hypothesis.logp)))
        merged[key] = row, hypothesis
    ranked = sorted(merged.values(), key=lambda pair: -pair[1].score)
    best = max((hypothesis.score for hypothesis in [*finished, *(pair[1] for pair in ranked)]), default=0.0)
    hopeful = [pair for pair in ranked if pair[1].forced - LETTER * len(pair[1].letters) < _HOPELESS]
    return [pair for pair in hopeful if pair[1].score > best - _BEHIND_THE_BEST][:most]


def most_tokens(clip: Clip) -> int:
    return min(round(clip.duration * _TOKENS_A_SECOND) + _SPARE_TOKENS, _MOST_TOKENS)
