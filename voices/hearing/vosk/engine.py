"""Vosk as a recogniser."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from voices.hearing.audio.tape import Clip, seconds
from voices.hearing.grammar import pieces
from voices.hearing.grammar.likeness import locate
from voices.hearing.grammar.phonetics import words
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.recogniser import Spot, Transcript, WakePhraseError
from voices.hearing.turns.cues import Cue, grammar_of
from voices.hearing.vosk.agreement import CONFIDENT, RESEMBLES, agreed, alike
from voices.hearing.vosk.decoding import UNKNOWN, Decoders, Timed, text_of
from voices.hearing.vosk.spotting import cue_among, is_a_near_miss, spot_at
from voices.models.choice import Pick

# In running speech Kaldi gives a word's time only once it is 60 frames of 30 ms and a chunk or two old.
_LAG = seconds(2.7)
_CUE_LIKENESS = 0.8
_FIT_TO_READ_ALOUD = 0.85
#: What the models give for a cough or a clatter.
_NOISES = (UNKNOWN, "the", "huh", "uh", "hum", "euh", "ah", "eh", "äh", "hm")


def load(pick: Pick) -> "VoskRecogniser":
    return VoskRecogniser(Decoders(pick.folder))


class VoskRecogniser:
    """A model knows one language, so the language of a clip is ignored."""

    def __init__(self, decoders: Decoders) -> None:
        self._decoders = decoders
        # Where the last cue ended, and up to where every word has been looked at.
        self._spotted = self._looked = 0

    def check(self, wake: str) -> None:
        if unknown := [word for word in words(wake) if not self.knows(word)]:
            listed = ", ".join(f"'{word}'" for word in unknown)
            raise WakePhraseError(
                f"The Vosk model cannot spell {listed}, so it would never hear the wake phrase. "
                "Choose everyday words of its language, or use Whisper."
            )

    def knows(self, word: str) -> bool:
        return self._decoders.knows(word)

    def follow(self, clip: Clip) -> None:
        if clip.start != self._decoders.position:
            self._spotted, self._looked = min(self._spotted, clip.start), clip.start
        self._decoders.follow(clip)

    def spot(self, clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        start = min(clip.start, max(clip.start - _LAG, self._looked))
        heard = _known(self._decoders.open(clip, max(start, self._spotted)))
        spot = cue_among(heard, clip, cues) or self._cue_by_grammar(heard, clip, cues)
        if spot and (spot.followed or clip.whole):
            self._spotted = spot.end
        if clip.whole:
            self._looked = clip.end
        return spot

    def listen(self, clip: Clip, grammar: Grammar, after: Spot | None = None) -> list[pieces.Word]:
        start = after.end if after else clip.start
        heard = self._decoders.open(clip, start)
        return [] if _is_noise(heard) else agreed(heard, self._decoders.forced(clip, start, grammar), grammar)

    def transcribe(self, clip: Clip, language: str, after: Spot | None = None) -> Transcript:
        heard = _known(self._decoders.open(clip, after.end if after else clip.start))
        if _is_noise(heard) or max(word.confidence for word in heard) < CONFIDENT:
            return Transcript()
        return Transcript(text_of(heard), fmean(word.confidence for word in heard) >= _FIT_TO_READ_ALOUD)

    def _cue_by_grammar(self, heard: list[Timed], clip: Clip, cues: Sequence[Cue]) -> Spot | None:
        """A second opinion, for words that sound something like a cue."""
        said = [word.text for word in heard]
        places = [(cue, place) for cue in cues if (place := locate(cue.text, said)).likeness >= RESEMBLES]
        for cue, place in places:
            # "A rabbit, what's the score" can only be meant for us. "Hey Robert, what's the score" is not.
            if cue.sequels and place.first == 0 and said[place.after - 1] == words(cue.text.lower())[-1]:
                spot = spot_at(heard, place.first, place.after, clip, cue)
                if cue.sequels.graph.paths(pieces.text_of(self.listen(clip, cue.sequels, spot))):
                    return spot
        if not places or is_a_near_miss(said, cues):
            return None
        forced = _known(self._decoders.forced(clip, heard[0].start, grammar_of(tuple(cues))))
        found = cue_among(forced, clip, cues)
        if found is None:
            return None
        there = text_of([word for word in heard if found.start <= word.middle < found.end])
        if alike(there, found.cue.text) < _CUE_LIKENESS:
            return None
        return replace(found, followed=heard[-1].middle >= found.end)


def _known(heard: list[Timed]) -> list[Timed]:
    return [word for word in heard if word.text != UNKNOWN]


def _is_noise(heard: list[Timed]) -> bool:
    return all(word.text in _NOISES for word in heard)
