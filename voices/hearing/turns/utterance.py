"""One run of speech: where it began, where it paused, and whether it is over."""

from bisect import insort

from voices.hearing.audio.activity import FRAME, Frame
from voices.hearing.audio.tape import seconds

#: The shortest silence that parts two stretches of an utterance.
PAUSE = 7 * FRAME

# The detector is late for a soft first sound.
_LEAD = seconds(0.45)
# In decibels, against the utterance's own level.
_FURTHER_OFF = 12.0
_TRAILING_OFF = 18.0
_NEARER = 14.0
_STEADY = 5.0
_A_SYLLABLE = seconds(0.2)
_FADE = seconds(0.45)
# Talk that stays so far below the speaker's loudest for so long is a television's, or another table's.
_BACKGROUND, _DROWNED = 6.5, seconds(1.2)
# So much of a long pause is kept on either side.
_BREATH = seconds(0.3)


class Utterance:
    """Talk from further off does not keep it going, though the detector hears that too."""

    def __init__(self, now: int, earliest: int, question: int) -> None:
        #: The id of the question that stood when it began.
        self.question = question
        #: For how long the narrator was speaking too.
        self.overlap = 0
        #: Whether the microphone went deaf in the middle of it.
        self.cut_off = False
        self.start = max(now - FRAME - _LEAD, earliest)
        #: Where the latest stretch of speech with no pause in it begins.
        self.stretch = self.start
        #: How much of it was sound; and of that, how much was speech, and how much stood out from the room.
        self.sound = self.speech = self.loud = 0
        self._levels: list[float] = []
        self._levels_at: dict[int, float] = {}
        self._heard = self._strong = self._prominent = now
        self.pauses: tuple[range, ...] = ()

    @property
    def end(self) -> int:
        """Where the speaker last made a sound."""
        return min(self._heard, self._strong + _FADE, self._prominent + _DROWNED)

    @property
    def level(self) -> float:
        return self._levels[len(self._levels) * 4 // 5]

    @property
    def is_background(self) -> bool:
        """Whether it is as faint and as steady as a hiss or a hum, which speech never is."""
        return not self.loud and self._levels[-1] - self._levels[0] < _STEADY

    def extend(self, now: int, frame: Frame) -> None:
        insort(self._levels, frame.level)
        self._levels_at[now] = frame.level
        if self.carries(frame):
            if now - FRAME - self.end >= PAUSE:
                self.stretch = max(now - FRAME - _LEAD, self.end)
            if now - self._heard > 3 * _BREATH:
                self.pauses += (range(self._heard + _BREATH, now - FRAME - _BREATH),)
            self._strong = now
        # After a silence, whoever speaks has the floor.
        if frame.level > self.loudest - _BACKGROUND or now - self._heard > 3 * _BREATH:
            self._prominent = now
        self._heard = now if now <= self._strong + _FADE else self._heard
        self.sound += FRAME
        self.speech += FRAME * frame.speech
        self.loud += FRAME * frame.loud

    def lower_to_speech_after(self, call: int) -> None:
        """People call the wake phrase louder than they say the rest, which is then no television."""
        rest = sorted(level for time, level in self._levels_at.items() if time > call)
        if len(rest) * FRAME >= _A_SYLLABLE:
            self._levels, self._prominent = rest, self._heard

    @property
    def has_a_faint_sequel(self) -> bool:
        """Whether talk went on after its end, softly enough to be a television's."""
        return self._heard > self._prominent + _DROWNED + PAUSE

    def take_in_the_sequel(self) -> None:
        self._prominent = self._heard

    def carries(self, frame: Frame) -> bool:
        """Whether the frame is loud enough to be the same speaker, who may trail off in a quiet room."""
        return frame.level > self.level - (_TRAILING_OFF if frame.loud else _FURTHER_OFF)

    def is_talked_over(self, frame: Frame) -> bool:
        """Whether someone much nearer has begun to speak."""
        return self.speech > seconds(1) and frame.level > self.loudest + _NEARER

    @property
    def loudest(self) -> float:
        return self._levels[-1 - len(self._levels) // 20]
