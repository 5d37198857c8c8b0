"""The sound system as a program sees it: tell it what to say and what to listen for."""

import asyncio
import logging
import threading
from collections.abc import Callable

from voices.messages import Chime, Ended, Question, Report, Speech
from voices.runtime.parts import sentences
from voices.runtime.router import Router
from voices.setup import SoundSetup

_log = logging.getLogger(__name__)

_STOP_SECONDS = 0.8


class Sound:
    """Any method may be called from any thread, `tell` included, and none but `stop` waits.

    `tell` is called in order on a thread of the sound system, which it should not hold up.
    What is asked before `start` is done after it.
    """

    def __init__(self, setup: SoundSetup, tell: Callable[[Report], None]) -> None:
        self._setup, self._listener = setup, tell
        self._router = Router(setup, self._tell)
        # All of the sound system's state changes on this loop, so none of it needs a lock.
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        self._lock = threading.Lock()
        self._started = False
        self._stopped = False
        self._post(self._router.start)

    def start(self) -> None:
        with self._lock:
            if not self._started and not self._stopped:
                self._started = True
                self._thread.start()

    def stop(self) -> None:
        """End every speech and every child, for good."""
        with self._lock:
            if self._stopped:
                return
            self._stopped = True
        if not self._started:
            self._loop.close()
            return
        self._loop.call_soon_threadsafe(self._finish)
        if threading.current_thread() is not self._thread:
            self._thread.join(_STOP_SECONDS)

    def listen(self, question: Question | None) -> None:
        """Listen for `question` from now on. `None` mutes."""
        self._post(lambda: self._router.listen(question))

    def say(self, speech: Speech) -> None:
        """Play `speech` after those before it. With nothing to play it on, it only takes its time."""
        if not self._post(lambda: self._router.narration.say(speech)):
            self._tell(Ended(speech.id))

    def prepare(self, text: str, language: str, speed: float = 1.0) -> None:
        """Synthesise a line that may be wanted soon. Each sentence is remembered by itself."""
        self._post(lambda: self._router.synthesis.prepare(sentences(text, language, speed)))

    def cut(self) -> None:
        """End the speech that is playing, and those that wait behind it."""
        self._post(self._router.narration.cut)

    def chime(self, chime: Chime) -> None:
        """Sound a chime over whatever plays. The microphone goes on listening."""
        self._post(lambda: self._router.narration.chime(chime))

    def forget(self) -> None:
        """Drop the sound of the last dictation."""
        self._post(self._router.forget)

    def set_volume(self, volume: float) -> None:
        """From 0 to 1."""
        self._post(lambda: self._router.set_volume(volume))

    def set_language(self, language: str) -> None:
        """Change to the installed recogniser and voice for `language`. Nothing is downloaded."""
        self._post(lambda: self._router.set_language(language))

    def use_devices(self, microphone: str | None, speaker: str | None) -> None:
        """Each as in `SoundSetup`."""
        self._post(lambda: self._router.use_devices(microphone, speaker))

    def meter(self, on: bool) -> None:
        """Whether to be told the microphone's `Level`."""
        self._post(lambda: self._router.meter(on))

    def use_screen(self, on: bool) -> None:
        """Whether a browser plays each speech, from `recording`, while no speaker works."""
        self._post(lambda: self._router.use_screen(on))

    def recording(self, speech: int) -> bytes | None:
        """The WAV file of one of the last few speeches, from its `Started` on, if a screen is to play it."""
        return self._router.narration.screen.recordings.get(speech)

    def overhear(self, text: str, language: str) -> None:
        """Synthesise `text`, and hear it as if it were said in the room. Needs `SoundSetup.overhear`."""
        if not self._setup.overhear:
            raise ValueError("overhear needs SoundSetup(overhear=True)")
        self._post(lambda: self._router.overhear(text, language))

    def _post(self, task: Callable[[], object]) -> bool:
        """Returns whether it will be done."""
        with self._lock:
            if self._stopped:
                return False
            self._loop.call_soon_threadsafe(task)
            return True

    def _run(self) -> None:
        # On leaving, the runner waits for the children's tasks, which end their processes.
        with asyncio.Runner(loop_factory=lambda: self._loop):
            self._loop.run_forever()

    def _finish(self) -> None:
        self._loop.stop()
        self._router.stop()

    def _tell(self, report: Report) -> None:
        try:
            self._listener(report)
        except Exception:
            _log.exception("The listener of the sound system failed on a %s", type(report).__name__)
