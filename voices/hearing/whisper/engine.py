"""Whisper as a recogniser: a small scout sifts table talk, and the main model decides."""

import os
from collections.abc import Sequence
from pathlib import Path

from voices.hearing.cues import Cue
from voices.hearing.old_grammar import Grammar
from voices.hearing.recogniser import Spot, Transcript, Verdict, WakePhraseError
from voices.hearing.sounds import sound
from voices.hearing.tape import Clip
from voices.hearing.whisper import choosing, finding, writing
from voices.hearing.whisper.model import Model

_MOST_THREADS = 4


class WhisperRecogniser:
    def __init__(self, folder: Path, scout: Path | None = None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        # Half of them: on two cores one thread is faster than two, and the voice needs the other.
        self._model = Model(folder, max(1, min(cores // 2, _MOST_THREADS)))
        # It runs all evening, and one thread does its small jobs at the least cost.
        self._scout = Model(scout, 1) if scout else None

    def check(self, wake: str) -> None:
        if not sound(wake):
            raise WakePhraseError(f"The wake phrase {wake!r} has no words in it that could be said.")

    def follow(self, clip: Clip) -> None:
        """Whisper takes a clip whole."""

    def spot(self, clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        for language in dict.fromkeys(cue.language for cue in cues):
            spoken = [cue for cue in cues if cue.language == language]
            suspected = self._scout is None or finding.suspects(self._scout, clip, spoken)
            if suspected and (spot := finding.find(self._model, clip, spoken)):
                return spot
        return None

    def choose(self, clip: Clip, grammar: Grammar, after: Spot | None = None) -> Verdict:
        if self._scout and not grammar.expected and not choosing.suspects(self._scout, clip, grammar):
            return Verdict()
        # Without the comma the model runs the two together: "hey rabbit's health" for "hey rabbit, help".
        opening = after.text + "," * after.followed if after else ""
        return choosing.choose(self._model, self._scout, clip, grammar, opening)

    def transcribe(self, clip: Clip, language: str, after: Spot | None = None) -> Transcript:
        return writing.write(self._model, self._scout, clip, language, after)
