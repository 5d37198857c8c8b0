"""Whisper's tokens: as text, and as the letters that a graph of phrases is walked by."""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from pathlib import Path
from weakref import WeakValueDictionary

import numpy as np
from tokenizers import Tokenizer

from voices.hearing.grammar.expressions import SPACE
from voices.hearing.grammar.letters import fold
from voices.hearing.recogniser import ModelError

# Brackets and notes open a caption such as "[Music]", which nobody said.
_CAPTION = re.compile(r"[\[(*♪♫<>]")
_SPEAKABLE = re.compile(r" ?[^\W_]+| ?['’][^\W_]*|[.,!?:;…-]|\.\.\.| [¿¡?!-]")


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokens = lru_cache(maxsize=4096)(self._tokens)
        self.end = self.special("endoftext")
        texts = [self.text([token]) for token in range(self.end)]
        #: Each token's folded letters; `None` for one that is no part of a phrase.
        self.letters = [*map(_letters, texts), SPACE]
        #: What may come after the last letter of a word.
        self.breaks = np.array([token for token, letters in enumerate(self.letters) if _breaks(letters)])
        self.captions = [token for token, text in enumerate(texts) if _CAPTION.search(text)]
        ranks = {text: token for token, text in enumerate(texts)}
        self.full_stop, self.question_marks = ranks["."], [ranks["?"], ranks[" ?"]]
        self.opening_question_mark = ranks.get(" ¿")
        #: What may come after the last word.
        self.pauses = [self.end, *(ranks[sign] for sign in (".", "!", " !", "...", "?", " ?"))]
        # The commoner a token, the sooner it comes.
        capitals = {token: text for token, text in enumerate(texts) if text[:1] == " " and text[1:].istitle()}
        #: Tokens with a capital that are commoner without it; and the others, which begin names.
        self.common = {token for token, text in capitals.items() if ranks.get(text.lower(), inf) < token}
        self.names = {token for token, text in capitals.items() if len(text) > 3} - self.common

    def special(self, name: str) -> int:
        token = self._tokenizer.token_to_id(f"<|{name}|>")
        if token is None:
            raise ModelError(f"This Whisper model does not know {name!r}.")
        return int(token)

    def _tokens(self, text: str) -> tuple[int, ...]:
        if not text.strip():
            return ()
        tokens = self._tokenizer.encode(f" {text.strip()}", add_special_tokens=False).ids
        # A player's name must not pass for one of the model's own commands.
        return tuple(token for token in tokens if token < self.end)

    def text(self, tokens: Sequence[int]) -> str:
        return str(self._tokenizer.decode([token for token in tokens if token < self.end]))


def _letters(text: str) -> str | None:
    if not _SPEAKABLE.fullmatch(text):
        return None
    return re.sub(" +", SPACE, fold(text))


def _breaks(letters: str | None) -> bool:
    return letters is not None and letters.startswith(SPACE)


_known: WeakValueDictionary[int, Vocabulary] = WeakValueDictionary()


def vocabulary_of(folder: Path) -> Vocabulary:
    """Models of different sizes have the same tokens, and share them."""
    digest = zlib.crc32((folder / "tokenizer.json").read_bytes())
    vocabulary = _known.get(digest) or Vocabulary(folder)
    _known[digest] = vocabulary
    return vocabulary
