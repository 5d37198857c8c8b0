"""Whisper as a recogniser: a scout sifts table talk, the main model decides, an expert settles doubts."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.phonetics import sound
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.grammar.pieces import Word
from voices.hearing.recogniser import Spot, Transcript, WakePhraseError
from voices.hearing.turns.cues import Cue
from voices.hearing.whisper import choosing, spotting, transcription
from voices.hearing.whisper.model import Models, WhisperModel
from voices.models.choice import Pick

_MOST_THREADS = 4
_A_SHORT_ANSWER_SECONDS = 2.0


def load(pick: Pick) -> "WhisperRecogniser":
    return WhisperRecogniser(pick)


class WhisperRecogniser:
    def __init__(self, pick: Pick) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        # Half of them, since the voice needs the others.
        self._threads = pick.threads or max(1, min(cores // 2, _MOST_THREADS))
        self._pick = pick
        self._latest: tuple[object, list[Word]] | None = None
        # The largest first, so that the others take up the room that loading it leaves behind.
        self._expert = WhisperModel(pick.expert, self._threads, coarse=True) if pick.expert else None
        self._main = WhisperModel(pick.folder, self._threads)
        # It runs all evening, and one thread does its small jobs at the least cost.
        self._scout = WhisperModel(pick.scout, 1) if pick.scout else None

    def check(self, wake: str) -> None:
        if not sound(wake):
            raise WakePhraseError(f"The wake phrase {wake!r} has no words in it that could be said.")

    def knows(self, word: str) -> bool:
        return True

    def follow(self, clip: Clip) -> None:
        """Whisper takes a clip whole."""

    def spot(self, clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        for language in dict.fromkeys(cue.language for cue in cues):
            spoken = [cue for cue in cues if cue.language == language]
            if spot := spotting.find(self._models(language), clip, spoken, self.listen):
                return spot
        return None

    def listen(self, clip: Clip, grammar: Grammar, after: Spot | None = None) -> list[Word]:
        # A doubtful wake phrase is judged by its command, which is then asked for again.
        clip = clip.without_pauses()
        asked = clip.samples.tobytes(), after, grammar
        if self._latest is None or self._latest[0] != asked:
            is_short = grammar.occasion == "asked" and clip.duration <= _A_SHORT_ANSWER_SECONDS
            models = self._models(grammar.language, short_answer=is_short)
            self._latest = asked, choosing.choose(models, clip, grammar, after)
        return self._latest[1]

    def transcribe(self, clip: Clip, language: str, after: Spot | None = None) -> Transcript:
        return transcription.transcribe([self._models(language).main], clip, language, after)

    def revises(self, language: str) -> bool:
        scout, _, expert = self._models(language)
        return bool(scout or expert)

    def glance(self, clip: Clip, language: str, after: Spot | None) -> Transcript:
        quick, _ = self._best_two(language)
        return replace(transcription.transcribe([quick], clip, language, after), confident=False)

    def revise(self, clip: Clip, language: str, after: Spot | None) -> Transcript:
        return transcription.transcribe(self._best_two(language), clip, language, after)

    def _models(self, language: str, *, short_answer: bool = False) -> Models:
        if not self._main.knows(language) and self._pick.polyglot:
            return Models(None, self._polyglot, None)
        scout = self._scout if self._scout and self._scout.knows(language) else None
        expert = self._expert if self._expert and self._expert.knows(language) else None
        return Models(scout, self._main, expert if short_answer or not self._pick.sparing else None)

    def _best_two(self, language: str) -> list[WhisperModel]:
        return [model for model in self._models(language) if model][-2:]

    @cached_property
    def _polyglot(self) -> WhisperModel:
        assert self._pick.polyglot
        return WhisperModel(self._pick.polyglot, self._threads)
