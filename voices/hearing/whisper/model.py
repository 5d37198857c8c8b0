"""One Whisper model: it encodes a clip, and then tells how probable each next token is."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.recogniser import ModelError
from voices.hearing.whisper import network
from voices.hearing.whisper.projection import Expected, Floats, Projection
from voices.hearing.whisper.vocabulary import Vocabulary, vocabulary_of
from voices.hearing.whisper.weights import Weights
from voices.hearing.whisper.window import window

#: Ends a hint. A model skips words that merely repeat the sentence before them.
LAST_WORD = "OK."
#: The weight of the smaller model's word, where there are two.
SMALLER_SAY = 0.3

_ENGLISH_TOKENS = 51864
_LONGEST_HINT = 200
_LONGEST_OPENING = 40
_HIDDEN = np.float32(-1e9)


@dataclass(frozen=True)
class _Sound:
    """A clip as the decoder reads it: keys and values for each layer."""

    clip: Clip
    layers: list[Floats]
    emphasis: Floats


class _NewTokens(NamedTuple):
    tokens: Sequence[int]
    positions: Sequence[int]
    #: For each of them, which tokens of the past and of these belong to its transcript.
    sees: NDArray[np.bool_]
    wanted: Sequence[int]


class WhisperModel:
    def __init__(self, folder: Path, threads: int, *, coarse: bool = False) -> None:
        """A `coarse` decoder takes little over half the memory."""
        try:
            self.vocabulary: Vocabulary = vocabulary_of(folder)
            self._weights = Weights(folder / "model.bin")
            self.projection = Projection(self._weights, self.vocabulary.end, threads, coarse=coarse)
            self._decoder = network.decoder(self._weights, threads, coarse=coarse)
            self._encoder = network.encoder(self._weights, threads)
        except Exception as error:  # The libraries raise nothing narrower.
            raise ModelError(f"{folder} does not hold a whole, converted Whisper model.") from error
        self._multilingual = self._weights.shape("decoder/embeddings/weight")[0] > _ENGLISH_TOKENS
        self._text_positions = self._weights.floats("decoder/position_encodings/encodings")
        self._latest: _Sound | None = None

    def knows(self, language: str) -> bool:
        return self._multilingual or language == "en"

    def begin(self, clip: Clip, language: str, *, hint: str = "", opening: str = "") -> "Decoding":
        """`hint` passes for what was said just before, so its words are expected.

        `opening` is how the clip is known to begin.
        """
        return Decoding(self, self._encode(clip), self._prompt(language, hint, opening))

    def expect(self, grammar: Grammar, hint: str) -> Expected:
        """A rare word of a phrase may be the only rival of a common one, as "minus" is of a dash."""
        spelt = map(self.vocabulary.tokens, (hint, *grammar.words))
        return self.projection.expect(frozenset(chain.from_iterable(spelt)))

    def follow(self, clip: Clip, language: str, opening: str, tokens: Sequence[int]) -> Floats:
        """With no hint, the log probabilities of all tokens in the place of each of these."""
        prompt = self._prompt(language, "", opening)
        return Decoding(self, self._encode(clip), [*prompt, *tokens[:-1]], wanted=len(tokens)).next

    def _prompt(self, language: str, hint: str, opening: str) -> list[int]:
        vocabulary = self.vocabulary
        task = (language, "transcribe") if self._multilingual else ()
        prompt = [vocabulary.special(name) for name in ("startoftranscript", *task, "notimestamps")]
        if hint:
            prompt = [vocabulary.special("startofprev"), *vocabulary.tokens(hint)[-_LONGEST_HINT:], *prompt]
        return [*prompt, *vocabulary.tokens(opening)[-_LONGEST_OPENING:]]

    def step(self, sound: _Sound, past: list[Floats], new: _NewTokens) -> list[Floats]:
        """The state after each wanted token, and then the new past."""
        embedded = self._weights.rows("decoder/embeddings/weight", new.tokens)
        inputs = {
            "tokens": (embedded + self._text_positions[new.positions])[None],
            "hidden": np.where(new.sees, np.float32(0), _HIDDEN)[None, None],
            "emphasis": np.tile(sound.emphasis, (1, 1, len(new.tokens), 1)),
            "wanted": np.array(new.wanted, np.int64),
        }
        inputs |= {f"past{index}": values for index, values in enumerate(past)}
        inputs |= {f"sound{index}": values for index, values in enumerate(sound.layers)}
        states, *present = self._decoder.run(None, inputs)
        return [states[0], *present]

    def _encode(self, clip: Clip) -> _Sound:
        # A clip is often searched for a cue and then for its meaning.
        if self._latest and np.array_equal(self._latest.clip.samples, clip.samples):
            return self._latest
        self._latest = None
        heard = window(clip.samples, self._weights.shape("encoder/conv1/weight")[1])
        inputs = {
            "mel": heard.mel,
            "positions": self._weights.floats("encoder/position_encodings/encodings", heard.positions),
            "emphasis": heard.emphasis.reshape(1, -1, 1, 1),
        }
        self._latest = _Sound(clip, self._encoder.run(None, inputs), heard.emphasis)
        return self._latest


class Models(NamedTuple):
    """Those that work together in one language, smallest first."""

    scout: WhisperModel | None
    main: WhisperModel
    expert: WhisperModel | None


class Decoding:
    """Some transcripts of one clip, which grow a token at a time."""

    #: The decoder's state after each of them.
    states: Floats

    def __init__(self, model: WhisperModel, sound: _Sound, prompt: list[int], wanted: int = 1) -> None:
        self.vocabulary = model.vocabulary
        self._model, self._sound = model, sound
        nothing = [values[:, :, :0] for values in sound.layers]
        self._length = len(prompt)
        sees = np.tri(self._length, dtype=bool)
        new = _NewTokens(prompt, range(self._length), sees, range(self._length - wanted, self._length))
        self.states, *self._past = model.step(sound, nothing, new)
        self._next: Floats | None = None
        self._sees = sees[-1:]

    @property
    def next(self) -> Floats:
        """For each of them, the log probability of every token."""
        if self._next is None:
            self._next = self._model.projection.whole(self.states)
        return self._next

    def skim(self, expected: Expected, watched: Iterable[int]) -> None:
        """Leave other rare tokens out of `next`, unless a `watched` transcript may go on with one."""
        self._next = self._model.projection.quick(self.states, expected, list(watched))

    @property
    def chance_of_no_words(self) -> float:
        """That the first transcript goes on with a caption, such as "[Music]", or not at all."""
        return float(np.exp(self.next[0, [self.vocabulary.end, *self.vocabulary.captions]]).sum())

    def copy(self) -> "Decoding":
        return copy(self)

    def scores(self, sentences: Sequence[Sequence[int]]) -> Floats:
        """That the first transcript goes on with each of these, and then pauses. It takes one pass."""
        starts = dict.fromkeys(
            tuple(tokens[:end]) for tokens in sentences for end in range(1, len(tokens) + 1)
        )
        rows = {start: row for row, start in enumerate(starts)}
        own = np.array([[start[: len(other)] == other for other in starts] for start in starts])
        sees = np.hstack([self._sees[[0] * len(rows)], own])
        positions = [self._length + len(start) - 1 for start in starts]
        new = _NewTokens([start[-1] for start in starts], positions, sees, range(len(rows)))
        logps = self._model.projection.whole(self._model.step(self._sound, self._past, new)[0])
        scores = np.zeros(len(sentences), np.float32)
        for index, tokens in enumerate(sentences):
            row = self.next[0]
            for end, token in enumerate(tokens, 1):
                scores[index] += row[token]
                row = logps[rows[tuple(tokens[:end])]]
            scores[index] += np.logaddexp.reduce(row[self.vocabulary.pauses])
        return scores

    def advance(self, parents: Sequence[int], tokens: Sequence[int]) -> None:
        """Go on with these transcripts, each by its token."""
        count = len(tokens)
        self._sees = np.hstack([self._sees[list(parents)], np.eye(count, dtype=bool)])
        new = _NewTokens(tokens, [self._length] * count, self._sees, wanted=range(count))
        self.states, *self._past = self._model.step(self._sound, self._past, new)
        self._next = None
        self._length += 1
