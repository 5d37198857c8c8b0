"""From samples to what was heard: the one path that the microphone and recordings both take."""

from copy import copy
from dataclasses import replace
from functools import partial
from itertools import pairwise
from math import inf
from pathlib import Path

import numpy as np

from voices.heard import Dictation, GoingOn, Heard, LeadIn, NoDictation, Revision, Said, Woken
from voices.hearing.audio.activity import Frame
from voices.hearing.audio.ear import Ear
from voices.hearing.audio.tape import Clip, Samples, seconds
from voices.hearing.grammar.phrases import answers_of
from voices.hearing.recogniser import Recogniser, Reviser, Spot, WakePhraseError
from voices.hearing.turns import replies
from voices.hearing.turns.call import Call, Kind
from voices.hearing.turns.cues import Cue, cues_of
from voices.hearing.turns.own_voice import OwnVoice
from voices.hearing.turns.replies import SHORTEST_WAIT, Reply
from voices.hearing.turns.revisions import Revisions
from voices.hearing.turns.spotting import Spotter
from voices.hearing.turns.tracker import LEAST_SPEECH, Tracker
from voices.hearing.turns.unknown_names import NameCheck
from voices.hearing.turns.utterance import PAUSE, Utterance
from voices.meaning.guessing import Guesser
from voices.messages import Echo, Question

# Once a cue has been heard, another counts only this early in what follows it.
_OPENING = seconds(2)
_ROOM_FOR_A_WORD, _A_WORD_OR_TWO = seconds(0.4), seconds(1)
# Talk that was under way for longer than this when free speech was asked for is not the start of it.
_HEAD_START = seconds(2)


class Hearing:
    """Listens for whatever the latest question makes worth hearing. Not thread-safe."""

    def __init__(self, recogniser: Recogniser, meaning: Path | None = None) -> None:
        """`meaning` holds the sentence model, for words that fit no phrase."""
        #: The latest free speech in the speaker's own voice.
        self.last_dictation: Samples | None = None
        self._recogniser = recogniser
        self._ear = Ear()
        self._tape = self._ear.tape
        self._talk = Tracker(self._ear, recogniser)
        self._spotter = Spotter(recogniser, self._tape)
        self._own_voice = OwnVoice(self._ear)
        self._revisions = Revisions()
        self._names = NameCheck(recogniser)
        self._guesser = Guesser(meaning)
        self._question: Question | None = None
        self._cues: tuple[Cue, ...] = ()
        self._reads_all_talk = False
        self._reports: list[Heard] = []
        self._call: Call | None = None
        # Of the present utterance: its cue, whether it was announced as an afterthought, and its reply as it
        # stood at that position.
        self._spot: Spot | None = None
        self._going_on = False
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
        self._reads_all_talk = bool(question and question.answers and answers_of(question).open_ended)
        self._reports += self._names.news(question) if question else ()
        if question:
            self._guesser.prepare(question)
        if not (question and previous and replace(previous, id=question.id) == question):
            self._draft = None
        if question is None:
            self._call = None
            self._revisions.clear()
            self._drop()
        elif self._call is None or self._call.kind not in {cue.kind for cue in self._cues}:
            self._call = self._spot = None
            earliest, utterance = self._tape.now - _HEAD_START, self._talk.utterance
            newly = question.dictation and not (previous and previous.dictation)
            if newly and utterance and utterance.start < earliest:
                utterance.start = max(utterance.stretch, earliest)

    def feed(self, samples: Samples, played: Samples | None = None) -> list[Heard]:
        """Take any number of 16 kHz mono samples. What is heard does not depend on how they are divided.

        `played` holds as many of the narrator's voice, which reach the microphone within half a second.
        """
        revised = self._revisions.advance()
        for frame in self._ear.frames(samples, played):
            if self._question:
                self._step(frame, self._question)
            else:
                self._talk.skip()
        utterance = self._talk.utterance
        # Working ahead here, and not frame by frame, skips the pauses that a large block shows to be over.
        if utterance and self._tape.now - utterance.end >= PAUSE and self._is_worth_a_draft(utterance):
            self._reply(utterance)
        talking = utterance is not None and utterance.loud >= LEAST_SPEECH
        return [*(Revision(dictation, talking) for dictation in revised), *self._take_reports()]

    def flush(self) -> list[Heard]:
        """The audio has ended: settle what was being said, and wait for nothing more."""
        self._reports = self.feed(np.zeros(self._ear.lacking, np.float32))
        if self._talk.utterance:
            self._look(self._talk.utterance, ending=True)
        if self._talk.utterance:
            self._finish(self._talk.utterance)
        self._reports += map(Revision, self._revisions.finish())
        self._give_up()
        self.reset()
        return self._take_reports()

    def talk_over(self) -> list[Heard]:
        """The microphone goes deaf for the narrator. An answer that this cuts is asked for again."""
        utterance = self._talk.utterance
        if utterance and self._tape.now - utterance.end < PAUSE:
            utterance.cut_off = True
        reports = self.flush()
        self._ear.narrated_until = self._tape.now
        return reports

    def reset(self) -> None:
        """The audio has a gap. Speech that it cuts is dropped; what a cue announced is still awaited."""
        utterance = self._talk.utterance
        if utterance and self._tape.now - utterance.end >= PAUSE:
            self._finish(utterance)
        self._drop()
        self._call = self._call and replace(self._call, since=self._tape.now)
        self._talk.skip()
        self._ear.reset()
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
        return self._ear.echo.measured

    @property
    def _mode(self) -> Kind | None:
        if self._call:
            return self._call.kind
        return "lead_in" if self._question and self._question.dictation else None

    def _step(self, frame: Frame, question: Question) -> None:
        talk, now = self._talk, self._tape.now
        if frame.speech and talk.utterance and not self._spot and talk.utterance.is_talked_over(frame):
            self._drop()
        talk.take(frame, question.id, notes=self._mode == "lead_in")
        if talk.utterance:
            self._look(talk.utterance)
        utterance = talk.utterance
        if utterance is None:
            if self._call and self._call.has_lapsed(now):
                self._give_up()
            return
        if not (self._going_on or self._mode) and question.answers and talk.follows(utterance):
            self._going_on = True
            self._reports.append(GoingOn(question.id))
        overlong = (self._mode or self._going_on) and now - self._opening_of(utterance) > replies.LONGEST
        if overlong or self._is_over(utterance, question):
            self._finish(utterance)

    def _is_over(self, utterance: Utterance, question: Question) -> bool:
        quiet = self._tape.now - utterance.end
        # The narrator's remains must not run on into the answer to its question.
        line_is_over = self._tape.now > self._ear.narrated_until
        if quiet >= (PAUSE if line_is_over else SHORTEST_WAIT) and self._is_remains(utterance, question):
            return True
        has_waited = quiet >= SHORTEST_WAIT and quiet >= self._reply(utterance).wait
        return has_waited and not self._goes_on_softly(utterance)

    def _is_remains(self, utterance: Utterance, question: Question) -> bool:
        if self._spot or not self._own_voice.lay_over(utterance):
            return False
        return self._own_voice.may_have_left(
            self._reply(utterance), utterance, self._clip(utterance), question
        )

    def _goes_on_softly(self, utterance: Utterance) -> bool:
        """Whoever begins with a shout sounds like a television afterwards. Only the words tell them apart."""
        shorter = self._reply(utterance)
        if not utterance.has_a_faint_sequel or shorter.unread == inf:
            return False
        whole = copy(utterance)
        whole.take_in_the_sequel()
        reply = self._interpret(whole)
        if not reply.goes_on_from(shorter):
            return False
        utterance.take_in_the_sequel()
        self._draft = utterance.end, reply
        return True

    def _look(self, utterance: Utterance, *, ending: bool = False) -> None:
        # What follows a cue may open with another, but within it nothing is one.
        if self._spot and (self._spot.followed or self._mode == "lead_in"):
            return
        if self._mode and self._spotter.looked_until > self._opening_of(utterance) + _OPENING:
            return
        question = self._question
        assert question
        reply = partial(self._reply, utterance) if self._reads_all_talk and not self._mode else None
        spot = self._spotter.look(utterance, self._cues, ending=ending, reply=reply)
        if spot is None or (self._spot and spot.repeats(self._spot)):
            return
        if self._own_voice.made(self._tape.clip(spot.origin, utterance.end)):
            return
        # Where the narrator has just said that very cue, only what follows can tell whose it is.
        if not self._own_voice.may_have_given(spot, utterance, question):
            is_wake = spot.cue.kind == "wake"
            self._reports.append(Woken(question.id, spot.followed) if is_wake else LeadIn(question.id))
            self._going_on = False
        elif not spot.followed:
            return
        self._call = Call(spot.cue.kind, self._tape.now, utterance.level)
        if spot.followed or utterance.end - spot.end > _ROOM_FOR_A_WORD:
            self._spot, self._draft = spot, None
            utterance.lower_to_speech_after(spot.end)
        else:
            self._drop()

    def _opening_of(self, utterance: Utterance) -> int:
        return self._spot.end if self._spot else utterance.start

    def _reply(self, utterance: Utterance) -> Reply:
        if self._draft is None or self._draft[0] != utterance.end:
            self._draft = utterance.end, self._interpret(utterance)
        return self._draft[1]

    def _interpret(self, utterance: Utterance) -> Reply:
        question, spot = self._question, self._spot
        assert question
        if self._call and not spot and self._call.is_from_another(utterance):
            return Reply()
        if self._mode == "lead_in":
            sound = utterance.end - spot.end if spot else utterance.sound
            if utterance.speech < LEAST_SPEECH:
                return replies.wordless(question, sound)
            return replies.dictation(self._recogniser, self._clip(utterance), question, spot, sound)
        if utterance.speech < LEAST_SPEECH or (not spot and self._talk.is_the_room(utterance)):
            return Reply()
        if self._mode == "wake":
            return replies.command(self._recogniser, self._clip(utterance), question, spot)
        return replies.answer(
            self._recogniser,
            self._clip(utterance),
            question,
            near=utterance.loud >= LEAST_SPEECH,
            follows=self._talk.follows(utterance),
            at_once=self._talk.comes_at_once(utterance),
        )

    def _clip(self, utterance: Utterance) -> Clip:
        clip = self._tape.clip(self._spot.origin if self._spot else utterance.start, utterance.end + PAUSE)
        return replace(clip, pauses=utterance.pauses)

    def _finish(self, utterance: Utterance) -> None:
        question, spot, clip = self._question, self._spot, self._clip(utterance)
        assert question
        reply = partial(self._reply, utterance)
        heard = self._own_voice.sifted(reply, utterance, clip, question, spot, awaited=bool(self._mode))
        if heard is None:
            if spot and self._own_voice.may_have_given(spot, utterance, question):
                self._call = None
        else:
            self._report(replace(heard, question=question.id), utterance, question)
        self._drop()

    def _report(self, heard: Said | Dictation | LeadIn, utterance: Utterance, question: Question) -> None:
        if isinstance(heard, Said):
            heard = replace(heard, began=utterance.question, follows=self._talk.follows(utterance))
            heard = replies.with_guesses(heard, question, self._guesser)
            self._talk.addressed, self._going_on = utterance if heard.matches else None, False
        elif isinstance(heard, Dictation):
            announced = heard.announced or self._call is not None
            heard = replace(heard, began=utterance.question, announced=announced)
            # Coming later, an earlier one's revision would replace this one.
            self._reports += map(Revision, self._revisions.finish())
            start = self._spot.start - seconds(0.15) if self._spot else utterance.start
            self.last_dictation = self._tape.clip(start, utterance.end + PAUSE).samples
            if heard.revising and isinstance(self._recogniser, Reviser):
                what = self._clip(utterance), question, self._spot, heard
                self._revisions.add(partial(replies.revision, self._recogniser, *what))
        self._reports.append(heard)
        self._call = Call("lead_in", self._tape.now, utterance.level) if isinstance(heard, LeadIn) else None
        self._spotter.forget()

    def _is_worth_a_draft(self, utterance: Utterance) -> bool:
        """A long sentence has many short pauses, and costs much to search at each."""
        return self._mode == "lead_in" or (not self._spot and utterance.speech <= _A_WORD_OR_TWO)

    def _give_up(self) -> None:
        if self._call and self._question:
            id = self._question.id
            self._reports.append(NoDictation(id) if self._call.kind == "lead_in" else Said(id, called=True))
        self._call = None

    def _drop(self) -> None:
        if self._going_on and self._question:
            self._reports.append(Said(self._question.id, follows=True))
        self._talk.drop()
        self._spot = self._draft = None
        self._going_on = False

    def _take_reports(self) -> list[Heard]:
        reports, self._reports = self._reports, []
        for index, (heard, after) in enumerate(pairwise(reports)):
            if isinstance(heard, Said) and isinstance(after, GoingOn):
                reports[index] = replace(heard, followed=True)
        return reports
