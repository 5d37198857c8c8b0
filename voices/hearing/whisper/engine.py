"""Whisper as a recogniser: a scout sifts table talk, the main model decides, an expert settles doubts."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from voices.hearing.cues import Cue
from voices.hearing.grammar import Grammar
from voices.hearing.recogniser import Spot, Transcript, Verdict, WakePhraseError
from voices.hearing.sounds import sentence, sound, words
from voices.hearing.tape import Clip
from voices.hearing.whisper import spotting, transcription
from voices.hearing.whisper.confidence import Opinion, opinion_of, pooled, verdict_of
from voices.hearing.whisper.model import LAST_WORD, Model
from voices.hearing.whisper.search import most_tokens, search
from voices.models.choice import Pick

_MOST_THREADS = 4
_A_WORD_SECONDS = 2.0
_MAYBE_WORDLESS, _WORDLESS = 0.2, 0.45
_SCOUTS_HANDICAP = 1.3
# The smallest model is poor at other languages, so there it passes on whatever has these odds.
_FAINT_ABROAD = -3.0
_ALIKE = 2
_SHORT_SECONDS = 3.5
_BEAMS_FOR_SHORT, _BEAMS_FOR_LONG = 8, 5
# No second model is asked where the first gives all that is on offer less than this chance.
_HOPELESS = 0.01
# The weights of the smaller and of the larger model.
_SMALLER, _LARGER = 0.5, 0.8


def load(pick: Pick) -> "WhisperRecogniser":
    return WhisperRecogniser(pick)


class WhisperRecogniser:
    def __init__(self, pick: Pick) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        # Half of them, since the voice needs the others.
        self._threads = pick.threads or max(1, min(cores // 2, _MOST_THREADS))
        self._pick = pick
        self._latest: tuple[object, Verdict] | None = None
        # The largest first, so that the others take up the room that loading it leaves behind.
        self._expert = Model(pick.expert, self._threads) if pick.expert else None
        self._main = Model(pick.folder, self._threads)
        # It runs all evening, and one thread does its small jobs at the least cost.
        self._scout = Model(pick.scout, 1) if pick.scout else None

    def check(self, wake: str) -> None:
        if not sound(wake):
            raise WakePhraseError(f"The wake phrase {wake!r} has no words in it that could be said.")

    def follow(self, clip: Clip) -> None:
        """Whisper takes a clip whole."""

    def spot(self, clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        for language in dict.fromkeys(cue.language for cue in cues):
            if spot := self._spot(clip, [cue for cue in cues if cue.language == language]):
                return spot
        return None

    def choose(self, clip: Clip, grammar: Grammar, after: Spot | None = None) -> Verdict:
        # A doubtful wake phrase is judged by its command, which is then asked for again.
        asked = clip.samples.tobytes(), after, grammar
        if self._latest is None or self._latest[0] != asked:
            self._latest = asked, self._choose(clip, grammar, after)
        return self._latest[1]

    def _choose(self, clip: Clip, grammar: Grammar, after: Spot | None) -> Verdict:
        _, main, _ = self._models(grammar.language)
        no_words = 0.0 if after else _chance_of_no_words(main, clip, grammar.language)
        if no_words > _WORDLESS:
            return Verdict()
        verdict = self._weigh(clip, grammar, after)
        # The room's noise is not worth a "Sorry?".
        return verdict if verdict.likely or no_words < _MAYBE_WORDLESS else Verdict()

    def _weigh(self, clip: Clip, grammar: Grammar, after: Spot | None) -> Verdict:
        scout, main, expert = self._models(grammar.language)
        if scout and grammar.occasion == "unasked":
            sifted = _opinion(scout, clip, grammar, after)
            if sifted.on_offer < _HOPELESS:
                return Verdict()
        opinion = _opinion(main, clip, grammar, after)
        hopeless = opinion.on_offer < _HOPELESS and grammar.occasion != "called"
        if hopeless or opinion.is_settled:
            return verdict_of(opinion, grammar)
        second = None
        if grammar.occasion == "called" and clip.duration <= _SHORT_SECONDS:
            # After the wake phrase we are surely spoken to, so a second look is told what to expect.
            expected = opinion.candidates or (scout and _opinion(scout, clip, grammar, after).candidates)
            alike = " ".join(f"{sentence(plain)}." for plain in grammar.nearest(opinion.free_text, _ALIKE))
            second = _opinion(main, clip, grammar, after, f"{alike} {expected or ''} {LAST_WORD}")
        elif expert and grammar.occasion == "asked" and clip.duration <= _A_WORD_SECONDS:
            # Over a whole sentence it would keep the table waiting.
            second = _opinion(expert, clip, grammar, after)
        elif scout and grammar.language == "en":
            opinion, second = _opinion(scout, clip, grammar, after), opinion
        if second:
            opinion = pooled([(opinion, _SMALLER), (second, _LARGER)])
        return verdict_of(opinion, grammar)

    def transcribe(self, clip: Clip, language: str, after: Spot | None = None) -> Transcript:
        _, main, _ = self._models(language)
        return transcription.transcribe([main], clip, language, after)

    def revises(self, language: str) -> bool:
        scout, _, expert = self._models(language)
        return bool(scout or expert)

    def glance(self, clip: Clip, language: str, after: Spot | None) -> Transcript:
        quick, _ = self._best_two(language)
        return replace(transcription.transcribe([quick], clip, language, after), confident=False)

    def revise(self, clip: Clip, language: str, after: Spot | None) -> Transcript:
        return transcription.transcribe(self._best_two(language), clip, language, after)

    def _spot(self, clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        scout, main, _ = self._models(cues[0].language)
        least = spotting.FAINT if cues[0].language == "en" else _FAINT_ABROAD
        sifted = spotting.sight(scout, clip, cues, least) if scout else None
        if scout and not sifted:
            return None
        sightings = [
            sighting
            for sighting in (spotting.sight(main, clip, cues), sifted)
            if sighting and sighting.odds >= spotting.FAINT
        ]
        if not sightings:
            return None
        sighting = max(
            sightings, key=lambda sighting: sighting.odds - _SCOUTS_HANDICAP * (sighting is sifted)
        )
        own = spotting.unhinted(main, clip, sighting)
        if own is None:
            return None
        rival = spotting.near_miss(main, clip, cues, sighting, own)
        clear = sighting.odds - _SCOUTS_HANDICAP * (sighting is sifted) >= spotting.ENOUGH
        if (clear and not rival) or self._is_meant_for_us(clip, sighting, rival or ""):
            return sighting.spot
        return None

    def _is_meant_for_us(self, clip: Clip, sighting: spotting.Sighting, near_miss: str) -> bool:
        """With a command, "a rabbit" is a muffled wake phrase. "Hey Robert" is still someone else."""
        spot, cue = sighting.spot, sighting.spot.cue
        if cue.sequels is None or words(near_miss.lower())[:1] == words(cue.text.lower())[:1]:
            return False
        if not (spot.followed and clip.whole):
            return sighting.odds >= spotting.STRONG
        verdict = self.choose(clip, cue.sequels, spot)
        return verdict.likely or verdict.kind_is_sure

    def _models(self, language: str) -> tuple[Model | None, Model, Model | None]:
        """The scout, the main model and the expert for that language."""
        if not self._main.knows(language) and self._pick.polyglot:
            return None, self._polyglot, None
        scout = self._scout if self._scout and self._scout.knows(language) else None
        expert = self._expert if self._expert and self._expert.knows(language) else None
        return scout, self._main, expert

    def _best_two(self, language: str) -> list[Model]:
        return [model for model in self._models(language) if model][-2:]

    @cached_property
    def _polyglot(self) -> Model:
        assert self._pick.polyglot
        return Model(self._pick.polyglot, self._threads)


def _chance_of_no_words(model: Model, clip: Clip, language: str) -> float:
    """Asked with no hint, since a hint can talk a model into hearing "yes" in a clatter of plates."""
    return model.begin(clip, language).chance_of_no_words if clip.duration <= _A_WORD_SECONDS else 0.0


def _opinion(model: Model, clip: Clip, grammar: Grammar, after: Spot | None, expected: str = "") -> Opinion:
    hint = f"{grammar.hint} {expected}"
    decoding = model.begin(clip, grammar.language, hint=hint, opening=after.text if after else "")
    beams = _BEAMS_FOR_SHORT if clip.duration <= _SHORT_SECONDS else _BEAMS_FOR_LONG
    outcome = search(decoding, grammar.graph, beams=beams, limit=most_tokens(clip))
    return opinion_of(outcome, grammar, model.vocabulary)
