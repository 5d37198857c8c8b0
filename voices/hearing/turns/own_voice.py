"""Judges what was said while the narrator spoke: a player who interrupts, or the remains of its own voice.

This is the last guard, for when the echo has not been cancelled as well as it seemed.
"""

from collections import deque
from collections.abc import Callable

from voices.heard import Dictation, LeadIn, Said
from voices.hearing.audio.ear import Ear
from voices.hearing.audio.resemblance import resemblance
from voices.hearing.audio.tape import Clip, seconds
from voices.hearing.grammar.likeness import locate
from voices.hearing.grammar.phonetics import words
from voices.hearing.recogniser import Spot
from voices.hearing.turns.replies import Reply
from voices.hearing.turns.utterance import Utterance
from voices.messages import Question

_ALIKE = 0.85
_LINES = 2
_A_SYLLABLE = seconds(0.12)
_BRIEF = seconds(1.5)
_LATEST_ECHO = seconds(0.5)
# With so much resemblance to what was played, a sound is partly the narrator's, and wholly.
_PARTLY, _WHOLLY = 0.42, 0.55


class OwnVoice:
    def __init__(self, ear: Ear) -> None:
        self._ear = ear
        self._lines: deque[list[str]] = deque(maxlen=_LINES)

    def note(self, line: str) -> None:
        self._lines.append(words(line))

    def made(self, clip: Clip) -> bool:
        """Whether the sound is the narrator's. Its remains may pass for words that it never said."""
        return self._resemblance(clip) >= _WHOLLY

    def may_have_given(self, spot: Spot, utterance: Utterance, question: Question) -> bool:
        return bool(utterance.overlap) and self._may_have_said(spot.cue.text, question)

    def lay_over(self, utterance: Utterance) -> bool:
        """Whether the narrator, whom the microphone hears, sounded through most of it."""
        rest = utterance.sound - utterance.overlap
        return bool(utterance.overlap) and rest <= max(utterance.overlap, _A_SYLLABLE) and self._is_audible

    def may_have_left(self, reply: Reply, utterance: Utterance, clip: Clip, question: Question) -> bool:
        """Whether nothing in it shows that a player has begun a sentence."""
        has_begun = isinstance(reply.heard, Said) and reply.heard.matches and len(words(reply.text)) > 1
        if not has_begun or _is_a_scrap(reply, utterance) or self._may_have_said(reply.text, question):
            return True
        return self._resemblance(clip) >= _PARTLY

    def sifted(
        self,
        reply: Callable[[], Reply],
        utterance: Utterance,
        clip: Clip,
        question: Question,
        spot: Spot | None,
        *,
        awaited: bool,
    ) -> Said | Dictation | LeadIn | None:
        """What is to be reported of it. `awaited` says whether a cue has announced it."""
        if self.made(clip):
            return None
        if utterance.cut_off and not awaited:
            return _talked_over(utterance, question)
        if not utterance.overlap:
            return reply().heard
        if spot:
            return self._after_a_cue(reply(), spot.cue.text, question)
        if awaited:
            return self._awaited(reply(), utterance, question)
        return self._answer(reply(), utterance, clip, question)

    def _may_have_said(self, text: str, question: Question) -> bool:
        """Whether the microphone hears the narrator, and the text sounds like a piece of its last lines."""
        in_letters = {number.key: number.phrases[0] for number in question.numerals if number.phrases}

        def spelt(said: list[str]) -> list[str]:
            return [in_letters.get(word, word) for word in said]

        piece = " ".join(spelt(words(text)))
        if not (piece and self._is_audible):
            return False
        return any(locate(piece, spelt(line)).likeness >= _ALIKE for line in self._lines)

    def _after_a_cue(self, reply: Reply, cue: str, question: Question) -> Said | Dictation | LeadIn | None:
        """Where the narrator has said that cue too, only other words after it are a player's."""
        if not self._may_have_said(cue, question):
            return reply.heard
        understood = isinstance(reply.heard, Dictation) or _is_clear(reply)
        return reply.heard if understood and not self._may_have_said(reply.text, question) else None

    def _awaited(
        self, reply: Reply, utterance: Utterance, question: Question
    ) -> Said | Dictation | LeadIn | None:
        """A command or free speech whose cue came earlier."""
        # Free speech can be anything, so nothing would tell it from the remains of the narrator.
        free = isinstance(reply.heard, Dictation)
        if free and self._is_audible and 2 * utterance.overlap > utterance.sound:
            return None
        return None if self._may_have_said(reply.text, question) else reply.heard

    def _answer(
        self, reply: Reply, utterance: Utterance, clip: Clip, question: Question
    ) -> Said | Dictation | LeadIn | None:
        if self._may_have_said(reply.text, question):
            # One of its words may as well be a player's answer.
            return _talked_over(utterance, question) if len(words(reply.text)) == 1 else None
        is_long = utterance.speech > _BRIEF
        is_mixed = self._is_audible and self._resemblance(clip) >= _PARTLY
        is_clear = _is_clear(reply) and not (is_mixed or _is_a_scrap(reply, utterance))
        if not reply.text or (reply.heard and (is_long or is_clear)):
            return reply.heard
        return _talked_over(utterance, question)

    def _resemblance(self, clip: Clip) -> float:
        played = self._ear.played.clip(clip.start - _LATEST_ECHO, clip.end).samples
        return resemblance(clip.samples, played) if played.any() else 0.0

    @property
    def _is_audible(self) -> bool:
        measured = self._ear.echo.measured
        return not (measured and measured.cancelled)


def _is_clear(reply: Reply) -> bool:
    return isinstance(reply.heard, Said) and any(match.is_plain for match in reply.heard.matches)


def _is_a_scrap(reply: Reply, utterance: Utterance) -> bool:
    """Of a scrap of noise between two of the narrator's words, a recogniser can make a whole reply."""
    return utterance.speech < _A_SYLLABLE * len(words(reply.text)) or utterance.loud < _A_SYLLABLE


def _talked_over(utterance: Utterance, question: Question) -> Said | Dictation | LeadIn | None:
    """Someone who seems to have answered, and could not be made out, is asked again."""
    an_attempt = utterance.loud >= _A_SYLLABLE and utterance.speech <= _BRIEF
    if an_attempt and question.answers and question.prompted:
        return Said(question.id, attempt=True)
    return None
