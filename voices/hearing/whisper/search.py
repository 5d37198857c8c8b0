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
_BEHIND_THE_BEST = 7.0
_TOKENS_A_SECOND = 6
_SPARE_TOKENS = 6
_MOST_TOKENS = 200
_HOPELESS = 16.0


@dataclass(frozen=True)
class Hypothesis:
    tokens: tuple[int, ...] = ()
    logp: float = 0.0
    #: Its folded letters, and where they lead in the graph.
    letters: str = ""
    state: State | None = None
    #: How many tokens of the free transcript come before it.
    first: int = 0
    #: How much less probable each of its tokens was than the model's own choice there.
    gaps: tuple[float, ...] = ()

    @property
    def score(self) -> float:
        return self.logp + LETTER * len(self.letters)


@dataclass
class Outcome:
    phrases: list[Hypothesis] = field(default_factory=list)
    free: Hypothesis = Hypothesis()


def search(decoding: Decoding, graph: Graph, *, beams: int, limit: int, anywhere: bool = False) -> Outcome:
    """The phrases that are all that was said or, with `anywhere`, that lie somewhere in it."""
    vocabulary = decoding.vocabulary
    outcome = Outcome()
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
        if not rows:
            break
        decoding.advance(rows, tokens)
        live = [(row, hypothesis) for row, (_, hypothesis) in enumerate(chosen)]
    return outcome


def _with(
    hypothesis: Hypothesis, token: int, logps: Floats, top: float, vocabulary: Vocabulary
) -> Hypothesis:
    letters = vocabulary.letters[token] if token < vocabulary.end else ""
    return replace(
        hypothesis,
        tokens=(*hypothesis.tokens, token),
        logp=hypothesis.logp + float(logps[token]),
        letters=hypothesis.letters + (letters or "").strip(),
        gaps=(*hypothesis.gaps, top - float(logps[token])),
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
    allowed = vocabulary.allowed(graph, hypothesis.state)
    top = float(logps.max())
    values = logps[allowed]
    worthwhile = np.flatnonzero(values > max(values.max(initial=-99) - _BEHIND_THE_BEST, top - _HOPELESS))
    after_a_sign = not hypothesis.tokens or not (vocabulary.letters[hypothesis.tokens[-1]] or "").strip()
    for token in allowed[worthwhile[np.argsort(-values[worthwhile])[: 2 * most]]].tolist():
        letters = vocabulary.letters[token] or ""
        if after_a_sign and not letters.strip() and (hypothesis.tokens or hypothesis.first):
            continue
        if state := graph.walk(hypothesis.state, letters):
            yield replace(_with(hypothesis, token, logps, top, vocabulary), state=state)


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
    hopeful = [pair for pair in ranked if sum(pair[1].gaps) - LETTER * len(pair[1].letters) < _HOPELESS]
    return [pair for pair in hopeful if pair[1].score > best - _BEHIND_THE_BEST][:most]


def most_tokens(clip: Clip) -> int:
    return min(round(clip.duration * _TOKENS_A_SECOND) + _SPARE_TOKENS, _MOST_TOKENS)
