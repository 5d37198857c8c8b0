"""Carries each message of a child to where it belongs. Everything here runs on the loop's thread."""

import asyncio
import sys
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from voices import wire
from voices.heard import Heard
from voices.messages import Devices, Echo, Health, Level, Question, Report
from voices.runtime.gate import Gate
from voices.runtime.narration import Narration
from voices.runtime.supervisor import Supervisor
from voices.runtime.synthesis import Synthesis
from voices.setup import SoundSetup
from voices.speaking import chimes, text

_WATCH_SECONDS = 1


class Router:
    def __init__(self, setup: SoundSetup, tell: Callable[[Report], None]) -> None:
        self._tell = tell
        self._supervisor = Supervisor(setup, self._receive)
        self._gate = Gate(self._forward)
        speaker, voice = self._supervisor.speaker, self._supervisor.voice
        self.synthesis = Synthesis(voice.send)
        self.narration = Narration(setup, tell, speaker, voice, self.synthesis, self._gate)
        self._question: Question | None = None
        self._meter = False
        self._devices: Devices | None = None
        self._to_overhear: deque[wire.Sentence] = deque(maxlen=32)
        self._stopped = False

    def start(self) -> None:
        setup = self._supervisor.setup
        if setup.microphone is not None:
            self._tell(Health("microphone", "starting"))
        self._arrange()
        for child in self._supervisor.children:
            waits_its_turn = child is self._supervisor.microphone and setup.microphone is not None
            if child.health.state == "off" and not waits_its_turn:
                self._tell(child.health)
        if setup.microphone is None and setup.speaker is None:
            self._tell(Devices((), ()))
        if setup.speaker is not None:
            chimes.clip("drum_roll")
        self._watch()

    def stop(self) -> None:
        self._stopped = True
        self.narration.cut()
        self.narration.remembered = None
        for child in self._supervisor.children:
            child.stop()

    def listen(self, question: Question | None) -> None:
        self._question = question
        self._supervisor.recogniser.send(wire.SetQuestion(question))

    def set_volume(self, volume: float) -> None:
        self.narration.volume = min(1.0, max(0.0, volume))
        self._supervisor.speaker.send(wire.Volume(self.narration.volume))

    def set_language(self, language: str) -> None:
        self._supervisor.setup = replace(self._supervisor.setup, language=language)
        self._arrange()

    def use_devices(self, microphone: str | None, speaker: str | None) -> None:
        self._supervisor.setup = replace(self._supervisor.setup, microphone=microphone, speaker=speaker)
        self._arrange()

    def use_screen(self, on: bool) -> None:
        self.narration.screen.wanted = on
        self._arrange()

    def meter(self, on: bool) -> None:
        # Only Linux tells of a new device, so elsewhere a sound check is the moment to look.
        if on and not self._meter and sys.platform != "linux" and self.narration.idle:
            self._supervisor.rescan()
            self._arrange()
        self._meter = on
        self._supervisor.microphone.send(wire.Meter(on))

    def forget(self) -> None:
        self.narration.remembered = None

    def overhear(self, words: str, language: str) -> None:
        self._to_overhear.append(wire.Sentence(text.plain(words), language, 1.0, steady=True))
        self._pass_overheard()

    def _arrange(self) -> None:
        if not self._stopped:
            self._supervisor.arrange(self.narration.screen.wanted)

    def _watch(self) -> None:
        if self.narration.idle and self._supervisor.cards_changed():
            self._supervisor.rescan()
            self._arrange()
        elif self.narration.idle and self._supervisor.models_changed():
            self._arrange()
        asyncio.get_running_loop().call_later(_WATCH_SECONDS, self._watch)

    def _forward(self, message: object) -> None:
        if self._question and self._supervisor.recogniser.working:
            self._supervisor.recogniser.send(message)

    def _receive(self, message: object) -> None:
        match message:
            case wire.Audio() if self._supervisor.setup.hear_itself:
                self._forward(message)
            case wire.Audio():
                self._gate.take(message)
            case wire.Played() if not self._supervisor.setup.hear_itself:
                self._forward(message)
            case wire.Sounded():
                self.narration.sounded(message)
            case wire.Piece():
                self.synthesis.add(message)
                self.narration.note_change()
            case wire.Spoken():
                self.synthesis.take(message)
                self._pass_overheard()
                self.narration.note_change()
            case wire.Dictated():
                self.narration.remembered = message.clip
            case Devices():
                self._update_devices(message)
            case Health():
                self._tell(message)
                # Later, because a change of health may come in the middle of arranging.
                asyncio.get_running_loop().call_soon(self._adapt)
                self._send_state(message)
            case _ if isinstance(message, Heard) and self._question:
                self._tell(message)
            case Level() | Echo():
                self._tell(message)

    def _send_state(self, health: Health) -> None:
        """A child that has just started knows nothing."""
        supervisor = self._supervisor
        if health.part == "speaker":
            if supervisor.speaker.working:
                supervisor.speaker.send(wire.Volume(self.narration.volume))
                # At once, or a line that is due now would find no voice and be only a caption.
                self._arrange()
            else:
                self.narration.speaker_lost()
        elif health.part == "microphone":
            supervisor.microphone.send(wire.Meter(self._meter))
        elif health.part == "recogniser":
            supervisor.recogniser.send(wire.SetQuestion(self._question))
        elif supervisor.voice.working:
            self.synthesis.voiced(health.detail)
        else:
            self.synthesis.voiced(None)

    def _adapt(self) -> None:
        self._arrange()
        self._pass_overheard()
        self.narration.note_change()

    def _pass_overheard(self) -> None:
        while self._to_overhear and self._supervisor.recogniser.working:
            sentence = self._to_overhear[0]
            clip = self.synthesis.get(sentence)
            if clip is not None:
                self._supervisor.recogniser.send(wire.Overheard(clip))
            elif not self.synthesis.is_settled(sentence):
                self.synthesis.hurry(sentence)
                return
            self._to_overhear.popleft()

    def _update_devices(self, devices: Devices) -> None:
        """On bare ALSA, a device that one child has open is hidden from the other."""
        if self._devices and self._supervisor.microphone.working:
            devices = replace(devices, microphones=self._devices.microphones)
        if self._devices and self._supervisor.speaker.working:
            devices = replace(devices, speakers=self._devices.speakers)
        if devices != self._devices:
            self._devices = devices
            self._tell(devices)
