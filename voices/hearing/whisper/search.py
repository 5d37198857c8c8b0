"""A beam search of Whisper's decoder in which only tokens that go on with a live phrase may be chosen.

One free transcript is decoded beside the phrases, as the measure of what else may have been said.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import inf

import numpy as np

from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.graph import Graph, State
from voices.hearing.whisper.model import Decoding, Floats
from voices.hearing.whisper.vocabulary import Vocabulary

# Scores are logarithms of probability. Each letter earns this, or the shortest phrase would always win.
LETTER = 0.3
#: Only so many more letters than the free transcript has earn it. There was no sound for the others.
SPARE_LETTERS = 6
# A hypothesis is dropped when it is this far behind the best, or behind the free transcript.
_BEHIND_THE_BEST = 8.0
_BEHIND_A_WHOLE_PHRASE = 5.0
_HOPELESS = 16.0
_TOKENS_A_SECOND = 6
_SPARE_TOKENS = 6
_MOST_TOKENS = 200
# A phrase with this score is beyond doubt, and so many more tokens would show a second one after it.
_FOUND, _AFTERWARDS = -1.0, 4
# Only so many of the likeliest tokens are tried, and none that is this far behind the first.
_CANDIDATES = 400
_WORST_TOKEN = 13.0
_SHORTEST_LOOP = 3
_BEAMS_FOR_GUESSES = 2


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
    #: Whether it has needed a free slot. Those take any words at no cost, so they have a beam of their own.
    guessed: bool = False

    def score(self, most_letters: float) -> float:
        return self.logp + LETTER * min(len(self.letters), most_letters)


@dataclass
class SearchResult:
    phrases: list[Hypothesis] = field(default_factory=list)
    free: Hypothesis = Hypothesis()


#: A hypothesis, after its row in the `Decoding`.
_Beam = tuple[int, Hypothesis]


def search(decoding: Decoding, graph: Graph, *, beams: int, limit: int) -> SearchResult:
    """The phrases that may be all that was said."""
    run = _Search(decoding, graph, beams)
    run.begin_here()
    for _ in range(limit):
        run.result.phrases += run.whole_phrases()
        if not run.advance(run.best(run.grown())):
            break
    return run.result


def search_anywhere(
    decoding: Decoding, graph: Graph, *, beams: int, limit: int, least: float
) -> SearchResult:
    """The phrases that lie somewhere in what was said, with at least that logarithm of probability."""
    run = _Search(decoding, graph, beams)
    for step in range(limit):
        run.begin_here()
        run.result.phrases += run.phrases_so_far()
        is_done = any(_is_found(phrase, step) for phrase in run.result.phrases)
        if not run.advance(_best(run.grown(least), beams, [], inf), last=is_done):
            break
    return run.result


def most_tokens(clip: Clip) -> int:
    return min(round(clip.duration * _TOKENS_A_SECOND) + _SPARE_TOKENS, _MOST_TOKENS)


class _Search:
    def __init__(self, decoding: Decoding, graph: Graph, beams: int) -> None:
        self.result = SearchResult()
        #: Known once the free transcript has ended.
        self.most_letters = inf
        self._decoding, self._graph, self._beams = decoding, graph, beams
        self._vocabulary: Vocabulary = decoding.vocabulary
        self._live: list[_Beam] = []
        self._free_row: int | None = 0

    def begin_here(self) -> None:
        """Let a phrase begin after the free transcript as it stands."""
        if self._free_row is not None:
            first = len(self.result.free.tokens)
            self._live.append((self._free_row, Hypothesis(state=self._graph.start, first=first)))

    def whole_phrases(self) -> Iterator[Hypothesis]:
        """With the chance that nothing follows."""
        for row, hypothesis in self._complete():
            logps = self._decoding.next[row]
            yield self._longer(hypothesis, self._vocabulary.end, logps, float(logps.max()))

    def phrases_so_far(self) -> Iterator[Hypothesis]:
        """With the chance that their last word ends there."""
        for row, hypothesis in self._complete():
            if hypothesis.state and not hypothesis.state.between_words:
                word_ends = np.exp(self._decoding.next[row, self._vocabulary.breaks]).sum()
                yield replace(hypothesis, logp=hypothesis.logp + float(np.log(word_ends + 1e-12)))

    def grown(self, least: float = -inf) -> list[_Beam]:
        return [
            (row, longer)
            for row, hypothesis in self._live
            for longer in self._sequels(hypothesis, self._decoding.next[row], least)
        ]

    def best(self, grown: list[_Beam]) -> list[_Beam]:
        finished, most_letters = self.result.phrases, self.most_letters
        plain = [beam for beam in grown if not beam[1].guessed]
        guesses = [beam for beam in grown if beam[1].guessed and len(beam[1].letters) <= most_letters]
        plainly_finished = [phrase for phrase in finished if not phrase.guessed]
        return [
            *_best(plain, self._beams, plainly_finished, most_letters),
            *_best(guesses, _BEAMS_FOR_GUESSES, finished, most_letters),
        ]

    def advance(self, chosen: list[_Beam], last: bool = False) -> bool:
        """Take the decoder's next step, if there is anything left to decode."""
        steps = [(row, hypothesis.tokens[-1]) for row, hypothesis in chosen]
        self._live = [(row, hypothesis) for row, (_, hypothesis) in enumerate(chosen)]
        free_step = self._extend_free()
        if free_step:
            # It often says just what one of the phrases says.
            if free_step not in steps:
                steps.append(free_step)
            self._free_row = steps.index(free_step)
        if last or not steps:
            return False
        self._decoding.advance([row for row, _ in steps], [token for _, token in steps])
        return True

    def _extend_free(self) -> tuple[int, int] | None:
        row = self._free_row
        if row is None:
            return None
        logps = self._decoding.next[row]
        token = int(logps.argmax())
        free = self.result.free = self._longer(self.result.free, token, logps, 0.0)
        if token != self._vocabulary.end and not _loops(free.tokens):
            return row, token
        self._free_row = None
        self.most_letters = len(free.letters) + SPARE_LETTERS
        return None

    def _complete(self) -> Iterator[_Beam]:
        for row, hypothesis in self._live:
            if hypothesis.letters and hypothesis.state and self._graph.may_end(hypothesis.state):
                yield row, hypothesis

    def _sequels(self, hypothesis: Hypothesis, logps: Floats, least_in_all: float) -> Iterator[Hypothesis]:
        """The hypothesis with each of the likeliest tokens that the graph allows."""
        assert hypothesis.state
        top = float(logps.max())
        least = max(top - _WORST_TOKEN, least_in_all - hypothesis.logp)
        takes_a_sign = self._takes_a_sign(hypothesis)
        room = {False: 0 if hypothesis.guessed else self._beams, True: _BEAMS_FOR_GUESSES}
        for token, logp in _likeliest(logps[: self._vocabulary.end], least):
            if not room[hypothesis.guessed] or logp < least:
                return
            letters = self._vocabulary.letters[token]
            if letters is None or not (takes_a_sign or letters.strip()):
                continue
            state = self._graph.walk(hypothesis.state, letters)
            if state is None:
                continue
            guessed = hypothesis.guessed or state.in_free_slot
            if guessed == hypothesis.guessed:
                least = max(least, logp - _BEHIND_THE_BEST)
            if room[guessed]:
                room[guessed] -= 1
                yield replace(self._longer(hypothesis, token, logps, top, state), guessed=guessed)

    def _takes_a_sign(self, hypothesis: Hypothesis) -> bool:
        """A sign may open a phrase that is all that was said, and may follow a word."""
        if not hypothesis.tokens:
            return not hypothesis.first
        return bool(self._letters(hypothesis.tokens[-1]))

    def _longer(
        self, hypothesis: Hypothesis, token: int, logps: Floats, top: float, state: State | None = None
    ) -> Hypothesis:
        logp = float(logps[token])
        return Hypothesis(
            (*hypothesis.tokens, token),
            hypothesis.logp + logp,
            hypothesis.letters + self._letters(token),
            state,
            hypothesis.first,
            hypothesis.forced + top - logp,
            hypothesis.guessed,
        )

    def _letters(self, token: int) -> str:
        if token >= self._vocabulary.end:
            return ""
        return (self._vocabulary.letters[token] or "").strip()


def _likeliest(logps: Floats, least: float) -> Iterator[tuple[int, float]]:
    tokens = np.flatnonzero(logps > least)
    if len(tokens) > _CANDIDATES:
        tokens = tokens[np.argpartition(-logps[tokens], _CANDIDATES)[:_CANDIDATES]]
    tokens = tokens[np.argsort(-logps[tokens])]
    return zip(tokens.tolist(), logps[tokens].tolist(), strict=True)


def _is_found(phrase: Hypothesis, step: int) -> bool:
    return phrase.logp > _FOUND and step >= phrase.first + len(phrase.tokens) + _AFTERWARDS


def _loops(tokens: tuple[int, ...]) -> bool:
    """Whether its last tokens merely repeat those before them."""
    sizes = range(_SHORTEST_LOOP, len(tokens) // 2 + 1)
    return any(tokens[-size:] == tokens[-2 * size : -size] for size in sizes)


def _best(grown: list[_Beam], most: int, finished: list[Hypothesis], most_letters: float) -> list[_Beam]:
    ranked = sorted(_merged(grown), key=lambda beam: -beam[1].score(most_letters))
    if not ranked:
        return []
    whole = max((phrase.score(most_letters) for phrase in finished), default=-inf)
    best = ranked[0][1].score(most_letters)

    def is_hopeful(hypothesis: Hypothesis) -> bool:
        score = hypothesis.score(most_letters)
        if hypothesis.forced - LETTER * len(hypothesis.letters) >= _HOPELESS:
            return False
        # Only the letters that are still to come can make up for its being behind.
        to_earn = LETTER * max(most_letters - SPARE_LETTERS - len(hypothesis.letters), 0)
        if score + to_earn < whole - _BEHIND_A_WHOLE_PHRASE:
            return False
        return score > best - _BEHIND_THE_BEST

    return [beam for beam in ranked if is_hopeful(beam[1])][:most]


def _merged(grown: list[_Beam]) -> list[_Beam]:
    """Spellings of the same letters are added up, and take one place in the beam."""
    merged: dict[tuple[str, State | None, int], _Beam] = {}
    for row, hypothesis in sorted(grown, key=lambda beam: -beam[1].logp):
        key = hypothesis.letters, hypothesis.state, hypothesis.first
        if key in merged:
            row, likelier = merged[key]
            hypothesis = replace(likelier, logp=float(np.logaddexp(likelier.logp, hypothesis.logp)))
        merged[key] = row, hypothesis
    return list(merged.values())
