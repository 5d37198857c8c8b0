"""The checks of `doctor` that go through the same sound system as a game."""

import queue
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, utils

from companion.doctor.checkup import Finding
from voices.heard import Dictation
from voices.messages import Devices, Echo, Ended, Health, Level, Question, Report, Speech, Worker
from voices.setup import SoundSetup
from voices.sound import Sound
from voices.timeouts import timeout
from voices.workers import sound_server

_PARTS: tuple[Worker, ...] = ("microphone", "speaker", "recogniser", "voice")
_LOADING_SECONDS = 100
_SPEAKING_SECONDS = 20
_RECOGNISING_SECONDS = 6
_PERSON_SECONDS = 12
_ALIKE_PERCENT = 70
#: On the meter, which runs from -60 dB to full scale. Below this, no speech would even be noticed.
_FAINT = 0.25
_ECHO_SECONDS = 3
_LOUDNESS = "the system's sound settings or `alsamixer`"


def findings(setup: SoundSetup, sentence: str, ask: Callable[[str], None] | None) -> Iterator[Finding]:
    """Say `sentence` and listen for it. If that fails, `ask` gets a person to say it, if there is one."""
    trial = _Trial(replace(setup, overhear=True, hear_itself=True), sentence)
    trial.sound.start()
    try:
        yield from trial.parts()
        yield trial.round_trip(ask)
        yield trial.level()
    finally:
        trial.sound.stop()


@dataclass(frozen=True)
class Survey:
    #: The names of the `microphones` and of the `speakers`.
    devices: dict[str, tuple[str, ...]]
    in_use: dict[Worker, str]
    #: `None` unless it can both speak and hear.
    echo: Echo | None


def survey(setup: SoundSetup, sentence: str) -> Survey:
    """Say `sentence` as the narrator would in a game, and note how much of it comes back."""
    trial = _Trial(setup, sentence)
    trial.sound.start()
    try:
        return trial.survey()
    finally:
        trial.sound.stop()


class _Trial:
    def __init__(self, setup: SoundSetup, sentence: str) -> None:
        self._reports: queue.SimpleQueue[Report] = queue.SimpleQueue()
        self.sound = Sound(setup, self._reports.put)
        self._language = setup.language
        self._sentence = sentence
        self._health: dict[Worker, Health] = {}
        self._devices = Devices((), ())
        self._loudest = 0.0
        self._troubles: set[str | None] = set()
        self._echo: Echo | None = None
        self._heard: list[str] = []
        self._spoken = False
        self._questions = 0

    def parts(self) -> Iterator[Finding]:
        self._wait_for_parts()
        listed = {"microphone": self._devices.microphones, "speaker": self._devices.speakers}
        for part in _PARTS:
            state = self._state(part)
            if state == "off":
                yield Finding(part, "skipped", "switched off")
            elif state == "starting":
                yield Finding(part, "failed", "It did not start. Run with DIXIT_SOUND_LOG=1 to see why.")
            elif not self._works(part):
                yield Finding(part, "failed", self._health[part].detail)
            else:
                detail = self._health[part].detail
                others = ", ".join(other for other in listed.get(part, ()) if other != detail)
                if others:
                    detail += f" (others: {others})"
                yield Finding(part, "ok", detail)
        if self._devices.speakers and sound_server.is_out_of_reach(self._devices.speakers):
            fix = "Run `sudo apt install libasound2-plugins`. Do not install pipewire-alsa on a Pi's desktop."
            yield Finding("sound server", "warning", f"PipeWire is running, but ALSA has no way to it. {fix}")

    def round_trip(self, ask: Callable[[str], None] | None) -> Finding:
        self.sound.meter(True)
        self._wait(1, lambda: not self._works("microphone"))
        if not self._works("recogniser", "voice"):
            return Finding("round trip", "skipped", "It needs a recogniser and a voice.")
        if self._works("speaker"):
            self._listen()
            self.sound.say(Speech(1, self._sentence, self._language))
            self._wait(_SPEAKING_SECONDS, lambda: self._spoken)
            if self._works("microphone") and self._wait(_RECOGNISING_SECONDS, self._understood):
                return Finding("round trip", "ok", f"said and heard {self._sentence!r}")
        if ask and self._works("microphone"):
            self._listen()
            ask(f"Please say: {self._sentence}")
            if self._wait(_PERSON_SECONDS, self._understood):
                return Finding("round trip", "ok", f"heard you say {self._sentence!r}")
        return self._inner_trip()

    def level(self) -> Finding:
        if not self._works("microphone"):
            return Finding("level", "skipped", "It needs a microphone.")
        peak = f"The microphone's loudest moment was {(self._loudest - 1) * 60:.0f} dB"
        if not self._loudest:
            fix = f"Unmute it, on the device and in {_LOUDNESS}, and let this program use it."
            return Finding("level", "failed", f"The microphone gave only silence. {fix}")
        if self._loudest < _FAINT:
            return Finding("level", "warning", f"{peak}. If someone spoke, turn it up in {_LOUDNESS}.")
        if "clipping" in self._troubles:
            return Finding("level", "warning", f"{peak}, which distorts. Turn it down in {_LOUDNESS}.")
        return Finding("level", "ok", f"{peak}.")

    def survey(self) -> Survey:
        self._wait_for_parts()
        if self._works(*_PARTS):
            self._listen()
            # The room's own noise has to be heard first.
            self._wait(1, lambda: False)
            self.sound.say(Speech(1, f"{self._sentence}. {self._sentence}.", self._language))
            self._wait(_SPEAKING_SECONDS, lambda: self._spoken)
            self._wait(_ECHO_SECONDS, lambda: self._echo is not None)
        devices = {"microphones": self._devices.microphones, "speakers": self._devices.speakers}
        in_use = {part: self._health[part].detail for part in _PARTS if self._works(part)}
        return Survey(devices, in_use, self._echo)

    def _wait_for_parts(self) -> None:
        self._wait(_LOADING_SECONDS, lambda: all(self._state(part) != "starting" for part in _PARTS))

    def _inner_trip(self) -> Finding:
        """Tells a fault of the models from one of the room."""
        self._listen()
        self.sound.overhear(self._sentence, self._language)
        if not self._wait(_SPEAKING_SECONDS, self._understood):
            heard = repr(" ".join(self._heard)) if any(self._heard) else "nothing"
            fix = "Try another `--engine` or `--voice`, or remove the model and get it again."
            return Finding("round trip", "failed", f"{self._sentence!r} was heard as {heard}. {fix}")
        inside = "The recogniser understands the voice"
        if not self._works("microphone", "speaker"):
            return Finding("round trip", "ok", f"{inside}; the room was not tried.")
        why = "That is normal with headphones, or a speakerphone that cancels its own echo."
        fix = f"If you heard nothing either, check {_LOUDNESS}, or choose another `--speaker`."
        return Finding("round trip", "warning", f"{inside}, but not through the room. {why} {fix}")

    def _listen(self) -> None:
        self._heard.clear()
        self._questions += 1
        self.sound.listen(Question(self._questions, self._language, dictation=True))

    def _understood(self) -> bool:
        tries = [*self._heard, " ".join(self._heard)]
        likeness = max(fuzz.ratio(heard, self._sentence, processor=utils.default_process) for heard in tries)
        return likeness >= _ALIKE_PERCENT

    def _state(self, part: Worker) -> str:
        if part not in self._health:
            return "starting"
        return self._health[part].state

    def _works(self, *parts: Worker) -> bool:
        return all(self._state(part) in ("ok", "behind") for part in parts)

    def _wait(self, seconds: float, done: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + timeout(seconds)
        while not done():
            try:
                self._note(self._reports.get(timeout=max(0, deadline - time.monotonic())))
            except queue.Empty:
                return False
        return True

    def _note(self, report: Report) -> None:
        match report:
            case Health():
                self._health[report.part] = report
            case Devices():
                self._devices = report
            case Level():
                self._loudest = max(self._loudest, report.value)
                self._troubles.add(report.trouble)
            case Echo():
                self._echo = report
            case Dictation() if report.question == self._questions:
                self._heard.append(report.text)
            case Ended():
                self._spoken = True
