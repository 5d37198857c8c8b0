"""Plays speeches in turn: through the speaker, else through a screen, else as captions that take as long."""

import io
import itertools
import time
import wave
from array import array
from collections import deque
from collections.abc import Callable

from voices.messages import Chime, Ended, Report, Speech, Started
from voices.runtime import turn as turns
from voices.runtime import wire
from voices.runtime.child import Child
from voices.runtime.clips import Clips
from voices.runtime.gate import Gate
from voices.runtime.loop import Loop
from voices.runtime.turn import Outlet, Turn
from voices.runtime.wire import Overlay, Play, Sentence, Sounded, StopPlaying
from voices.setup import SoundSetup
from voices.speaking import chimes
from voices.timeouts import timeout

#: The table waits no longer for a device to open or for a sentence to be made.
_WAIT_SECONDS = 8
_DOZES_AFTER_SECONDS = 1.0
#: A browser has to fetch a line before it plays it.
_SCREEN_LAG_SECONDS = 0.5
_RECORDINGS = 4


class Narration:
    def __init__(
        self,
        setup: SoundSetup,
        loop: Loop,
        tell: Callable[[Report], None],
        speaker: Child,
        voice: Child,
        clips: Clips,
        gate: Gate,
    ) -> None:
        self.screen = False
        self.volume = 1.0
        #: The last dictation, as a clip.
        self.remembered: bytes | None = None
        #: WAV files for a screen, by speech. Replaced and never changed, so any thread may read it.
        self.recordings: dict[int, bytes] = {}
        self._setup, self._loop, self._tell = setup, loop, tell
        self._speaker, self._voice, self._clips, self._gate = speaker, voice, clips, gate
        self._queue: deque[Speech] = deque()
        self._turn: Turn | None = None
        self._numbers = itertools.count()
        self._quiet_since = float("-inf")

    def say(self, speech: Speech) -> None:
        self._queue.append(speech)
        self.advance()

    def chime(self, chime: Chime) -> None:
        if self._speaker.working:
            self._speaker.send(Overlay(self._lead_in() + chimes.clip(chime)))

    def cut(self) -> None:
        dropped, self._queue = self._queue, deque()
        if turn := self._turn:
            if turn.outlet == "speaker":
                self._speaker.send(StopPlaying(turn.number))
            self._end(turn)
        for speech in dropped:
            self._tell(Ended(speech.id))

    @property
    def idle(self) -> bool:
        return self._turn is None

    def sounded(self, sounded: Sounded) -> None:
        turn = self._turn
        if sounded.last:
            self._gate.open(sounded.turn, sounded.at + self._setup.echo)
            self._quiet_since = sounded.at
        if turn and turn.number == sounded.turn:
            self._loop.at(sounded.at, lambda: self._end(turn) if sounded.last else self._start(turn))

    def speaker_lost(self) -> None:
        turn = self._turn
        if not (turn and turn.outlet == "screen"):
            self._gate.open_all(time.monotonic())
        if turn and turn.outlet == "speaker":
            self._pace(turn)

    def advance(self) -> None:
        """Do whatever has become possible. Harmless at any time."""
        if self._turn is None and self._queue:
            self._turn = Turn(next(self._numbers), self._queue.popleft())
            self._wait(self._turn)
        if turn := self._turn:
            if turn.outlet is None:
                self._begin(turn)
            if turn.outlet in ("speaker", "screen"):
                self._deliver(turn)

    def _begin(self, turn: Turn) -> None:
        outlet = self._outlet(turn)
        if outlet == "captions":
            if turn.speech.chime:
                self.chime(turn.speech.chime)
            self._pace(turn)
        elif outlet:
            turn.outlet = outlet
            self._gate.announce(turn.speech.text)
            # A player's own voice never leaves the device.
            turn.parts = turns.parts(turn.speech, self.remembered if outlet == "speaker" else None)
            self._clips.need(part for part in turn.parts if isinstance(part, Sentence))
            if not turn.parts:
                self._pace(turn)

    def _outlet(self, turn: Turn) -> Outlet | None:
        """`None` while it is too early to say."""
        if self._speaker.health.state == "starting" and not self._overdue(turn):
            return None
        voiced = self._voice.working or self._voice.health.state == "starting"
        if self._speaker.working:
            needs_voice = turn.speech.text and not (turn.speech.replay and self.remembered)
            return "speaker" if voiced or not needs_voice else "captions"
        return "screen" if self.screen and voiced else "captions"

    def _deliver(self, turn: Turn) -> None:
        while turn.parts and (clip := self._clip(turn, turn.parts[0])) is not None:
            turn.parts.popleft()
            if turn.outlet == "speaker":
                if self._must_be_deaf(turn):
                    self._gate.shut(turn.number)
                self._speaker.send(Play(turn.number, self._lead_in() + clip, last=not turn.parts))
                self._quiet_since = time.monotonic() + _WAIT_SECONDS
            else:
                turn.gathered += clip
                if not turn.parts:
                    self._publish(turn)

    def _must_be_deaf(self, turn: Turn) -> bool:
        """A late speaker is beyond the echo canceller's reach, and a replayed clue may hold any words."""
        return self._setup.echo > 0 or (turn.speech.replay and self.remembered is not None)

    def _clip(self, turn: Turn, part: bytes | Sentence) -> bytes | None:
        if isinstance(part, bytes):
            return part
        if (clip := self._clips.get(part)) is not None:
            self._wait(turn)
            return clip
        coming = self._voice.working or self._voice.health.state == "starting"
        if coming and not self._clips.failed(part) and not self._overdue(turn):
            return None
        # Its caption still needs the time.
        return wire.silence(turns.length(part))

    def _publish(self, turn: Turn) -> None:
        kept = list(self.recordings.items())[1 - _RECORDINGS :]
        self.recordings = dict([*kept, (turn.speech.id, _wav(turn.gathered, wire.gain(self.volume)))])
        self._gate.shut(turn.number)
        self._start(turn)
        self._loop.after(wire.seconds(turn.gathered), lambda: self._end(turn))

    def _pace(self, turn: Turn) -> None:
        turn.outlet = "captions"
        started_at = turn.started_at or time.monotonic()
        self._start(turn)
        length = sum(map(turns.length, turns.parts(turn.speech, None)))
        self._loop.at(started_at + length, lambda: self._end(turn))

    def _start(self, turn: Turn) -> None:
        if turn is self._turn and turn.started_at is None:
            turn.started_at = time.monotonic()
            self._tell(Started(turn.speech.id))

    def _end(self, turn: Turn) -> None:
        if turn is not self._turn:
            return
        if turn.outlet == "screen":
            self._gate.open(turn.number, time.monotonic() + _SCREEN_LAG_SECONDS + self._setup.echo)
        self._turn = None
        self._clips.need(())
        self._tell(Ended(turn.speech.id))
        self.advance()

    def _wait(self, turn: Turn) -> None:
        turn.waiting_since = time.monotonic()
        self._loop.after(timeout(_WAIT_SECONDS), self.advance)

    def _overdue(self, turn: Turn) -> bool:
        return time.monotonic() >= turn.waiting_since + timeout(_WAIT_SECONDS)

    def _lead_in(self) -> bytes:
        dozing = time.monotonic() - self._quiet_since > _DOZES_AFTER_SECONDS
        return wire.silence(self._setup.lead_in if dozing else 0)


def _wav(clip: bytes, gain: float) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, wire.CLIP_RATE, 0, "NONE", ""))
        writer.writeframes(array("h", [int(sample * gain) for sample in array("h", clip)]))
    return file.getvalue()
