"""The session's side of the sound system: what works, and passing on what the host asks for."""

import time
from collections.abc import Callable

from companion.game.settings import Settings
from companion.host.signals import Listen, News, Prepare, Ring, Say
from companion.host.state.dialogue import Line
from companion.languages.words import Phrase, sentences
from companion.live.snapshot import Fault, Trouble
from voices.messages import Devices, Health, Level, Report, Speech, Started, Worker
from voices.setup import SoundSetup
from voices.sound import Sound

_METER_SECONDS = 20
_SCREEN_SECONDS = 45
_BEHIND_SECONDS = 10
_PARTS: tuple[Worker, ...] = ("microphone", "speaker", "recogniser", "voice")


class SoundControl:
    def __init__(self, setup: SoundSetup, settings: Settings, tell: Callable[[Report], None]) -> None:
        self.sound = Sound(setup, tell)
        self.sound.set_volume(settings.volume / 100)
        self.devices = Devices((), ())
        #: The speech that has been heard to start, and the meter's reading.
        self.started: int | None = None
        self.level: float | None = None
        self.trouble: Trouble | None = None
        self._setup, self._settings = setup, settings
        self._chosen = (setup.microphone, setup.speaker)
        self._states: dict[Worker, str] = dict.fromkeys(_PARTS, "off")
        self._reported: set[Worker] = set()
        self._until = {"meter": 0.0, "screen": 0.0, "behind": 0.0}

    @property
    def has_speaker(self) -> bool:
        return self._states["speaker"] == "ok"

    @property
    def on_screen(self) -> bool:
        return bool(self._until["screen"]) and not self.has_speaker

    @property
    def has_voice(self) -> bool:
        return self._states["voice"] == "ok"

    @property
    def speaks(self) -> bool:
        return (self.has_speaker or self.on_screen) and self.has_voice

    @property
    def hears(self) -> bool:
        has_sound = self._states["microphone"] == "ok" or self._setup.overhear
        return has_sound and self._states["recogniser"] == "ok"

    @property
    def settled(self) -> bool:
        """Whether every part has either started or given up."""
        return len(self._reported) == len(_PARTS) and "starting" not in self._states.values()

    def news_of(self, report: Report) -> News | None:
        """What is worth saying aloud: that the companion, which could hear, now cannot."""
        match report:
            case Health(state="behind") if not self._until["behind"]:
                return News("behind")
            case Health(part="microphone", state="missing" | "failed") if self.hears:
                return News("microphone")
        return None

    def faults(self) -> tuple[Fault, ...]:
        faults = []
        for part, state in self._states.items():
            stood_in_for = part == "speaker" and self.on_screen
            if state in ("missing", "failed") and not stood_in_for:
                faults.append(Fault(part, state, Phrase(f"narration.fault.{part}")))
        if self._until["behind"]:
            faults.append(Fault("recogniser", "behind", Phrase("narration.fault.behind")))
        return tuple(faults)

    def note(self, report: Report) -> None:
        match report:
            case Health(state="behind"):
                self._until["behind"] = time.monotonic() + _BEHIND_SECONDS
            case Health():
                self._states[report.part] = report.state
                self._reported.add(report.part)
            case Devices():
                self.devices = report
            case Started():
                self.started = report.speech
            case Level():
                self.trouble = report.trouble
                if self._until["meter"]:
                    self.level = round(report.value, 2)

    def carry_out(self, effect: Say | Prepare | Ring | Listen) -> None:
        language = self._settings.language
        match effect:
            case Say(id, line):
                self.sound.say(
                    Speech(id, self._text(line), language, line.chime, self._speed(line), line.replay)
                )
            case Prepare(line):
                text = self._text(line)
                if text:
                    self.sound.prepare(text, language, self._speed(line))
            case Ring(chime):
                self.sound.chime(chime)
            case Listen(question):
                self.sound.listen(question)

    def adopt(self, settings: Settings) -> None:
        old, self._settings = self._settings, settings
        if settings.volume != old.volume:
            self.sound.set_volume(settings.volume / 100)
        if settings.language != old.language:
            self.sound.set_language(settings.language)
        # A device that the command line has switched off stays off.
        microphone, speaker = self._chosen
        if microphone is not None and settings.microphone != old.microphone:
            microphone = settings.microphone
        if speaker is not None and settings.speaker != old.speaker:
            speaker = settings.speaker
        if (microphone, speaker) != self._chosen:
            self._chosen = (microphone, speaker)
            self.sound.use_devices(microphone, speaker)

    def show_meter(self) -> None:
        self._until["meter"], self.level = time.monotonic() + _METER_SECONDS, 0.0
        self.sound.meter(True)

    def use_screen(self, on: bool) -> None:
        if on != bool(self._until["screen"]):
            self.sound.use_screen(on)
        self._until["screen"] = time.monotonic() + _SCREEN_SECONDS if on else 0.0

    def tick(self) -> None:
        lapsed = [key for key, until in self._until.items() if 0 < until <= time.monotonic()]
        if "screen" in lapsed:
            self.use_screen(False)
        if "meter" in lapsed:
            self.sound.meter(False)
            self.level = None
        self._until |= dict.fromkeys(lapsed, 0.0)

    def _speed(self, line: Line) -> float:
        """A table that has asked for a slower voice gets no hurried reveal either."""
        pace = self._settings.speed / 100
        return pace if pace < 1 else max(pace, line.speed)

    def _text(self, line: Line) -> str:
        return "" if line.silent else sentences(line.words, self._settings.language, aloud=True)
