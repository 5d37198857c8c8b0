"""Runs the hearing pipeline on the microphone's audio, and drops what has gone stale."""

import time
from collections import deque
from math import inf

import numpy as np

from voices.formats import HEARING_RATE
from voices.heard import Dictation, Heard
from voices.hearing import engines
from voices.hearing.pipeline import Hearing
from voices.hearing.recogniser import WakePhraseError
from voices.messages import Echo, Health, Question
from voices.speaking.samples import from_clip, to_clip
from voices.timeouts import timeout
from voices.wire import Audio, Dictated, Gap, Narrating, Overheard, Played, RecogniserSetup, SetQuestion
from voices.workers import memory
from voices.workers.link import Link
from voices.workers.playback import Playback

#: Once it is this far behind, it skips to the present.
_STALE_SECONDS = 4.0
_FRESH_SECONDS = 1.0
_RECOVERED_SECONDS = 10
#: A new question is prepared for on a thread of its own, which leaves freed memory behind.
_PREPARING_SECONDS = 4
#: Timestamps wobble; a larger jump is audio that never came.
_JUMP_SECONDS = 0.5
_OVERHEARD_SILENCE = (HEARING_RATE // 2, 2 * HEARING_RATE)
_OVERHEARD_BLOCK = 1024
#: Blocks of audio: how many may wait for the playback that goes with them, and in all.
_AWAITING, _MOST_WAITING = 5, 30
_ECHO_CHANGE_DECIBELS = 3
_BEHIND = "Recognition fell behind, and some speech was skipped. If this goes on, try a lower `--effort`."


def work(link: Link, setup: RecogniserSetup) -> None:
    causes: list[str] = []
    for pick in setup.picks:
        try:
            hearing = Hearing(engines.load(pick), pick.meaning)
        except Exception as error:  # Native libraries raise all sorts.
            causes.append(f"{pick.folder.name} will not load ({str(error).rstrip('.')})")
        else:
            detail = pick.folder.name
            reasons = " and ".join(filter(None, [*causes, setup.excuse]))
            if reasons:
                detail += f", because {reasons}"
            Listener(link, hearing, Health("recogniser", "ok", detail)).run()
    link.send(Health("recogniser", "failed", f"{'; '.join(causes)}. `dixit-companion doctor` says more."))


class Listener:
    def __init__(self, link: Link, hearing: Hearing, well: Health) -> None:
        self._link, self._hearing, self._well = link, hearing, well
        self._question: Question | None = None
        self._heard_until: float | None = None
        self._skipping = False
        self._behind_at: float | None = None
        self._refusal = ""
        self._tidy_at = inf
        self._playback = Playback()
        self._waiting: deque[Audio] = deque()
        self._echo: Echo | None = None

    def run(self) -> None:
        memory.release()
        self._link.send(self._well)
        while True:
            self.take(self._link.receive())

    def take(self, message: object) -> None:
        match message:
            case Audio():
                self._playback.note(message)
                self._waiting.append(message)
            case Played():
                self._playback.add(message)
            case Narrating(text):
                self._hearing.narrate(text)
            case SetQuestion(question) if question != self._question:
                self._catch_up()
                self._ask(question)
            case Gap() if self._heard_until is not None:
                self._catch_up()
                self._heard_until = None
                self._report(self._hearing.talk_over())
            case Overheard(clip):
                samples = np.pad(from_clip(clip, HEARING_RATE) * np.float32(0.5), _OVERHEARD_SILENCE)
                for start in range(0, len(samples), _OVERHEARD_BLOCK):
                    self._report(self._hearing.feed(samples[start : start + _OVERHEARD_BLOCK]))
        # A backlog is taken in one piece, which spares the work on pauses that are already over.
        if self._link.idle or len(self._waiting) > _MOST_WAITING:
            self._catch_up()
        if self._behind_at is not None and time.monotonic() - self._behind_at > _RECOVERED_SECONDS:
            self._behind_at = None
            self._link.send(self._well)
        if time.monotonic() > self._tidy_at:
            self._tidy_at = inf
            memory.release()

    def _ask(self, question: Question | None) -> None:
        self._question = question
        self._tidy_at = time.monotonic() + _PREPARING_SECONDS
        try:
            self._hearing.ask(question)
        except WakePhraseError as error:
            # Answers and clues are still heard.
            if str(error) != self._refusal:
                self._refusal = str(error)
                self._link.send(Health("recogniser", "failed", self._refusal))
                self._link.send(self._well)

    def _catch_up(self) -> None:
        blocks: list[Audio] = []
        while self._waiting:
            if len(self._waiting) <= _AWAITING and self._playback.is_awaited(self._waiting[0]):
                break
            audio = self._waiting.popleft()
            if self._is_stale(audio):
                continue
            if self._heard_until is not None and audio.start - self._heard_until > _JUMP_SECONDS:
                self._hear(blocks)
                blocks = []
                self._hearing.reset()
            self._heard_until = audio.end
            blocks.append(audio)
        self._hear(blocks)

    def _is_stale(self, audio: Audio) -> bool:
        now = time.monotonic()
        self._skipping = now - audio.end > timeout(_FRESH_SECONDS if self._skipping else _STALE_SECONDS)
        if self._skipping:
            if self._behind_at is None:
                self._link.send(Health("recogniser", "behind", _BEHIND))
            self._behind_at = now
        return self._skipping

    def _hear(self, blocks: list[Audio]) -> None:
        if not blocks:
            return
        samples = np.frombuffer(b"".join(audio.samples for audio in blocks), np.float32)
        played = np.concatenate([self._playback.during(audio) for audio in blocks])
        self._report(self._hearing.feed(samples, played))
        if played.any():
            self._tell_of_echo()

    def _tell_of_echo(self) -> None:
        echo, told = self._hearing.echo, self._echo
        if echo and (told is None or abs(echo.decibels - told.decibels) > _ECHO_CHANGE_DECIBELS):
            self._echo = echo
            self._link.send(echo)

    def _report(self, results: list[Heard]) -> None:
        for heard in results:
            sound = self._hearing.last_dictation
            if isinstance(heard, Dictation) and sound is not None:
                # The parent keeps the only copy, which so outlasts a restart of this process.
                self._link.send(Dictated(to_clip(sound, HEARING_RATE)))
            self._link.send(heard)
        if results:
            self._hearing.forget()
            memory.release()
