"""The sound system as a program sees it: tell it what to say and what to listen for."""

import logging
import threading
from collections.abc import Callable

from voices.messages import Chime, Ended, Question, Report, Speech
from voices.runtime.loop import Loop
from voices.runtime.router import Router
from voices.runtime.turn import sentences
from voices.setup import SoundSetup

__all__ = ["Sound", "SoundSetup"]

_log = logging.getLogger(__name__)

_STOP_SECONDS = 0.8


class Sound:
    """Any method may be called from any thread, `tell` included, and none but `stop` waits.

    `tell` is called in order on a thread of the sound system, which it should not hold up.
    What is asked before `start` is done after it.
    """

    def __init__(self, setup: SoundSetup, tell: Callable[[Report], None]) -> None:
        self._setup, self._listener = setup, tell
        self._loop = Loop()
        self._board = Router(setup, self._loop, self._tell)
        self._loop.post(self._board.start)
        self._lock = threading.Lock()
        self._started = self._stopped = False

    def start(self) -> None:
        with self._lock:
            if not self._started and not self._stopped:
                self._started = True
                self._loop.start()

    def stop(self) -> None:
        """End every speech and every child, for good."""
        with self._lock:
            running, self._stopped = self._started and not self._stopped, True
        if running:
            self._loop.post(self._board.stop)
            self._loop.stop(_STOP_SECONDS)

    def listen(self, question: Question | None) -> None:
        """Listen for `question` from now on. `None` mutes."""
        self._loop.post(lambda: self._board.listen(question))

    def say(self, speech: Speech) -> None:
        """Play `speech` after those before it. With nothing to play it on, it only takes its time."""
        with self._lock:
            if not self._stopped:
                self._loop.post(lambda: self._board.narration.say(speech))
                return
        self._tell(Ended(speech.id))

    def prepare(self, text: str, language: str, speed: float = 1.0) -> None:
        """Synthesise a line that may be wanted soon. Each sentence is remembered by itself."""
        self._loop.post(lambda: self._board.clips.prepare(sentences(text, language, speed)))

    def cut(self) -> None:
        """End the speech that is playing, and those that wait behind it."""
        self._loop.post(self._board.narration.cut)

    def chime(self, chime: Chime) -> None:
        """Sound a chime over whatever plays. The microphone goes on listening."""
        self._loop.post(lambda: self._board.narration.chime(chime))

    def forget(self) -> None:
        """Drop the sound of the last dictation."""
        self._loop.post(self._board.forget)

    def set_volume(self, volume: float) -> None:
        """From 0 to 1."""
        self._loop.post(lambda: self._board.set_volume(volume))

    def set_language(self, language: str) -> None:
        """Change to the installed recogniser and voice for `language`. Nothing is downloaded."""
        self._loop.post(lambda: self._board.set_language(language))

    def use_devices(self, microphone: str | None, speaker: str | None) -> None:
        """Each as in `SoundSetup`."""
        self._loop.post(lambda: self._board.use_devices(microphone, speaker))

    def meter(self, on: bool) -> None:
        """Whether to be told the microphone's `Level`."""
        self._loop.post(lambda: self._board.meter(on))

    def use_screen(self, on: bool) -> None:
        """Whether a browser plays each speech, from `recording`, while no speaker works."""
        self._loop.post(lambda: self._board.use_screen(on))

    def recording(self, speech: int) -> bytes | None:
        """The WAV file of one of the last few speeches, from its `Started` on, if a screen is to play it."""
        return self._board.narration.recordings.get(speech)

    def overhear(self, text: str, language: str) -> None:
        """Synthesise `text`, and hear it as if it were said in the room. Needs `SoundSetup.overhear`."""
        if not self._setup.overhear:
            raise ValueError("overhear needs SoundSetup(overhear=True)")
        self._loop.post(lambda: self._board.overhear(text, language))

    def _tell(self, report: Report) -> None:
        try:
            self._listener(report)
        except Exception:
            _log.exception("The listener of the sound system failed on a %s", type(report).__name__)
