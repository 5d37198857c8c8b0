"""Finds a wake phrase or a lead-in in running talk.

Left to itself Whisper seldom spells a cue: "my clue is" comes out as "Michael is". So it is first told
to expect the cues, and then asked again with no hint, to see whether it plainly hears a near miss there.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voices.hearing.cues import Cue, grammar_of
from voices.hearing.nodes import fold
from voices.hearing.recogniser import Spot
from voices.hearing.sounds import sentence, words
from voices.hearing.tape import Clip, seconds
from voices.hearing.whisper.captions import spoken
from voices.hearing.whisper.model import Model
from voices.hearing.whisper.search import Outcome, most_tokens, search

_BEAMS = 4
# In logarithms of probability: what other talk scores as a cue, and what a plain near miss does.
_OTHER_TALK = -3.5
_PLAINLY = -2.5
_UNHEARD = -8.0
#: The odds that a cue needs. A false clue is more of a nuisance than a false chime.
ENOUGH = {"wake": 0.0, "lead_in": 0.8}
#: With less, it is not worth a second look.
FAINT = -1.5
_LETTER = seconds(0.07)
_BEFORE_THE_FIRST_WORD = seconds(0.35)
_TOKENS_IN_A_CUE = 6


@dataclass(frozen=True)
class Sighting:
    spot: Spot
    #: The logarithm of the odds that the cue was said.
    odds: float
    #: How many tokens come before it.
    first: int


@dataclass(frozen=True)
class _Match:
    cue: Cue | None
    text: str
    first: int
    logp: float


def sight(model: Model, clip: Clip, cues: Sequence[Cue]) -> Sighting | None:
    """The likeliest cue, unless that is the wake phrase and a lead-in follows it."""
    firsts = {cue.kind: cue for cue in reversed(cues)}
    samples = [f"{sentence(cue.text)}." for cue in firsts.values()]
    # Said once, a hint is too weak for a cue that is muffled by the room.
    hint = " ".join(samples * 2 + samples[:1])
    outcome, matches = _matches(model, clip, cues, hint, most_tokens(clip))
    sightings = [_sighting(model, clip, outcome, matches, match) for match in matches if match.cue]
    sightings = [sighting for sighting in sightings if sighting.odds >= FAINT]
    good = [sighting for sighting in sightings if sighting.odds >= ENOUGH[sighting.spot.cue.kind]]
    # The words of a clue are never a command, so a lead-in wins wherever it stands.
    lead_ins = [sighting for sighting in good if sighting.spot.cue.kind == "lead_in"]
    if good:
        return min(lead_ins or good, key=lambda sighting: sighting.first)
    return max(sightings, key=lambda sighting: sighting.odds, default=None)


def near_miss(model: Model, clip: Clip, cues: Sequence[Cue], sighting: Sighting) -> tuple[str, float]:
    """What is plainly heard in the cue's place with no hint, if anything, and how much likelier that is."""
    _, matches = _matches(model, clip, cues, "", sighting.first + _TOKENS_IN_A_CUE)
    there = [match for match in matches if abs(match.first - sighting.first) <= 1]
    rival = max((match for match in there if not match.cue), key=lambda match: match.logp, default=None)
    if rival is None or rival.logp < _PLAINLY:
        return "", 0.0
    own = max([_UNHEARD, *(match.logp for match in there if match.cue)])
    return rival.text, max(rival.logp - own, 0.0)


def _matches(
    model: Model, clip: Clip, cues: Sequence[Cue], hint: str, limit: int
) -> tuple[Outcome, list[_Match]]:
    """Likeliest first."""
    grammar, vocabulary = grammar_of(tuple(cues)), model.vocabulary
    decoding = model.begin(clip, grammar.language, hint=hint)
    outcome = search(decoding, grammar.graph, beams=_BEAMS, limit=limit, anywhere=True)
    matches = []
    for hypothesis in sorted(outcome.phrases, key=lambda hypothesis: -hypothesis.logp):
        text = vocabulary.text(hypothesis.tokens)
        before = vocabulary.text(outcome.free.tokens[: hypothesis.first])
        if words(before) and text[0].isalnum():
            continue
        for meaning in grammar.read(text)[:1]:
            cue = cues[int(meaning.key)] if meaning.key else None
            if cue and cue.opens_a_sentence and len(words(before)) > 1 and before[-1].isalnum():
                cue = None
            matches.append(_Match(cue, text, hypothesis.first, hypothesis.logp))
    return outcome, matches


def _sighting(model: Model, clip: Clip, outcome: Outcome, matches: list[_Match], match: _Match) -> Sighting:
    cue = match.cue
    assert cue
    there = [other for other in matches if abs(other.first - match.first) <= 1]
    own = [other for other in there if other.cue and other.cue.kind == cue.kind]
    rivals = [other.logp for other in there if not other.cue]
    odds = np.logaddexp.reduce([other.logp for other in own]) - np.logaddexp.reduce([_OTHER_TALK, *rivals])
    cue, first = own[0].cue or cue, own[0].first

    before = spoken(model.vocabulary.text(outcome.free.tokens[:first]))
    written = cue.text if own[0].text.strip()[0].islower() and before else sentence(cue.text)
    # There are no times to go by, so the cue is placed by the letters before it.
    length = _letters(cue.text) * _LETTER
    end = min(clip.start + _BEFORE_THE_FIRST_WORD + _letters(before) * _LETTER + length, clip.end)
    followed = len(outcome.free.letters) > _letters(before) + _letters(cue.text) + 2
    spot = Spot(cue, clip.start, max(end - length, clip.start), end, f"{before} {written}".strip(), followed)
    return Sighting(spot, float(odds), first)


def _letters(text: str) -> int:
    return len(fold(text).replace(" ", ""))
