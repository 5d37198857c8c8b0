"""Follows the talk from frame to frame: where an utterance begins, and whether it is only the room."""

from collections import deque
from statistics import median

from voices.hearing.audio.activity import FRAME, Frame
from voices.hearing.audio.ear import Ear
from voices.hearing.audio.tape import seconds
from voices.hearing.recogniser import Recogniser
from voices.hearing.turns.utterance import Utterance

LEAST_SPEECH = seconds(0.06)
_ON_ITS_HEELS = 2 * FRAME
_A_SYLLABLE, _A_WORD = seconds(0.15), seconds(1)
_TIME_TO_KNOW_THE_ROOM = seconds(1)
_AFTERMATH, _FAR_QUIETER = seconds(1.5), 12.0
_TIME_TO_ANSWER = seconds(3)
_HELD_NOTE = seconds(0.19)
# So long after an utterance, and within so many decibels of it, its speaker may be adding to it.
_AFTERTHOUGHT, _AS_NEAR = seconds(4), 7.0


class Tracker:
    def __init__(self, ear: Ear, recogniser: Recogniser) -> None:
        self.utterance: Utterance | None = None
        #: The last one that may have been meant for us.
        self.addressed: Utterance | None = None
        self._ear, self._recogniser = ear, recogniser
        self._previous: Utterance | None = None
        self._last_end = self._loud_since = 0
        # How loud the latest of those were.
        self._table: deque[float] = deque(maxlen=9)

    def take(self, frame: Frame, question: int, *, notes: bool) -> None:
        """The detector takes no notice of humming or whistling. With `notes`, those count too."""
        now, utterance = self._ear.tape.now, self.utterance
        if not frame.loud:
            self._loud_since = now
        note = notes and now - self._loud_since >= _HELD_NOTE
        active = frame.speech or (note and (not utterance or utterance.carries(frame)))
        start = now - FRAME
        if active and not utterance:
            utterance = self.utterance = Utterance(now, self._last_end, question)
            start = utterance.start
        if utterance:
            self._recogniser.follow(self._ear.tape.clip(start, now))
            if active:
                utterance.extend(now, frame)
                utterance.overlap += FRAME * (now - self._ear.narrated_until <= _ON_ITS_HEELS)

    def drop(self) -> None:
        if self.utterance:
            self._previous = self.utterance
            if self.utterance is self.addressed:
                self._table.append(self.utterance.level)
            self._last_end = min(self.utterance.end, self._ear.tape.now - seconds(0.15))
        self.utterance = None

    def skip(self) -> None:
        """Nothing until now is part of an utterance."""
        self.drop()
        self._last_end = self._loud_since = self._ear.tape.now

    def follows(self, utterance: Utterance) -> bool:
        """Whether it may be an afterthought to what was last meant for us."""
        before = self.addressed
        if before is None or utterance.start - before.end > _AFTERTHOUGHT:
            return False
        return utterance.speech >= _A_SYLLABLE and utterance.loudest > before.loudest - _AS_NEAR

    def comes_at_once(self, utterance: Utterance) -> bool:
        """Whether it is a word or so, clearly spoken, just after the narrator has finished."""
        is_soon = not utterance.overlap and utterance.start - self._ear.narrated_until < _TIME_TO_ANSWER
        return (
            is_soon
            and min(utterance.loud, utterance.speech) >= 2 * _A_SYLLABLE
            and utterance.speech <= _A_WORD
        )

    def is_the_room(self, utterance: Utterance) -> bool:
        """The detector stirs at noise, above all just after speech, and a hint can make a "yes" of it."""
        if utterance.loud < LEAST_SPEECH and utterance.speech < _A_SYLLABLE:
            return True
        is_settled = utterance.start > _TIME_TO_KNOW_THE_ROOM
        if utterance.is_background or (is_settled and not utterance.loud and utterance.speech < _A_WORD):
            return True
        # A quiet player in a quiet room is not this: they stand out from it for most of what they say.
        hardly_stands_out = utterance.loud < max(_A_SYLLABLE, utterance.speech / 2)
        if hardly_stands_out and self._table and utterance.level < median(self._table) - _FAR_QUIETER:
            return True
        before = self._previous
        if before is None or utterance.start - before.end >= _AFTERMATH:
            return False
        return utterance.loud < _A_SYLLABLE and utterance.level < before.level - _FAR_QUIETER
