"""One Whisper model: it encodes a clip, and then tells how probable each next token is."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voices.hearing.recogniser import ModelError
from voices.hearing.tape import Clip
from voices.hearing.whisper import network
from voices.hearing.whisper.vocabulary import Vocabulary, vocabulary_of
from voices.hearing.whisper.weights import Weights
from voices.hearing.whisper.window import window

Floats = NDArray[np.float32]

#: Ends a hint. A model skips words that merely repeat the sentence before them.
LAST_WORD = "OK."

_ENGLISH_TOKENS = 51864
_LONGEST_HINT = 200
_LONGEST_OPENING = 40


@dataclass(frozen=True)
class _Sound:
    """A clip as the decoder reads it: keys and values for each layer."""

    clip: Clip
    layers: list[Floats]
    emphasis: Floats


class WhisperModel:
    def __init__(self, folder: Path, threads: int) -> None:
        try:
            self.vocabulary: Vocabulary = vocabulary_of(folder)
            self._weights = Weights(folder / "model.bin")
            self._decoder = network.decoder(self._weights, threads)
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
        vocabulary = self.vocabulary
        task = (language, "transcribe") if self._multilingual else ()
        prompt = [vocabulary.special(name) for name in ("startoftranscript", *task, "notimestamps")]
        if hint:
            prompt = [vocabulary.special("startofprev"), *vocabulary.tokens(hint)[-_LONGEST_HINT:], *prompt]
        return Decoding(self, self._encode(clip), prompt + vocabulary.tokens(opening)[-_LONGEST_OPENING:])

    def step(self, sound: _Sound, past: list[Floats], tokens: NDArray[np.intp]) -> list[Floats]:
        """The log probabilities after each row of tokens, and then the new past."""
        rows, length = tokens.shape
        embedded = self._weights.floats("decoder/embeddings/weight", tokens.ravel())
        done = past[0].shape[2]
        inputs = {
            "tokens": embedded.reshape(rows, length, -1) + self._text_positions[done : done + length],
            "emphasis": np.tile(sound.emphasis, (1, 1, tokens.size, 1)),
        }
        inputs |= {f"past{index}": values for index, values in enumerate(past)}
        inputs |= {f"sound{index}": values for index, values in enumerate(sound.layers)}
        return list(self._decoder.run(None, inputs))

    def _encode(self, clip: Clip) -> _Sound:
        # A clip is often searched for a cue and then for its meaning.
        if self._latest and np.array_equal(self._latest.clip.samples, clip.samples):
            return self._latest
        self._latest = None
        heard = window(clip.samples, self._weights.shape("encoder/conv1/weight")[1])
        inputs = {
            "mel": heard.mel,
            "positions": self._weights.floats("encoder/position_encodings/encodings", heard.positions),
            "emphasis": np.tile(heard.emphasis, (1, 1, len(heard.positions), 1)),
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

    #: For each of them, the log probability of every token.
    next: Floats

    def __init__(self, model: WhisperModel, sound: _Sound, prompt: list[int]) -> None:
        self.vocabulary = model.vocabulary
        self._model, self._sound = model, sound
        nothing = [values[:, :, :0] for values in sound.layers]
        self.next, *self._past = model.step(sound, nothing, np.array([prompt]))

    @property
    def chance_of_no_words(self) -> float:
        """That the first transcript goes on with a caption, such as "[Music]", or not at all."""
        return float(np.exp(self.next[0, [self.vocabulary.end, *self.vocabulary.captions]]).sum())

    def advance(self, parents: Sequence[int], tokens: Sequence[int]) -> None:
        """Go on with these transcripts, each by its token."""
        past = [values[list(parents)] for values in self._past]
        self.next, *self._past = self._model.step(self._sound, past, np.array(tokens)[:, None])
