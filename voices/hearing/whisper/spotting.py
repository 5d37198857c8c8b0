"""Finds a wake phrase or a lead-in in running talk.

Left to itself Whisper seldom spells a cue: "my clue is" comes out as "Michael is". So it is first told
to expect the cues, and then asked again with no hint, to see whether it plainly hears a near miss there.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from voices.heard import Match
from voices.hearing.audio.tape import Clip, seconds
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.phonetics import sentence, words
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.grammar.pieces import Word, pieces_of
from voices.hearing.recogniser import Spot
from voices.hearing.turns.cues import Cue, grammar_of
from voices.hearing.whisper.captions import spoken
from voices.hearing.whisper.cue_search import search_anywhere
from voices.hearing.whisper.model import LAST_WORD, Models, WhisperModel
from voices.hearing.whisper.search import most_tokens

# All of these are logarithms. What other talk scores as a cue, with the hint:
_OTHER_TALK = -3.5
# With this, a cue that is only a little likelier than a near miss is enough.
_BENEFIT_OF_THE_DOUBT = 1.0
# The odds with which a cue is worth a second look, is taken, and is taken in spite of a near miss.
_FAINT, _ENOUGH, _STRONG = 0.5, 1.5, 2.8
# The smallest model is poor at other languages, so there it passes on whatever has these odds.
_FAINT_ABROAD = -3.0
_SCOUTS_HANDICAP = 1.3
# With no hint: what a plain near miss scores, and the least that a cue may, alone and for each token.
_PLAINLY = -2.5
_LEAST = {"wake": (-6.0, -4.0), "lead_in": (-3.0, -1.5)}
# A model expects a name after "hey", and writes many an American's "rabbit" as "Robert".
_FOND_OF_NAMES = 2.5
# Where two models give a cue these odds, it may score so much less with no hint.
_SURE, _LEEWAY = 2.0, 3.0
# A spelling that falls short by this much may still count, together with others.
_ADDS_UP = 2.0
_LETTER = seconds(0.07)
_BEFORE_THE_FIRST_WORD = seconds(0.35)


@dataclass(frozen=True)
class _Sighting:
    spot: Spot
    #: The logarithm of the odds that the cue was said.
    odds: float
    #: How many tokens come before it.
    first: int
    before: str
    handicap: float = 0.0

    @property
    def trust(self) -> float:
        return self.odds - self.handicap


@dataclass(frozen=True)
class _Match:
    cue: Cue | None
    text: str
    first: int
    logp: float


def find(
    models: Models, clip: Clip, cues: Sequence[Cue], choose: Callable[[Clip, Grammar, Spot], list[Word]]
) -> Spot | None:
    """`choose` tells what follows a doubtful wake phrase."""
    sightings = _sightings(models, clip, cues)
    if not sightings:
        return None
    sighting = max(sightings, key=lambda sighting: sighting.trust)
    if any(other.spot.followed and other.odds >= _SURE for other in sightings):
        sighting = replace(sighting, spot=replace(sighting.spot, followed=True))
    agreed = _votes(sightings) > 1
    own = _unhinted(models.main, clip, sighting, _LEEWAY if agreed else 0)
    if own is None:
        return None
    rival = _near_miss(models.main, clip, cues, sighting, own)
    if (agreed or sighting.trust >= _ENOUGH) and not rival:
        return sighting.spot
    return sighting.spot if _is_meant_for_us(clip, sighting, rival or "", choose) else None


def _sightings(models: Models, clip: Clip, cues: Sequence[Cue]) -> list[_Sighting]:
    """The scout sifts, the main model looks at what passes, and the expert settles their disagreement."""
    sightings = []
    if models.scout:
        sifted = _sight(models.scout, clip, cues, _FAINT if cues[0].language == "en" else _FAINT_ABROAD)
        if sifted is None:
            return []
        if sifted.odds >= _FAINT:
            sightings.append(replace(sifted, handicap=_SCOUTS_HANDICAP))
    if seen := _sight(models.main, clip, cues):
        sightings.append(seen)
    if models.expert and _votes(sightings) == 1 and not (seen and seen.odds >= _STRONG):
        settled = _sight(models.expert, clip, cues, _SURE)
        sightings += [settled] if settled else []
    return sightings


def _votes(sightings: list[_Sighting]) -> int:
    return sum(sighting.odds >= _SURE for sighting in sightings)


def _is_meant_for_us(
    clip: Clip, sighting: _Sighting, near_miss: str, choose: Callable[[Clip, Grammar, Spot], list[Word]]
) -> bool:
    """With a command, "a rabbit" is a muffled wake phrase. "Hey Robert" is still someone else."""
    spot, cue = sighting.spot, sighting.spot.cue
    if cue.sequels is None or words(near_miss.lower())[:1] == words(cue.text.lower())[:1]:
        return False
    if not (spot.followed and clip.whole):
        return sighting.odds >= _STRONG
    first = pieces_of(choose(clip, cue.sequels, spot), cue.sequels)[:1]
    return any(
        isinstance(piece, Match) and piece.sureness != "unsure" and not piece.open_end for piece in first
    )


def _sight(model: WhisperModel, clip: Clip, cues: Sequence[Cue], least: float = _FAINT) -> _Sighting | None:
    """The likeliest cue, unless that is the wake phrase and a lead-in follows it."""
    firsts = {cue.kind: cue for cue in reversed(cues)}
    samples = [f"{sentence(cue.text)}." for cue in firsts.values()]
    # Said once, a hint is too weak for a cue that is muffled by the room.
    hint = " ".join([*samples, *samples, samples[0], LAST_WORD])
    free, matches = _matches(model, clip, cues, hint, _OTHER_TALK + least)
    sightings = [_sighting(model, clip, free, matches, match) for match in matches if match.cue]
    sightings = [sighting for sighting in sightings if sighting.odds >= least]
    good = [sighting for sighting in sightings if sighting.odds >= _ENOUGH]
    # The words of a clue are never a command, so a lead-in wins wherever it stands.
    lead_ins = [sighting for sighting in good if sighting.spot.cue.kind == "lead_in"]
    if good:
        return min(lead_ins or good, key=lambda sighting: sighting.first)
    return max(sightings, key=lambda sighting: sighting.odds, default=None)


def _unhinted(model: WhisperModel, clip: Clip, sighting: _Sighting, leeway: float) -> float | None:
    """How probable the cue is to a model that does not expect it; `None` if the hint has made it up."""
    cue, vocabulary = sighting.spot.cue, model.vocabulary
    decoding = model.begin(clip, cue.language, opening=sighting.before)
    logp, length = 0.0, 0
    last: int | None = None
    for word in words(cue.text):
        spellings = {vocabulary.tokens(form) for form in (word, word.lower(), word.capitalize())}
        if last is not None:
            decoding.advance([0], [last])
        last, *rest = max(spellings, key=lambda tokens: decoding.next[0, tokens[0]])
        firsts = list({spelling[0] for spelling in spellings})
        logp += float(np.logaddexp.reduce(decoding.next[0, firsts]))
        for token in rest:
            decoding.advance([0], [last])
            logp += float(decoding.next[0, token])
            last = token
        length += 1 + len(rest)
    least, for_each_token = _LEAST[cue.kind]
    return logp if logp >= least + for_each_token * length - leeway else None


def _near_miss(
    model: WhisperModel, clip: Clip, cues: Sequence[Cue], sighting: _Sighting, own: float
) -> str | None:
    """What is plainly heard in the cue's place with no hint, if that outweighs the cue."""
    if own > _PLAINLY:
        return None
    _, matches = _matches(model, clip, cues, "", _PLAINLY, sighting.first + 1)
    rivals = (match for match in matches if abs(match.first - sighting.first) <= 1 and not match.cue)
    rival = next(rivals, None)
    if rival is None or rival.logp <= _PLAINLY:
        return None
    lead = rival.logp - own - _FOND_OF_NAMES * _calls_a_stranger(rival.text, sighting.spot.cue)
    return rival.text if lead > sighting.odds - _ENOUGH else None


def _calls_a_stranger(near_miss: str, cue: Cue) -> bool:
    name = words(near_miss)[-1]
    if cue.sequels is None or not name.istitle():
        return False
    return set(cue.sequels.names_for(name)).isdisjoint(cue.sequels.question.names)


def _matches(
    model: WhisperModel, clip: Clip, cues: Sequence[Cue], hint: str, least: float, latest: float = inf
) -> tuple[tuple[int, ...], list[_Match]]:
    """Likeliest first."""
    grammar, vocabulary = grammar_of(tuple(cues)), model.vocabulary
    decoding = model.begin(clip, grammar.language, hint=hint)
    free, found = search_anywhere(
        decoding,
        grammar.graph,
        model.expect(grammar, hint),
        limit=most_tokens(clip),
        least=least - _ADDS_UP,
        latest=latest,
    )
    matches = []
    for hypothesis in sorted(found, key=lambda hypothesis: -hypothesis.logp):
        text = vocabulary.text(hypothesis.tokens)
        before = vocabulary.text(free[: hypothesis.first])
        if words(before) and text[0].isalnum():
            continue
        for path in grammar.graph.paths(text)[:1]:
            cue = cues[int(path.key)] if path.key else None
            # The model is reciting the hint. A cue that was really said twice is found the first time.
            if cue and _letters_of(before).endswith(_letters_of(cue.text)):
                continue
            if cue and cue.opens_a_sentence and len(words(before)) > 1 and before[-1].isalnum():
                cue = None
            matches.append(_Match(cue, text, hypothesis.first, hypothesis.logp))
    return free, matches


def _sighting(
    model: WhisperModel, clip: Clip, free: tuple[int, ...], matches: list[_Match], match: _Match
) -> _Sighting:
    cue = match.cue
    assert cue
    there = [other for other in matches if abs(other.first - match.first) <= 1]
    own = [other for other in there if other.cue and other.cue.kind == cue.kind]
    rivals = [other.logp for other in there if not other.cue]
    logp = np.logaddexp.reduce([other.logp for other in own])
    odds = logp - max(_OTHER_TALK, np.logaddexp.reduce(rivals) - _BENEFIT_OF_THE_DOUBT)
    cue, first = own[0].cue or cue, own[0].first

    before = spoken(model.vocabulary.text(free[:first]))
    written = cue.text if own[0].text.strip()[0].islower() and before else sentence(cue.text)
    # There are no times to go by, so the cue is placed by the letters before it.
    length = _letters(cue.text) * _LETTER
    end = min(clip.start + _BEFORE_THE_FIRST_WORD + _letters(before) * _LETTER + length, clip.end)
    followed = _letters(spoken(model.vocabulary.text(free))) > _letters(before) + _letters(cue.text) + 2
    spot = Spot(cue, clip.start, max(end - length, clip.start), end, f"{before} {written}".strip(), followed)
    return _Sighting(spot, float(odds), first, before)


def _letters(text: str) -> int:
    return len(_letters_of(text))


def _letters_of(text: str) -> str:
    return fold(text).replace(" ", "")
