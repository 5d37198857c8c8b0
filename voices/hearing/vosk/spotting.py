"""Finds a cue among a decoder's words."""

from collections.abc import Iterator, Sequence

from voices.hearing.audio.tape import Clip
from voices.hearing.recogniser import Spot
from voices.hearing.turns.cues import Cue, grammar_of
from voices.hearing.vosk.decoding import Timed, text_of

_LONGEST_CUE = 6


def cue_among(heard: list[Timed], clip: Clip, cues: Sequence[Cue]) -> Spot | None:
    """The first run of words that is a cue; or a lead-in that comes straight after the wake phrase."""
    found = None
    for first, after, key in _runs([word.text for word in heard], cues):
        cue = cues[int(key)] if key else None
        if cue is None or (found and (cue.kind == "wake" or heard[first - 1].end != found.end)):
            continue
        if found or first == 0 or not cue.opens_a_sentence:
            found = spot_at(heard, first, after, clip, cue)
        if found and found.cue.kind == "lead_in":
            break
    return found


def is_a_near_miss(said: list[str], cues: Sequence[Cue]) -> bool:
    return any(not key for _, _, key in _runs(said, cues))


def _runs(said: list[str], cues: Sequence[Cue]) -> Iterator[tuple[int, int, str]]:
    """Where each cue or near miss lies, with its key."""
    grammar = grammar_of(tuple(cues))
    for first in range(len(said)):
        for after in range(first + 1, min(first + _LONGEST_CUE, len(said)) + 1):
            for path in grammar.graph.paths(" ".join(said[first:after]))[:1]:
                yield first, after, path.key


def spot_at(heard: list[Timed], first: int, after: int, clip: Clip, cue: Cue) -> Spot:
    start, end = heard[first].start, heard[after - 1].end
    return Spot(cue, min(clip.start, start), start, end, text_of(heard[:after]), after < len(heard))
