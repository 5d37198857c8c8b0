"""A beam search of Whisper's decoder that prefers the live phrases, and writes down other words too.

One transcript is decoded freely beside the others. Scores are logarithms of probability.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

import numpy as np

from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.expressions import SPACE
from voices.hearing.grammar.graph import Graph
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.spans import Place
from voices.hearing.whisper.model import Decoding
from voices.hearing.whisper.projection import Expected, Floats
from voices.hearing.whisper.thresholds import THRESHOLDS

# A token may be this much further behind the likeliest than a hypothesis may be.
_FOR_A_TOKEN = 2.25
# Rare tokens are looked for after a hypothesis that is no further behind than this.
_WATCHED = 1.5
# Only so many of the likeliest tokens are tried, and so many that no phrase has a place for.
_CANDIDATES, _OTHER_TOKENS = 200, 2
_TOKENS_A_SECOND, _SPARE_TOKENS, _MOST_TOKENS = 7, 6, 200
_SHORTEST_LOOP, _SPARE_WORDS = 3, 2
# Less than an unread word, and more than it costs to begin a phrase.
_PIECE = 0.3


class Width(NamedTuple):
    """How many hypotheses are kept, and how far behind the best."""

    most: int
    behind: float


@dataclass(frozen=True, slots=True)
class Hypothesis:
    #: Before the word in hand.
    place: Place
    word: str = ""
    tokens: tuple[int, ...] = ()
    #: For each token, the decoder's state in its place.
    states: tuple[Floats, ...] = ()
    #: Of its letters, however they are spelt.
    logp: float = 0.0
    letters: str = ""
    #: How many words it leaves unread, at the least.
    unread: float = 0.0

    @property
    def score(self) -> float:
        return self.logp - THRESHOLDS.unread_word * self.unread


#: A hypothesis, after its row in the `Decoding`.
_Beam = tuple[int, Hypothesis]


def search(
    decoding: Decoding, graph: Graph, expected: Expected, *, width: Width, limit: int
) -> tuple[Hypothesis, list[Hypothesis]]:
    """The free transcript, and all that may have been said."""
    vocabulary = decoding.vocabulary
    free = Hypothesis(Place(graph))
    free_row: int | None = 0
    live: list[_Beam] = [(0, free)]
    finished: list[Hypothesis] = []
    for _ in range(limit):
        lead = max((hypothesis.score for _, hypothesis in live), default=0)
        decoding.skim(expected, {0, *(row for row, hypothesis in live if hypothesis.score > lead - _WATCHED)})
        grown = []
        for row, hypothesis in live:
            for longer in _sequels(hypothesis, decoding, row, width):
                if longer.tokens[-1] == vocabulary.end:
                    finished.append(longer)
                else:
                    grown.append((row, longer))
        steps = []
        if free_row is not None:
            free = _longer(free, int(decoding.next[free_row].argmax()), decoding, free_row)
            if free.tokens[-1] != vocabulary.end and not loops(free.tokens):
                steps.append((free_row, free.tokens[-1]))
        free_row = 0 if steps else None
        # One that has ended early is no match for the others until it is known how much it has left out.
        whole = max((final_score(done, free) for done in finished), default=-inf) if not steps else -inf
        live = []
        for row, hypothesis in _best(grown, width, whole):
            step = row, hypothesis.tokens[-1]
            if step not in steps:
                steps.append(step)
            live.append((steps.index(step), hypothesis))
        if not steps:
            break
        decoding.advance([row for row, _ in steps], [token for _, token in steps])
    if all(done.tokens != free.tokens for done in finished):
        finished.append(replace(free, unread=_ended(free).best.cost))
    return free, finished


def final_score(hypothesis: Hypothesis, free: Hypothesis) -> float:
    """Words that it leaves out count as unread, or the shortest would always win. So do many that it adds."""
    more = _ended(hypothesis).words - _ended(free).words
    return hypothesis.score - THRESHOLDS.unread_word * max(-more, more - _SPARE_WORDS, 0)


def most_tokens(clip: Clip) -> int:
    return min(round(clip.duration * _TOKENS_A_SECOND) + _SPARE_TOKENS, _MOST_TOKENS)


def likeliest(logps: Floats, least: float, most: int = _CANDIDATES) -> list[int]:
    tokens = np.flatnonzero(logps > least)
    if len(tokens) > most:
        tokens = tokens[np.argpartition(-logps[tokens], most)[:most]]
    return list(tokens[np.argsort(-logps[tokens])].tolist())


def loops(tokens: tuple[int, ...]) -> bool:
    """Whether its last tokens merely repeat those before them."""
    sizes = range(_SHORTEST_LOOP, len(tokens) // 2 + 1)
    return any(tokens[-size:] == tokens[-2 * size : -size] for size in sizes)


def _sequels(hypothesis: Hypothesis, decoding: Decoding, row: int, width: Width) -> Iterator[Hypothesis]:
    """The hypothesis with each of the likeliest tokens, and with others that go on with a phrase."""
    logps, vocabulary = decoding.next[row], decoding.vocabulary
    ended, letters_so_far = _ended(hypothesis), fold(hypothesis.word)
    best, (most, behind) = -inf, width
    # Spellings of the same letters add up, or a word would take a capital to pass for a name.
    spellings: dict[object, list[int]] = {}
    for token in likeliest(logps[: vocabulary.end + 1], float(logps.max()) - behind - _FOR_A_TOKEN):
        letters = vocabulary.letters[token]
        if letters is not None:
            spellings.setdefault(token if letters == SPACE else letters, []).append(token)
    for rank, (token, *others) in enumerate(spellings.values()):
        if not most or hypothesis.score + logps[token] < best - behind:
            return
        letters = vocabulary.letters[token] or ""
        if letters == SPACE and not hypothesis.word and hypothesis.tokens and rank:
            continue
        if rank >= _OTHER_TOKENS and letters != SPACE:
            begins = letters.startswith(SPACE)
            place, word = (ended, letters[1:]) if begins else (hypothesis.place, letters_so_far + letters)
            if place.cost_within(word) >= place.cost + 1:
                continue
        longer = _longer(hypothesis, token, decoding, row)
        if others:
            longer = replace(
                longer, logp=hypothesis.logp + float(np.logaddexp.reduce(logps[[token, *others]]))
            )
        if not loops(longer.tokens):
            best, most = max(best, longer.score), most - 1
            yield longer


def _longer(hypothesis: Hypothesis, token: int, decoding: Decoding, row: int) -> Hypothesis:
    vocabulary = decoding.vocabulary
    letters = vocabulary.letters[token] if token <= vocabulary.end else None
    text = vocabulary.text([token])
    place, word = hypothesis.place, hypothesis.word + text
    if letters is None or letters == SPACE:
        place, word = _ended(hypothesis), ""
        place = place if text == "-" else place.after_a_break
    elif letters.startswith(SPACE):
        place, word = _ended(hypothesis), text.strip()
    if token == vocabulary.end:
        unread = place.best.cost
    elif word:
        unread = place.cost_within(fold(word))
        if unread > place.cost + _PIECE:
            unread = min(unread, place.after(word).cost)
    else:
        unread = place.cost
    return Hypothesis(
        place,
        word,
        (*hypothesis.tokens, token),
        (*hypothesis.states, decoding.states[row]),
        hypothesis.logp + float(decoding.next[row, token]),
        hypothesis.letters + (letters or "").strip(),
        unread,
    )


def _ended(hypothesis: Hypothesis) -> Place:
    return hypothesis.place.after(hypothesis.word) if hypothesis.word else hypothesis.place


def _best(grown: list[_Beam], width: Width, whole: float) -> list[_Beam]:
    """Spellings of the same letters are added up, and take one place in the beam."""
    merged: dict[tuple[str, float], _Beam] = {}
    for row, hypothesis in sorted(grown, key=lambda beam: -beam[1].logp):
        key = hypothesis.letters, hypothesis.unread
        if key in merged:
            row, likelier = merged[key]
            hypothesis = replace(likelier, logp=float(np.logaddexp(likelier.logp, hypothesis.logp)))
        merged[key] = row, hypothesis
    ranked = sorted(merged.values(), key=lambda beam: -beam[1].score)
    least = max([whole, *(hypothesis.score for _, hypothesis in ranked[:1])]) - width.behind
    # Other words come cheap at first, and would crowd out a phrase that is muffled throughout.
    read = [beam for beam in ranked if beam[1].unread < 1][: width.most // 2]
    others = [beam for beam in ranked if not any(beam is kept for kept in read)]
    return [beam for beam in [*read, *others][: width.most] if beam[1].score > least]
