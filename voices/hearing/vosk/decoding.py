"""Vosk's two decoders, which give words with their places on the tape."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from voices.hearing.audio.tape import RATE, Clip, Samples, seconds
from voices.hearing.grammar.phonetics import words
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.recogniser import ModelError

#: What a decoder gives for speech that is none of its words.
UNKNOWN = "[unk]"

_REMEMBERED = seconds(40)
_MOST_WORDS = 200


@dataclass(frozen=True)
class Timed:
    text: str
    start: int
    end: int
    confidence: float

    @property
    def middle(self) -> int:
        return (self.start + self.end) // 2


def text_of(heard: Sequence[Timed]) -> str:
    return " ".join(word.text for word in heard)


class Decoders:
    """An open one, with all the model's words, follows all speech. A forced one has only a grammar's."""

    def __init__(self, folder: Path) -> None:
        if sys.platform == "win32" and not str(folder).isascii():
            raise ModelError(
                f"On Windows, Vosk cannot open {folder}, which has letters outside A to Z. "
                "Set DIXIT_MODELS to a folder such as C:\\dixit-models."
            )
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # The library raises nothing narrower.
            raise ModelError(f"{folder} does not hold a Vosk model.") from error
        #: How far along the tape the open decoder has come.
        self.position = 0
        self._pieces = lru_cache(maxsize=4)(self._pieces_of)
        self._stream = self._decoder()
        self._words: list[Timed] = []
        # The decoder's clock counts only what it was fed.
        self._fed = 0
        self._unsettled = False

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word.lower()) >= 0)

    def follow(self, clip: Clip) -> None:
        if clip.start != self.position:
            self._settle()
            self._words = [word for word in self._words if clip.start - _REMEMBERED < word.end <= clip.start]
        self.position, self._fed = clip.end, self._fed + len(clip.samples)
        self._unsettled = True
        if self._stream.AcceptWaveform(_pcm(clip.samples)):
            self._keep(self._stream.Result())

    def open(self, clip: Clip, start: int) -> list[Timed]:
        """From `start` to the end of the clip, which has been followed."""
        if clip.whole:
            self._settle()
        pending = self._timed(self._stream.PartialResult(), "partial_result") if self._unsettled else []
        return [word for word in self._words + pending if start <= word.middle < clip.end]

    def forced(self, clip: Clip, start: int, grammar: Grammar) -> list[Timed]:
        pieces = self._pieces(grammar)
        if not pieces:
            return []
        start = max(start, clip.start)
        decoder = self._decoder(json.dumps(pieces, ensure_ascii=False))
        ended = decoder.AcceptWaveform(_pcm(clip.samples[start - clip.start :]))
        results = [decoder.Result()] if ended else []
        results.append(decoder.FinalResult())
        return [word for result in results for word in _words_in(result, "result", start)]

    def _settle(self) -> None:
        if self._unsettled:
            self._keep(self._stream.FinalResult())
            self._unsettled = False

    def _keep(self, result: str) -> None:
        self._words = self._words[-_MOST_WORDS:] + self._timed(result, "result")

    def _timed(self, result: str, field: str) -> list[Timed]:
        return _words_in(result, field, self.position - self._fed)

    def _pieces_of(self, grammar: Grammar) -> list[str]:
        """Vosk makes only a bigram of them, so it chains them in any order."""
        # It would drop an unknown word in silence, and leave the rest of its piece to be matched.
        spelt = (words(piece.lower()) for piece in grammar.pieces())
        known = [" ".join(piece) for piece in spelt if piece and all(map(self.knows, piece))]
        if known and self.knows(UNKNOWN):
            known.append(UNKNOWN)
        return list(dict.fromkeys(known))

    def _decoder(self, *grammar: str) -> Any:
        decoder = vosk.KaldiRecognizer(self._model, RATE, *grammar)
        decoder.SetWords(True)
        decoder.SetPartialWords(True)
        return decoder


def _words_in(result: str, field: str, zero: int) -> list[Timed]:
    return [
        Timed(word["word"], zero + seconds(word["start"]), zero + seconds(word["end"]), word["conf"])
        for word in json.loads(result).get(field, [])
    ]


def _pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes()
