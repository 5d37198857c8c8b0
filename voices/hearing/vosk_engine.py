"""Vosk: decodes speech as it is spoken, with a small model for one language."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import vosk

from voices.hearing.audio.tape import RATE, Clip, Samples, seconds
from voices.hearing.grammar.likeness import likeness, locate
from voices.hearing.grammar.phonetics import sound, words
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.grammar.pieces import Word, text_of, words_of
from voices.hearing.recogniser import ModelError, Spot, Transcript, WakePhraseError
from voices.hearing.turns.cues import Cue, grammar_of
from voices.models.choice import Pick

_UNKNOWN = "[unk]"
_REMEMBERED = seconds(40)
# In running speech a word is settled only some time after it was said.
_LAG = seconds(1.5)
_CUE_LIKENESS = 0.8
_FORCED_LIKENESS = 0.6
_CONFIDENT = 0.85
_INVENTED = 0.5
#: What the models give for a cough or a clatter.
_NOISES = ("the", "huh", "uh", "hum", "euh", "ah", "eh", "äh", "hm")
_LONGEST_CUE = 6


@dataclass(frozen=True)
class _Word:
    text: str
    start: int
    end: int
    confidence: float

    @property
    def middle(self) -> int:
        return (self.start + self.end) // 2


def load(pick: Pick) -> "VoskRecogniser":
    return VoskRecogniser(pick.folder)


class VoskRecogniser:
    """One decoder with the model's whole vocabulary follows all speech; a grammar gives a second opinion.

    A model knows one language, so the language of a clip is ignored.
    """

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
        self._pieces = lru_cache(maxsize=4)(self._pieces_of)
        self._stream = self._decoder()
        self._words: list[_Word] = []
        self._position = 0
        self._spotted = 0
        # The decoder's clock counts only what it was fed.
        self._fed = 0
        self._unsettled = False

    def check(self, wake: str) -> None:
        if unknown := [word for word in words(wake) if not self._knows(word)]:
            listed = ", ".join(f"'{word}'" for word in unknown)
            raise WakePhraseError(
                f"The Vosk model cannot spell {listed}, so it would never hear the wake phrase. "
                "Choose everyday words of its language, or use Whisper."
            )

    def follow(self, clip: Clip) -> None:
        if clip.start != self._position:
            self._settle()
            self._words = [word for word in self._words if clip.start - _REMEMBERED < word.end <= clip.start]
            self._spotted = min(self._spotted, clip.start)
        self._position, self._fed = clip.end, self._fed + len(clip.samples)
        self._unsettled = True
        if self._stream.AcceptWaveform(_pcm(clip.samples)):
            self._words = self._words[-200:] + self._timed(self._stream.Result(), "result")

    def spot(self, clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        start = max(clip.start - _LAG, self._spotted)
        heard = self._between(start, clip)
        spot = _cue_among(heard, clip, cues) or self._cue_by_grammar(heard, clip, cues)
        if spot and (spot.followed or clip.whole):
            self._spotted = spot.end
        return spot

    def listen(self, clip: Clip, grammar: Grammar, after: Spot | None = None) -> list[Word]:
        start = after.end if after else clip.start
        text = _text_of(self._between(start, clip))
        if _is_noise(text):
            return []
        # A grammar turns any sound into its own words, so the open transcript has to bear them out.
        # It also says a word twice where one is drawn out.
        phrase = " ".join(word for word, _ in groupby(_text_of(self._force(clip, start, grammar)).split()))
        if grammar.graph.paths(text) or not grammar.graph.paths(phrase):
            return words_of(text)
        if _alike(text, phrase) < _FORCED_LIKENESS:
            return words_of(text)
        return [Word(word, sureness="sure" if word in words(text) else "near") for word in words(phrase)]

    def transcribe(self, clip: Clip, language: str, after: Spot | None = None) -> Transcript:
        heard = self._between(after.end if after else clip.start, clip)
        text = _text_of(heard)
        if not heard or _is_noise(text) or max(word.confidence for word in heard) < _INVENTED:
            return Transcript()
        return Transcript(text, fmean(word.confidence for word in heard) >= _CONFIDENT)

    def _cue_by_grammar(self, heard: list[_Word], clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        """A second opinion, for words that sound something like a cue."""
        said = [word.text for word in heard]
        if all(locate(cue.text, said).likeness < _FORCED_LIKENESS for cue in cues):
            return None
        for cue in cues:
            place = locate(cue.text, said)
            if place.likeness < _FORCED_LIKENESS or place.first > 0:
                continue
            spot = _spot_at(heard, place.first, place.after, clip, cue)
            # "A rabbit, what's the score" can only be meant for us. "Hey Robert, what's the score" is not.
            ends_alike = said[place.after - 1] == words(cue.text.lower())[-1]
            if (
                ends_alike
                and cue.sequels
                and cue.sequels.graph.paths(text_of(self.listen(clip, cue.sequels, spot)))
            ):
                return spot
        if _is_a_near_miss(said, cues):
            return None
        forced = _cue_among(self._force(clip, heard[0].start, grammar_of(tuple(cues))), clip, cues)
        if forced is None:
            return None
        there = _text_of([word for word in heard if forced.start <= word.middle < forced.end])
        if _alike(there, forced.cue.text) < _CUE_LIKENESS:
            return None
        return replace(forced, followed=heard[-1].middle >= forced.end)

    def _between(self, start: int, clip: Clip) -> list[_Word]:
        if clip.whole:
            self._settle()
        pending = self._timed(self._stream.PartialResult(), "partial_result") if self._unsettled else []
        return [word for word in self._words + pending if start <= word.middle < clip.end]

    def _settle(self) -> None:
        if self._unsettled:
            self._words = self._words[-200:] + self._timed(self._stream.FinalResult(), "result")
            self._unsettled = False

    def _timed(self, result: str, field: str) -> list[_Word]:
        return _words_in(result, field, self._position - self._fed)

    def _force(self, clip: Clip, start: int, grammar: Grammar) -> list[_Word]:
        """What is heard from `start` on by a decoder that has only the grammar's words."""
        phrases = self._pieces(grammar)
        if not phrases:
            return []
        start = max(start, clip.start)
        decoder = self._decoder(json.dumps(phrases, ensure_ascii=False))
        ended = decoder.AcceptWaveform(_pcm(clip.samples[start - clip.start :]))
        results = [decoder.Result()] if ended else []
        results.append(decoder.FinalResult())
        return [word for result in results for word in _words_in(result, "result", start)]

    def _pieces_of(self, grammar: Grammar) -> list[str]:
        """Vosk chains its pieces in any order. The graph then says whether that is a phrase."""
        # It would drop an unknown word in silence, and leave the rest of its piece to be matched.
        spelt = (words(piece.lower()) for piece in grammar.pieces())
        known = [" ".join(piece) for piece in spelt if piece and all(map(self._knows, piece))]
        if known and self._knows(_UNKNOWN):
            known.append(_UNKNOWN)
        return list(dict.fromkeys(known))

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word.lower()) >= 0)

    def _decoder(self, *grammar: str) -> Any:
        decoder = vosk.KaldiRecognizer(self._model, RATE, *grammar)
        decoder.SetWords(True)
        decoder.SetPartialWords(True)
        return decoder


def _cue_among(heard: list[_Word], clip: Clip, cues: Sequence[Cue]) -> Spot | None:
    """The first run of words that is a cue; or a lead-in that comes straight after the wake phrase."""
    found = None
    for first, after, key in _runs([word.text for word in heard], cues):
        cue = cues[int(key)] if key else None
        if cue is None or (found and (cue.kind == "wake" or heard[first - 1].end != found.end)):
            continue
        if found or first == 0 or not cue.opens_a_sentence:
            found = _spot_at(heard, first, after, clip, cue)
        if found and found.cue.kind == "lead_in":
            break
    return found


def _is_a_near_miss(said: list[str], cues: Sequence[Cue]) -> bool:
    return any(not key for _, _, key in _runs(said, cues))


def _runs(said: list[str], cues: Sequence[Cue]) -> Iterator[tuple[int, int, str]]:
    """Where each cue or near miss lies, with its key."""
    grammar = grammar_of(tuple(cues))
    for first in range(len(said)):
        for after in range(first + 1, min(first + _LONGEST_CUE, len(said)) + 1):
            for path in grammar.graph.paths(" ".join(said[first:after]))[:1]:
                yield first, after, path.key


def _spot_at(heard: list[_Word], first: int, after: int, clip: Clip, cue: Cue) -> Spot:
    start, end = heard[first].start, heard[after - 1].end
    return Spot(cue, min(clip.start, start), start, end, _text_of(heard[:after]), after < len(heard))


def _words_in(result: str, field: str, zero: int) -> list[_Word]:
    return [
        _Word(word["word"], zero + seconds(word["start"]), zero + seconds(word["end"]), word["conf"])
        for word in json.loads(result).get(field, [])
        if word["word"] != _UNKNOWN
    ]


def _text_of(heard: list[_Word]) -> str:
    return " ".join(word.text for word in heard)


def _is_noise(text: str) -> bool:
    return all(word in _NOISES for word in text.split())


def _alike(this: str, that: str) -> float:
    return float(likeness([sound(this)], [sound(that)])[0, 0])


def _pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes()
