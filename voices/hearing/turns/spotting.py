"""Decides when to look through running talk for a cue, and at which part."""

from collections.abc import Sequence

from voices.hearing.audio.tape import Tape, seconds
from voices.hearing.recogniser import Recogniser, Spot
from voices.hearing.turns.cues import Cue
from voices.hearing.turns.utterance import PAUSE, Utterance

_EVERY = seconds(1.6)
# Long enough for a cue that one look cut in two to be whole in the next.
_OVERLAP = seconds(1.4)
# A stretch this short may be half of a cue, as in "hey... rabbit", if the next follows soon.
_FRAGMENT = seconds(1.3)
_FRAGMENT_GAP = seconds(0.7)
_LEAST_SPEECH = seconds(0.15)


class Spotter:
    """Looks at each pause, and every so often where there is none."""

    def __init__(self, recogniser: Recogniser, tape: Tape) -> None:
        self._recogniser, self._tape = recogniser, tape
        self.forget()

    def forget(self) -> None:
        """Nothing said until now is part of a cue."""
        self.looked_until = self._resume = self._tape.now
        self._fragment: tuple[int, int] | None = None

    def look(self, utterance: Utterance, cues: Sequence[Cue], *, ending: bool = False) -> Spot | None:
        now = self._tape.now
        paused = ending or now - utterance.end >= PAUSE
        start = max(utterance.stretch, self._resume)
        due = self.looked_until <= utterance.end + PAUSE - 1 if paused else now - start >= _EVERY + _OVERLAP
        if not due or not cues or utterance.speech < _LEAST_SPEECH or start >= utterance.end:
            return None
        self.looked_until = max(now, utterance.end + PAUSE) if paused else now
        self._resume = now - (PAUSE if paused else _OVERLAP)
        fragment, self._fragment = self._fragment, None
        if paused and start == utterance.stretch and utterance.end - start <= _FRAGMENT:
            self._fragment = start, utterance.end
        if fragment and start - fragment[1] <= _FRAGMENT_GAP:
            start = fragment[0]
        spot = self._recogniser.spot(self._tape.clip(start, now, whole=paused), cues)
        if spot and not spot.followed and not paused:
            # It may yet turn into other words, so the next look starts with it.
            self._resume = min(max(spot.start - seconds(0.2), start + seconds(0.5)), self._resume)
            return None
        if spot:
            self._fragment = None
        return spot
