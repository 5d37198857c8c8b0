"""Plays a speech: through the speaker, else through a screen, else as a caption that takes as long."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import dataclass

from voices.formats import clip_seconds, silent_clip
from voices.messages import Chime, Ended, Report, Speech, Started
from voices.runtime.child import Child
from voices.runtime.gate import Gate
from voices.runtime.parts import SpeechPart, parts_of, seconds_of
from voices.runtime.screen import Screen
from voices.runtime.synthesis import Synthesis
from voices.setup import SoundSetup
from voices.speaking import chimes
from voices.timeouts import timeout
from voices.wire import Overlay, Play, Sentence, Sounded, StopPlaying

#: The table waits no longer for a device to open or for a sentence to be made.
_WAIT_SECONDS = 8
_DOZES_AFTER_SECONDS = 1.0
#: A browser has to fetch a line before it plays it.
_SCREEN_LAG_SECONDS = 0.5


@dataclass
class _Progress:
    """How far a speech has got."""

    #: Our own count: a caller may use the id of a speech twice.
    number: int
    speech: Speech
    started_at: float | None = None
    #: When its last sample leaves the speaker, once that is known.
    ends_at: float | None = None
    on_speaker: bool = False


class Narration:
    """Each speech is a task. The companion's host keeps the queue, and hands over one line at a time."""

    def __init__(
        self,
        setup: SoundSetup,
        tell: Callable[[Report], None],
        speaker: Child,
        voice: Child,
        synthesis: Synthesis,
        gate: Gate,
    ) -> None:
        self.screen = Screen()
        self.volume = 1.0
        #: The last dictation, as a clip.
        self.remembered: bytes | None = None
        self._setup, self._tell = setup, tell
        self._speaker, self._voice = speaker, voice
        self._synthesis, self._gate = synthesis, gate
        self._tasks: dict[int, tuple[Speech, asyncio.Task[None]]] = {}
        self._one_at_a_time = asyncio.Lock()
        self._changed = asyncio.Event()
        self._playing: _Progress | None = None
        self._numbers = itertools.count()
        self._quiet_since = float("-inf")

    @property
    def idle(self) -> bool:
        return not self._tasks

    def say(self, speech: Speech) -> None:
        progress = _Progress(next(self._numbers), speech)
        self._tasks[progress.number] = (speech, asyncio.create_task(self._run(progress)))

    def chime(self, chime: Chime) -> None:
        if self._speaker.working:
            self._speaker.send(Overlay(self._lead_in() + chimes.clip(chime)))

    def cut(self) -> None:
        if self._playing and self._playing.on_speaker:
            self._speaker.send(StopPlaying(self._playing.number))
        for number, (_, task) in list(self._tasks.items()):
            task.cancel()
            self._end(number)

    def note_change(self) -> None:
        """A child has changed its state, or more of a sentence has been made."""
        self._changed.set()

    def sounded(self, sounded: Sounded) -> None:
        if sounded.last:
            self._gate.open(sounded.number, sounded.at + self._setup.echo)
            self._quiet_since = sounded.at
        progress = self._playing
        if progress is None or progress.number != sounded.number:
            return
        if sounded.last:
            progress.ends_at = sounded.at
            self.note_change()
        else:
            asyncio.get_running_loop().call_later(sounded.at - time.monotonic(), self._start, progress)

    def speaker_lost(self) -> None:
        if not self.screen.playing:
            self._gate.open_all(time.monotonic())
        if self._playing:
            self._playing.on_speaker = False
        self.note_change()

    async def _run(self, progress: _Progress) -> None:
        async with self._one_at_a_time:
            self._playing = progress
            try:
                await self._play(progress)
            finally:
                self._playing = None
                self._synthesis.need(())
                self._end(progress.number)

    async def _play(self, progress: _Progress) -> None:
        speech = progress.speech
        await self._wait_briefly(lambda: not self._speaker.starting)
        replays = speech.replay and self.remembered is not None
        needs_voice = bool(speech.text) and not replays
        if self._speaker.working and (self._has_voice() or not needs_voice):
            await self._through_speaker(progress, replays)
        elif not self._speaker.working and self.screen.wanted and self._has_voice():
            await self._through_screen(progress)
        else:
            if speech.chime:
                self.chime(speech.chime)
            await self._as_caption(progress)

    async def _through_speaker(self, progress: _Progress, replays: bool) -> None:
        parts = self._order(progress.speech, self.remembered)
        progress.on_speaker = bool(parts)
        async for clip in self._clips_of(parts):
            if not progress.on_speaker:
                break
            # A late speaker is beyond the echo canceller's reach, and a replayed clue may hold any words.
            if self._setup.echo > 0 or replays:
                self._gate.shut(progress.number)
            self._speaker.send(Play(progress.number, self._lead_in() + clip, last=False))
            self._quiet_since = time.monotonic() + _WAIT_SECONDS
        if progress.on_speaker:
            self._speaker.send(Play(progress.number, b"", last=True))
        await self._wait(lambda: progress.ends_at is not None or not progress.on_speaker)
        if progress.ends_at is None:
            await self._as_caption(progress)
        else:
            await asyncio.sleep(progress.ends_at - time.monotonic())
            self._start(progress)

    async def _through_screen(self, progress: _Progress) -> None:
        # A player's own voice never leaves the device.
        parts = self._order(progress.speech, remembered=None)
        clip = b"".join([clip async for clip in self._clips_of(parts)])
        self._gate.shut(progress.number)
        try:
            with self.screen.offering(progress.speech.id, clip, self.volume):
                self._start(progress)
                await asyncio.sleep(clip_seconds(clip))
        finally:
            self._gate.open(progress.number, time.monotonic() + _SCREEN_LAG_SECONDS + self._setup.echo)

    async def _as_caption(self, progress: _Progress) -> None:
        began = progress.started_at or time.monotonic()
        self._start(progress)
        length = sum(map(seconds_of, parts_of(progress.speech)))
        await asyncio.sleep(began + length - time.monotonic())

    def _order(self, speech: Speech, remembered: bytes | None) -> list[SpeechPart]:
        parts = parts_of(speech, remembered)
        self._gate.announce(speech.text)
        self._synthesis.need(part for part in parts if isinstance(part, Sentence))
        return parts

    async def _clips_of(self, parts: list[SpeechPart]) -> AsyncIterator[bytes]:
        for part in parts:
            if isinstance(part, bytes):
                yield part
                continue
            given = 0
            while clip := await self._more_of(part, given):
                given += len(clip)
                yield clip
            if not given:
                # Its caption still needs the time.
                yield silent_clip(seconds_of(part))

    async def _more_of(self, sentence: Sentence, given: int) -> bytes:
        """Nothing, once it is all given or no more will come."""
        synthesis = self._synthesis

        def has_news() -> bool:
            return len(synthesis.so_far(sentence)) > given or synthesis.is_settled(sentence)

        await self._wait_briefly(lambda: has_news() or not self._has_voice())
        return synthesis.so_far(sentence)[given:]

    def _has_voice(self) -> bool:
        return self._voice.working or self._voice.starting

    async def _wait(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    async def _wait_briefly(self, condition: Callable[[], bool]) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout(_WAIT_SECONDS)):
                await self._wait(condition)

    def _start(self, progress: _Progress) -> None:
        if progress.number in self._tasks and progress.started_at is None:
            progress.started_at = time.monotonic()
            self._tell(Started(progress.speech.id))

    def _end(self, number: int) -> None:
        if number in self._tasks:
            speech, _ = self._tasks.pop(number)
            self._tell(Ended(speech.id))

    def _lead_in(self) -> bytes:
        if time.monotonic() - self._quiet_since > _DOZES_AFTER_SECONDS:
            return silent_clip(self._setup.lead_in)
        return b""
