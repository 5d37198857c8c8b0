"""Turns a search's hypotheses into the chance of each meaning, and those into a verdict.

All scores are logarithms of probability. The constants were fitted on the benchmark's tuning half.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from math import exp, inf, log

import numpy as np

from voices.hearing.grammar.graph import Path
from voices.hearing.grammar.nodes import fold
from voices.hearing.grammar.phonetics import sentence, words
from voices.hearing.grammar.phrases import Grammar, Meaning, meaning_of
from voices.hearing.recogniser import Verdict
from voices.hearing.whisper.agreement import FreeText, agreement
from voices.hearing.whisper.captions import rounds, spoken
from voices.hearing.whisper.search import LETTER, SPARE_LETTERS, Hypothesis, SearchResult
from voices.hearing.whisper.vocabulary import Vocabulary
from voices.messages import SURE

# How much likelier a live phrase is here than the model believes. A long one is seldom matched by accident.
_PRIOR = {"called": 4.5, "asked": 2.5, "unasked": 1.2}
_PRIOR_FOR_A_LETTER, _MOST_FOR_LETTERS = 0.12, 5.0
_RIVAL = -1.0
# A free slot is there for names, and Whisper gives a name a capital: "add two points" adds no player.
_NO_NAME = -8.0
# Where even the free transcript is improbable, the sound is unclear, and might have been anything.
_UNCLEAR, _UNCLEAR_LETTER = -0.5, -0.4
# No model's word counts for more than this against a meaning.
_UNHEARD = -8.0
_CERTAIN = 0.93
_CANDIDATES = 3
_WORDS_IN_AN_ECHO = 3
_NEGLIGIBLE = 7.0
_WORTH_ASKING, _PLAIN = 0.1, 0.9
_WORTH_TELLING = 0.002

#: Stands for all that is no phrase.
_OTHER_TALK = None


@dataclass
class Opinion:
    """What one model makes of a clip."""

    free: FreeText
    #: By gist, which is the same for every spelling of a meaning.
    scores: dict[Hashable, float] = field(default_factory=dict)
    meanings: dict[Hashable, tuple[Meaning, str]] = field(default_factory=dict)

    @property
    def is_settled(self) -> bool:
        """Whether a second opinion would be wasted."""
        return any(exp(self.scores[gist]) >= _CERTAIN for gist in self.meanings)

    @property
    def is_sure(self) -> bool:
        return any(exp(self.scores[gist]) >= SURE for gist in self.meanings)

    @property
    def likeliest(self) -> str:
        """The words of the likeliest phrase, on offer or not."""
        best = max(self.meanings, key=self.scores.__getitem__, default=None)
        return self.meanings[best][1] if self.meanings else ""

    @property
    def candidates(self) -> str:
        """The likeliest phrases on offer, as sentences."""
        ranked = sorted(self.meanings, key=lambda gist: -self.scores[gist])
        texts = [text for meaning, text in map(self.meanings.__getitem__, ranked) if meaning.key]
        return " ".join(f"{sentence(text.rstrip('.?!'))}." for text in reversed(texts[:_CANDIDATES]))

    @property
    def on_offer(self) -> float:
        return sum(exp(self.scores[gist]) for gist, (meaning, _) in self.meanings.items() if meaning.key)


def opinion_of(
    outcome: SearchResult, grammar: Grammar, vocabulary: Vocabulary, unled: FreeText | None = None
) -> Opinion:
    """`unled` is what the model heard before it was told which phrases to expect."""
    free = outcome.free
    opinion = Opinion(FreeText(_tidy(vocabulary.text(free.tokens)), free.logp))
    letters = len(fold(_once(opinion.free.text)).replace(" ", ""))
    unclear = _UNCLEAR + _UNCLEAR_LETTER * letters
    scores: dict[Hashable, float] = {_OTHER_TALK: max(free.logp, unclear) + LETTER * letters}
    best = -inf
    for hypothesis in sorted(outcome.phrases, key=lambda hypothesis: -hypothesis.logp):
        earned = hypothesis.score(letters + SPARE_LETTERS)
        if earned < best - _NEGLIGIBLE:
            continue
        text = _tidy(vocabulary.text(hypothesis.tokens))
        if _once(text) != text:
            continue
        best = max(best, earned)
        paths = grammar.paths(text)
        support = agreement(unled or opinion.free, text, grammar)
        for path in paths:
            meaning = meaning_of(path)
            gist = path.gist if meaning.key else meaning
            score = _score(hypothesis, path, meaning, grammar, letters) + support - log(len(paths))
            scores[gist] = float(np.logaddexp(scores.get(gist, -inf), score))
            opinion.meanings.setdefault(gist, (meaning, text))
    opinion.scores = _normalised(scores)
    return opinion


def pooled(opinions: Sequence[tuple[Opinion, float]]) -> Opinion:
    """Each with its weight, the most trusted last. Models err differently, so weights add up to over one."""
    together = Opinion(opinions[-1][0].free)
    for opinion, _ in opinions:
        together.meanings |= opinion.meanings
    scores = {
        gist: sum(weight * max(opinion.scores.get(gist, -inf), _UNHEARD) for opinion, weight in opinions)
        for gist in (_OTHER_TALK, *together.meanings)
    }
    together.scores = _normalised(scores)
    return together


def verdict_of(opinion: Opinion, grammar: Grammar) -> Verdict:
    ranked = [(*opinion.meanings[gist], exp(opinion.scores[gist])) for gist in opinion.meanings]
    ranked.sort(key=lambda reading: -reading[2])
    readings = tuple(reading for reading in ranked if reading[0].key and reading[2] >= _WORTH_TELLING)
    if ranked and ranked[0][2] >= SURE:
        meaning, text, chance = ranked[0]
        return Verdict(text, meaning, likely=True, plain=chance >= _PLAIN, readings=readings)
    some_phrase = 1 - exp(opinion.scores[_OTHER_TALK])
    faint = ranked[0][0] if some_phrase >= _WORTH_ASKING else None
    return Verdict(
        opinion.free.text, faint, readings=readings, unfinished=_begins(opinion.free.text, grammar)
    )


def _score(
    hypothesis: Hypothesis, path: Path, meaning: Meaning, grammar: Grammar, heard_letters: int
) -> float:
    # Letters that there was no sound for earn nothing.
    letters = min(len(hypothesis.letters), heard_letters + SPARE_LETTERS)
    own_letters = max(letters - path.free, 0)
    score = hypothesis.logp + LETTER * letters + _PRIOR[grammar.occasion]
    score += min(_PRIOR_FOR_A_LETTER * own_letters, _MOST_FOR_LETTERS)
    if not meaning.key:
        return score + _RIVAL
    free_texts = [value for (_, value), (_, gist) in zip(path.parts, path.gist, strict=True) if value != gist]
    if any(text[:1].islower() for text in free_texts):
        return score + _NO_NAME
    return score


def _begins(text: str, grammar: Grammar) -> bool:
    state = grammar.graph.walk(grammar.graph.start, fold(text))
    return len(words(text)) > 1 and state is not None and not grammar.graph.may_end(state)


def _once(text: str) -> str:
    """Without the model's echo of a sentence, which would earn for its letters at no cost."""
    first, *again = rounds(text)
    return first if again and len(words(again[0])) >= _WORDS_IN_AN_ECHO else text


def _tidy(text: str) -> str:
    return spoken(text).lstrip(".,:;!?… ")


def _normalised(scores: dict[Hashable, float]) -> dict[Hashable, float]:
    total = float(np.logaddexp.reduce(list(scores.values())))
    return {gist: score - total for gist, score in scores.items()}
