"""Vosk: decodes speech as it is spoken, with a small model for one language."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import vosk

from voices.hearing.cues import Cue, closest_near_miss, locate
from voices.hearing.old_grammar import Grammar, Meaning
from voices.hearing.recogniser import ModelError, Spot, Transcript, Verdict, WakePhraseError
from voices.hearing.sounds import likeness, sound, words
from voices.hearing.tape import RATE, Clip, Samples, seconds

_UNKNOWN = "[unk]"
_REMEMBERED = seconds(40)
# In running speech a word is settled only some time after it was said.
_LAG = seconds(1.5)
_CUE_LIKENESS = 0.87
_PLAIN_LIKENESS = 0.9
_CLEAR_LEAD = 0.08
_FORCED_LIKENESS = 0.6
_FAINT_LIKENESS = 0.45
_CONFIDENT = 0.85
_INVENTED = 0.5


@dataclass(frozen=True)
class _Word:
    text: str
    start: int
    end: int
    confidence: float


class VoskRecogniser:
    """One decoder with the model's whole vocabulary follows all speech; a grammar gives a second opinion.

    A model knows one language, so the language of a clip is ignored.
    """

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-2)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # The library raises nothing narrower.
            raise ModelError(f"{folder} does not hold a Vosk model.") from error
        self._restricted = lru_cache(maxsize=4)(self._restrict)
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
        heard = self._between(max(clip.start - _LAG, self._spotted), clip)
        said = [word.text for word in heard]
        for cue in cues:
            place = locate(cue.text, said)
            if place.likeness >= _CUE_LIKENESS and not closest_near_miss(cue, said, place):
                start, end = heard[place.first].start, heard[place.after - 1].end
                followed = place.after < len(said)
                if followed or clip.whole:
                    self._spotted = end
                return Spot(cue, min(clip.start, start), start, end, " ".join(said[: place.after]), followed)
        return None

    def choose(self, clip: Clip, grammar: Grammar, after: Spot | None = None) -> Verdict:
        start = after.end if after else clip.start
        text = " ".join(word.text for word in self._between(start, clip))
        if not text:
            return Verdict()
        readings = grammar.read(text)
        scores = [reading.likeness for reading in readings] + [0.0, 0.0]
        if scores[0] >= _PLAIN_LIKENESS and (
            scores[0] == 1 > scores[1] or scores[0] - scores[1] >= _CLEAR_LEAD
        ):
            return Verdict(text, readings[0].meaning, likely=True, plain=True)
        # A grammar turns any sound into one of its phrases, so the open transcript has to bear it out.
        phrase, meaning = self._force(clip.samples[max(start - clip.start, 0) :], grammar)
        support = float(likeness([sound(text)], [sound(phrase)])[0, 0])
        if meaning and support >= _FAINT_LIKENESS:
            return Verdict(text, meaning, likely=support >= _FORCED_LIKENESS)
        return Verdict(text, readings[0].meaning if scores[0] >= _FORCED_LIKENESS else None)

    def transcribe(self, clip: Clip, language: str, after: Spot | None = None) -> Transcript:
        heard = self._between(after.end if after else clip.start, clip)
        if not heard or max(word.confidence for word in heard) < _INVENTED:
            return Transcript()
        confidence = fmean(word.confidence for word in heard)
        return Transcript(" ".join(word.text for word in heard), confidence >= _CONFIDENT)

    def _between(self, start: int, clip: Clip) -> list[_Word]:
        if clip.whole:
            self._settle()
        pending = self._timed(self._stream.PartialResult(), "partial_result") if self._unsettled else []
        return [word for word in self._words + pending if start <= (word.start + word.end) // 2 < clip.end]

    def _settle(self) -> None:
        if self._unsettled:
            self._words = self._words[-200:] + self._timed(self._stream.FinalResult(), "result")
            self._unsettled = False

    def _timed(self, result: str, field: str) -> list[_Word]:
        zero = self._position - self._fed
        return [
            _Word(word["word"], zero + seconds(word["start"]), zero + seconds(word["end"]), word["conf"])
            for word in json.loads(result).get(field, [])
            if word["word"] != _UNKNOWN
        ]

    def _force(self, samples: Samples, grammar: Grammar) -> tuple[str, Meaning | None]:
        decoder, meanings = self._restricted(grammar)
        if not meanings:
            return "", None
        results = [decoder.Result()] if decoder.AcceptWaveform(_pcm(samples)) else []
        texts = [json.loads(result)["text"] for result in (*results, decoder.FinalResult())]
        phrase = " ".join(" ".join(texts).replace(_UNKNOWN, "").split())
        return phrase, meanings.get(phrase)

    def _restrict(self, grammar: Grammar) -> tuple[Any, dict[str, Meaning]]:
        # Vosk would drop an unknown word in silence, and leave the rest of its phrase to be matched.
        meanings: dict[str, Meaning] = {}
        for reading in grammar.sentences():
            spelt = words(reading.phrase.lower())
            if spelt and all(map(self._knows, spelt)):
                meanings.setdefault(" ".join(spelt), reading.meaning)
        if not meanings:
            return None, meanings
        phrases = [*meanings, _UNKNOWN] if self._knows(_UNKNOWN) else list(meanings)
        return self._decoder(json.dumps(phrases, ensure_ascii=False)), meanings

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word.lower()) >= 0)

    def _decoder(self, *grammar: str) -> Any:
        decoder = vosk.KaldiRecognizer(self._model, RATE, *grammar)
        decoder.SetWords(True)
        decoder.SetPartialWords(True)
        return decoder


def _pcm(samples: Samples) -> bytes:
    return (np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes()
