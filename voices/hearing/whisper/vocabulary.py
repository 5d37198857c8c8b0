"""Whisper's tokens: as text, and as the letters that a graph of phrases is walked by."""

import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from voices.hearing.graph import ANY, SPACE, Graph, State, fold
from voices.hearing.recogniser import ModelError

# Brackets and notes open a caption such as "[Music]", which nobody said.
_CAPTION = re.compile(r"[\[(*♪♫<>]")
_SPEAKABLE = re.compile(r" ?[^\W_]+| ?['’][^\W_]*|[.,!?:;…-]|\.\.\.| [¿¡?!-]")


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.end = self.special("endoftext")
        texts = [self.text([token]) for token in range(self.end)]
        #: Each token's folded letters; `None` for one that is no part of a phrase.
        self.letters = [_letters(text) for text in texts]
        usable = [token for token, letters in enumerate(self.letters) if letters is not None]
        usable.sort(key=lambda token: self.letters[token] or "")
        self._sorted_tokens = np.array(usable, np.int32)
        self._sorted_letters = [self.letters[token] or "" for token in usable]
        #: What may come after the last letter of a word.
        self.breaks = np.array([self.end, *(t for t in usable if (self.letters[t] or "")[:1] == SPACE)])
        self.captions = [token for token, text in enumerate(texts) if _CAPTION.search(text)]
        self.allowed = lru_cache(maxsize=4096)(self._allowed)

    def special(self, name: str) -> int:
        token = self._tokenizer.token_to_id(f"<|{name}|>")
        if token is None:
            raise ModelError(f"This Whisper model does not know {name!r}.")
        return int(token)

    def tokens(self, text: str) -> list[int]:
        if not text.strip():
            return []
        tokens = self._tokenizer.encode(f" {text.strip()}", add_special_tokens=False).ids
        # A player's name must not pass for one of the model's own commands.
        return [token for token in tokens if token < self.end]

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode([token for token in tokens if token < self.end]))

    def _allowed(self, graph: Graph, state: State) -> NDArray[np.int32]:
        """The tokens that go on with a phrase from here. In a free slot, some of these lead nowhere."""
        next_word = graph.walk(state, SPACE)
        if ANY in state.waiting or (next_word and ANY in next_word.waiting):
            return self._sorted_tokens
        return np.concatenate(list(self._continuations(graph, state, "", 0)))

    def _continuations(
        self, graph: Graph, state: State, prefix: str, low: int
    ) -> Iterator[NDArray[np.int32]]:
        """Walks the graph and the sorted tokens together, from the first token that has the prefix."""
        letters = self._sorted_letters
        yield self._sorted_tokens[low : bisect_left(letters, prefix + "\0", low)]
        for letter in {*state.waiting, SPACE} - {ANY}:
            longer = prefix + letter
            first = bisect_left(letters, longer, low)
            if first == len(letters) or not letters[first].startswith(longer):
                continue
            if following := graph.walk(state, letter):
                yield from self._continuations(graph, following, longer, first)


def _letters(text: str) -> str | None:
    if not _SPEAKABLE.fullmatch(text):
        return None
    return re.sub(" +", SPACE, fold(text))


_known: WeakValueDictionary[int, Vocabulary] = WeakValueDictionary()


def vocabulary_of(folder: Path) -> Vocabulary:
    """Models of different sizes have the same tokens, and share them."""
    digest = zlib.crc32((folder / "tokenizer.json").read_bytes())
    vocabulary = _known.get(digest) or Vocabulary(folder)
    _known[digest] = vocabulary
    return vocabulary
