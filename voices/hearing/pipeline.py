"""From samples to `Heard` reports: the one path that the microphone and recordings both take."""

from dataclasses import replace
from functools import partial
from math import inf

import numpy as np

from voices.hearing.audio.activity import FRAME, Activity, Frame
from voices.hearing.audio.echo import Cleaned, EchoControl
from voices.hearing.audio.tape import Clip, Samples, Tape, seconds
from voices.hearing.grammar.phrases import answers_of
from voices.hearing.recogniser import Recogniser, Reviser, Spot, WakePhraseError
from voices.hearing.turns import replies
from voices.hearing.turns.cues import Cue, cues_of
from voices.hearing.turns.own_voice import OwnVoice, talked_over
from voices.hearing.turns.replies import SHORTEST_WAIT, Reply
from voices.hearing.turns.revisions import Revisions
from voices.hearing.turns.spotting import Spotter
from voices.hearing.turns.utterance import PAUSE, Utterance
from voices.messages import Echo, Heard, Question

_REMEMBERED = seconds(32)
# How long an utterance may run on, and how long we wait for one to begin.
_LONGEST = seconds(25)
_PATIENCE = {"wake": seconds(6), "lead_in": seconds(10)}
_SHORT_ANSWER = seconds(3.5)
# Once a cue has been heard, another counts only this early in what follows it.
_OPENING = seconds(2)
_LEAST_SPEECH = seconds(0.06)
_ROOM_FOR_A_WORD = seconds(0.4)
# In decibels: what is this much quieter than the cue was, is not said by whoever gave it.
_SOMEONE_ELSE = {"wake": 14.0, "lead_in": 10.0}
_ON_ITS_HEELS = 2 * FRAME
_A_SYLLABLE, _A_WORD = seconds(0.15), seconds(1)
_TIME_TO_KNOW_THE_ROOM = seconds(1)
_AFTERMATH, _FAR_QUIETER = seconds(1.5), 12.0
_HELD_NOTE = seconds(0.19)
# Talk that was under way for longer than this when free speech was asked for is not the start of it.
_HEAD_START = seconds(2)


class Hearing:
    """Listens for whatever the latest question makes worth hearing. Not thread-safe."""

    def __init__(self, recogniser: Recogniser) -> None:
        #: The latest free speech in the speaker's own voice.
        self.last_dictation: Samples | None = None
        self._recogniser = recogniser
        self._activity = Activity()
        self._tape = Tape(_REMEMBERED)
        self._spotter = Spotter(recogniser, self._tape)
        self._question: Question | None = None
        self._cues: tuple[Cue, ...] = ()
        self._echo = EchoControl()
        self._own_voice = OwnVoice(self._echo, _REMEMBERED)
        # What was heard and what was played, short of a whole frame.
        self._spare = np.zeros((2, 0), np.float32)
        self._revisions = Revisions()
        self._reports: list[Heard] = []
        self._utterance: Utterance | None = None
        self._previous: Utterance | None = None
        self._last_end = self._loud_since = 0
        self._narrated_until = -inf
        # The kind of cue that has been heard and not yet followed up, and when.
        self._awaited: str | None = None
        self._awaited_since = 0
        # How loud that cue, or the free speech so far, was.
        self._speaker = -inf
        # The cue, if it is part of the present utterance.
        self._spot: Spot | None = None
        # The reply, worked out for the utterance as it stood at that position.
        self._draft: tuple[int, Reply] | None = None

    def ask(self, question: Question | None) -> None:
        """Listen for this from now on, or for nothing. Speech already under way counts as a reply to it.

        Raises `WakePhraseError` if the engine cannot hear the wake phrase, and listens for the rest.
        """
        if question and question.wake:
            try:
                self._recogniser.check(question.wake)
            except WakePhraseError:
                self.ask(replace(question, wake=""))
                raise
        previous, self._question = self._question, question
        self._cues = cues_of(question) if question else ()
        if not (question and previous and replace(previous, id=question.id) == question):
            self._draft = None
        if question is None:
            self._awaited = None
            self._revisions.clear()
            self._drop()
        elif self._awaited not in {cue.kind for cue in self._cues}:
            self._awaited = self._spot = None
            earliest, utterance = self._tape.now - _HEAD_START, self._utterance
            newly = question.dictation and not (previous and previous.dictation)
            self._speaker = -inf
            if newly and utterance and utterance.start < earliest:
                utterance.start = max(utterance.stretch, earliest)

    def feed(self, samples: Samples, played: Samples | None = None) -> list[Heard]:
        """Take any number of 16 kHz mono samples. What is heard does not depend on how they are divided.

        `played` holds as many of the narrator's voice, which reach the microphone within half a second.
        """
        revised = self._revisions.advance()
        samples = np.nan_to_num(np.asarray(samples, np.float32), posinf=0, neginf=0).clip(-1, 1)
        both = np.stack([samples, np.zeros_like(samples) if played is None else played])
        both = np.concatenate([self._spare, both], axis=1)
        whole = both.shape[1] - both.shape[1] % FRAME
        self._spare = both[:, whole:].copy()
        for start in range(0, whole, FRAME):
            heard, narration = both[:, start : start + FRAME]
            self._own_voice.record(narration)
            self._step(self._echo.clean(heard, narration))
        utterance = self._utterance
        # Working ahead here, and not frame by frame, skips the pauses that a large block shows to be over.
        if utterance and self._tape.now - utterance.end >= PAUSE and self._is_worth_a_draft(utterance):
            self._reply(utterance)
        if (
            utterance
            and self._reports
            and self._reports[-1].kind in ("command", "answer", "unsure", "missed")
        ):
            self._reports[-1] = replace(self._reports[-1], followed=True)
        talking = utterance is not None and utterance.loud >= _LEAST_SPEECH
        return [replace(heard, followed=talking) for heard in revised] + self._take_reports()

    def flush(self) -> list[Heard]:
        """The audio has ended: settle what was being said, and wait for nothing more."""
        self._reports = self.feed(np.zeros(-self._spare.shape[1] % FRAME, np.float32))
        if self._utterance:
            self._look(self._utterance, ending=True)
        if self._utterance:
            self._finish(self._utterance)
        self._reports += self._revisions.finish()
        self._give_up()
        self.reset()
        return self._take_reports()

    def talk_over(self) -> list[Heard]:
        """The microphone goes deaf for the narrator. An answer that this cuts is asked for again."""
        if self._utterance and self._tape.now - self._utterance.end < PAUSE:
            self._utterance.cut_off = True
        reports = self.flush()
        self._narrated_until = self._tape.now
        return reports

    def reset(self) -> None:
        """The audio has a gap. Speech that it cuts is dropped; what a cue announced is still awaited."""
        if self._utterance and self._tape.now - self._utterance.end >= PAUSE:
            self._finish(self._utterance)
        self._drop()
        self._spare = self._spare[:, :0]
        self._awaited_since = self._last_end = self._loud_since = self._tape.now
        self._activity.reset()
        self._spotter.forget()

    def forget(self) -> None:
        """Let go of the last dictation."""
        self.last_dictation = None

    def narrate(self, line: str) -> None:
        """The narrator is about to say this."""
        self._own_voice.note(line)

    @property
    def echo(self) -> Echo | None:
        """How much of the narrator the microphone gets, once enough has been played to tell."""
        return self._echo.measured

    @property
    def _mode(self) -> str | None:
        return self._awaited or ("lead_in" if self._question and self._question.dictation else None)

    def _step(self, cleaned: Cleaned) -> None:
        self._tape.record(cleaned.samples)
        frame, now = self._activity.judge(cleaned.samples), self._tape.now
        if cleaned.only_echo:
            frame = replace(frame, speech=False, loud=False)
        if cleaned.narrated:
            self._narrated_until = now
        if not frame.loud:
            self._loud_since = now
        if self._question is None:
            self._last_end = now
            return
        self._track(frame)
        if self._utterance:
            self._look(self._utterance)
        utterance = self._utterance
        if utterance:
            quiet = now - utterance.end
            overlong = self._mode and now - self._opening_of(utterance) > _LONGEST
            if overlong or (quiet >= SHORTEST_WAIT and quiet >= self._reply(utterance).wait):
                self._finish(utterance)
        elif self._awaited and now - self._awaited_since > _PATIENCE[self._awaited]:
            self._give_up()

    def _track(self, frame: Frame) -> None:
        now, utterance = self._tape.now, self._utterance
        # The detector takes no notice of humming or whistling, which may be a clue.
        note = self._mode == "lead_in" and now - self._loud_since >= _HELD_NOTE
        active = frame.speech or (note and (not utterance or utterance.carries(frame)))
        if frame.speech and utterance and not self._spot and utterance.is_talked_over(frame):
            self._drop()
        start = now - FRAME
        if active and not self._utterance and self._question:
            self._utterance = Utterance(now, self._last_end, self._question.id)
            start = self._utterance.start
        if self._utterance:
            self._recogniser.follow(self._tape.clip(start, now))
            if active:
                self._utterance.extend(now, frame)
                self._utterance.overlap += FRAME * (now - self._narrated_until <= _ON_ITS_HEELS)

    def _look(self, utterance: Utterance, *, ending: bool = False) -> None:
        # What follows a cue may open with another, but within it nothing is one.
        if self._spot and (self._spot.followed or self._mode == "lead_in"):
            return
        if self._mode and self._spotter.looked_until > self._opening_of(utterance) + _OPENING:
            return
        spot = self._spotter.look(utterance, self._cues, ending=ending)
        if spot is None or self._question is None or (self._spot and spot.repeats(self._spot)):
            return
        if self._own_voice.made(self._tape.clip(spot.origin, utterance.end)):
            return
        # Where the narrator has just said that very cue, only what follows can tell whose it is.
        if not self._may_be_own(utterance, spot):
            self._reports.append(Heard(self._question.id, spot.cue.kind, followed=spot.followed))
        elif not spot.followed:
            return
        self._awaited, self._awaited_since = spot.cue.kind, self._tape.now
        self._speaker = utterance.level
        if spot.followed or utterance.end - spot.end > _ROOM_FOR_A_WORD:
            self._spot, self._draft = spot, None
        else:
            self._drop()

    def _opening_of(self, utterance: Utterance) -> int:
        return self._spot.end if self._spot else utterance.start

    def _reply(self, utterance: Utterance) -> Reply:
        if self._draft is None or self._draft[0] != utterance.end:
            self._draft = utterance.end, self._interpret(utterance)
        return self._draft[1]

    def _interpret(self, utterance: Utterance) -> Reply:
        question = self._question
        assert question
        if self._mode and not self._spot and utterance.level < self._speaker - _SOMEONE_ELSE[self._mode]:
            return Reply()
        if self._mode == "lead_in":
            sound = utterance.end - self._spot.end if self._spot else utterance.sound
            if utterance.speech < _LEAST_SPEECH:
                return replies.wordless(question, sound)
            return replies.dictation(self._recogniser, self._clip(utterance), question, self._spot, sound)
        if utterance.speech < _LEAST_SPEECH:
            return Reply()
        if not self._spot and self._is_the_room(utterance):
            return Reply()
        if self._mode == "wake":
            return replies.command(self._recogniser, self._clip(utterance), question, self._spot)
        if question.answers and utterance.end - utterance.start <= _longest_answer(question):
            near = utterance.loud >= _LEAST_SPEECH
            return replies.answer(self._recogniser, self._clip(utterance), question, near)
        return Reply()

    def _is_the_room(self, utterance: Utterance) -> bool:
        """The detector stirs at noise, above all just after speech, and a hint can make a "yes" of it."""
        if utterance.loud < _LEAST_SPEECH and utterance.speech < _A_SYLLABLE:
            return True
        is_settled = utterance.start > _TIME_TO_KNOW_THE_ROOM
        if is_settled and not utterance.loud and utterance.speech < _A_WORD:
            return True
        before = self._previous
        if before is None or utterance.start - before.end >= _AFTERMATH:
            return False
        return utterance.loud < _A_SYLLABLE and utterance.level < before.level - _FAR_QUIETER

    def _clip(self, utterance: Utterance) -> Clip:
        return self._tape.clip(self._spot.origin if self._spot else utterance.start, utterance.end + PAUSE)

    def _finish(self, utterance: Utterance) -> None:
        heard = self._report_of(utterance, self._question) if self._question else None
        if heard and self._question:
            announced = heard.kind == "dictation" and (heard.announced or self._awaited == "lead_in")
            heard = replace(heard, question=self._question.id, announced=announced, began=utterance.question)
            if heard.kind == "dictation":
                # Coming later, an earlier one's revision would replace this one.
                self._reports += self._revisions.finish()
            self._reports.append(heard)
            self._awaited = "lead_in" if heard.kind == "lead_in" else None
            self._awaited_since, self._speaker = self._tape.now, utterance.level
            self._spotter.forget()
            if heard.kind == "dictation":
                start = self._spot.start - seconds(0.15) if self._spot else utterance.start
                self.last_dictation = self._tape.clip(start, utterance.end + PAUSE).samples
            if heard.revising and isinstance(self._recogniser, Reviser):
                what = self._clip(utterance), self._question, self._spot, heard
                self._revisions.add(partial(replies.revision, self._recogniser, *what))
        elif self._spot and self._may_be_own(utterance, self._spot):
            self._awaited = None
        self._drop()

    def _report_of(self, utterance: Utterance, question: Question) -> Heard | None:
        if self._own_voice.made(self._clip(utterance)):
            return None
        if utterance.cut_off and not self._mode:
            return talked_over(utterance, question)
        reply = self._reply(utterance)
        if not utterance.overlap:
            return reply.heard
        if self._spot:
            return self._own_voice.after_a_cue(reply, self._spot.cue.text, question)
        if self._mode:
            return self._own_voice.awaited(reply, utterance, question)
        return self._own_voice.answer(reply, utterance, self._clip(utterance), question)

    def _may_be_own(self, utterance: Utterance, spot: Spot) -> bool:
        question = self._question
        return bool(utterance.overlap and question and self._own_voice.may_have_said(spot.cue.text, question))

    def _is_worth_a_draft(self, utterance: Utterance) -> bool:
        """A long sentence has many short pauses, and costs much to search at each."""
        return self._mode == "lead_in" or utterance.speech <= _OPENING

    def _give_up(self) -> None:
        if self._awaited and self._question:
            key = "dictation" if self._awaited == "lead_in" else ""
            self._reports.append(Heard(self._question.id, "missed", key))
        self._awaited = None

    def _drop(self) -> None:
        if self._utterance:
            self._previous = self._utterance
            self._last_end = min(self._utterance.end, self._tape.now - seconds(0.15))
        self._utterance = self._spot = self._draft = None

    def _take_reports(self) -> list[Heard]:
        reports, self._reports = self._reports, []
        return reports


def _longest_answer(question: Question) -> int:
    return _LONGEST if answers_of(question).open_ended else _SHORT_ANSWER
