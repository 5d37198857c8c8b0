"""Decides when to look through running talk for a cue, and at which part."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voices.heard import Match, Said
from voices.hearing.audio.tape import Tape, seconds
from voices.hearing.grammar.likeness import locate
from voices.hearing.grammar.phonetics import words
from voices.hearing.recogniser import Recogniser, Spot
from voices.hearing.turns.cues import Cue
from voices.hearing.turns.replies import SHORTEST_WAIT, Reply
from voices.hearing.turns.utterance import PAUSE, Utterance

_EVERY = seconds(1.6)
# Long enough for a cue that one look cut in two to be whole in the next.
_OVERLAP = seconds(1.4)
# A stretch this short may be half of a cue, as in "hey... rabbit", if the next follows soon.
_FRAGMENT = seconds(1.3)
_FRAGMENT_GAP = seconds(0.7)
_BEFORE_A_CUE, _LEAST_STEP = seconds(0.2), seconds(0.5)
_LEAST_SPEECH = seconds(0.15)
_SOMEWHAT_ALIKE = 0.6


class Spotter:
    """Looks at each pause, and every so often where there is none."""

    def __init__(self, recogniser: Recogniser, tape: Tape) -> None:
        self._recogniser, self._tape = recogniser, tape
        self.forget()

    def forget(self) -> None:
        """Nothing said until now is part of a cue."""
        self.looked_until = self._resume = self._tape.now
        self._fragment: tuple[int, int] | None = None
        # Where the talk begins whose look has been put off.
        self._put_off: int | None = None

    def look(
        self, utterance: Utterance, cues: Sequence[Cue], *, ending: bool, reply: Callable[[], Reply] | None
    ) -> Spot | None:
        """Given the `reply` that a pause calls for anyway, its words may show that there is no cue."""
        now = self._tape.now
        quiet = now - utterance.end
        start = max(
            utterance.stretch if self._put_off is None else self._put_off, utterance.start, self._resume
        )
        # An opening is always looked at, since that is where a cue mostly stands.
        reply = reply if self.looked_until > utterance.start + _FRAGMENT else None
        paused = ending or quiet >= (SHORTEST_WAIT if reply else PAUSE)
        due = self.looked_until <= utterance.end + PAUSE - 1 if paused else now - start >= _EVERY + _OVERLAP
        if reply and quiet >= PAUSE and not paused and self.looked_until < utterance.end:
            self._put_off, due = start, False
        if not due or not cues or utterance.speech < _LEAST_SPEECH or start >= utterance.end:
            return None
        if utterance.is_background:
            return None
        self._put_off = None
        self.looked_until = max(now, utterance.end + PAUSE) if paused else now
        self._resume = now - (PAUSE if paused else _OVERLAP)
        if reply and paused and not _may_hold(reply(), cues):
            return None
        fragment, self._fragment = self._fragment, None
        if paused and start == utterance.stretch and utterance.end - start <= _FRAGMENT:
            self._fragment = start, utterance.end
        if fragment and start - fragment[1] <= _FRAGMENT_GAP:
            start = fragment[0]
        spot = self._recogniser.spot(self._tape.clip(start, now, whole=paused), cues)
        if spot and not spot.followed and not paused:
            if spot.start - _BEFORE_A_CUE >= start + _LEAST_STEP:
                # It may yet turn into other words, so the next look starts with it.
                self._resume = min(spot.start - _BEFORE_A_CUE, self._resume)
                return None
            # Seconds of talk follow it, whatever the model wrote, and the next look would cut it in two.
            spot = replace(spot, followed=True)
        if spot:
            self._fragment = None
        return spot


def _may_hold(reply: Reply, cues: Sequence[Cue]) -> bool:
    """A cue that was not expected is written as other words, or makes a doubtful phrase."""
    if not (isinstance(reply.heard, Said) and reply.heard.matches):
        return True
    last = reply.heard.pieces[-1]
    if not (isinstance(last, Match) and last.is_plain):
        return True
    return any(locate(cue.text, words(reply.text)).likeness >= _SOMEWHAT_ALIKE for cue in cues)
