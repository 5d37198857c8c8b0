"""Decides which of the four children should be running, and with what."""

from collections.abc import Callable
from pathlib import Path

from voices.models import choice
from voices.models.store import ModelStore
from voices.runtime.child import Child
from voices.setup import SoundSetup
from voices.wire import RecogniserSetup, VoiceSetup

#: Changes when a sound card comes or goes, on Linux.
_CARDS = Path("/proc/asound/cards")


class Supervisor:
    def __init__(self, setup: SoundSetup, receive: Callable[[object], None]) -> None:
        self.setup = setup
        self.microphone = Child("microphone", receive)
        self.speaker = Child("speaker", receive)
        self.recogniser = Child("recogniser", receive)
        self.voice = Child("voice", receive)
        self.children = (self.microphone, self.speaker, self.recogniser, self.voice)
        self._store = ModelStore(setup.models)
        self._stocked = _stamp(self._store.root)
        self._cards = self._latest_cards = _cards()

    def arrange(self, screen: bool) -> None:
        """A model is loaded once there is a device for it, and outlasts a fault of that device."""
        setup = self.setup
        if setup.speaker is None:
            self.speaker.stop()
        else:
            self.speaker.run(setup.speaker)
        if setup.microphone is None:
            self.microphone.stop()
        elif not self.speaker.starting:
            # Listing the devices opens each for a moment, so two children at once would miss some.
            self.microphone.run(setup.microphone)
        if setup.overhear or self._serves(self.recogniser, self.microphone):
            self._run_recogniser()
        else:
            self.recogniser.stop()
        if setup.overhear or screen or self._serves(self.voice, self.speaker):
            self._run_voice()
        else:
            self.voice.stop()

    def cards_changed(self) -> bool:
        """A change counts at the second look, by when the new card has been given its permissions."""
        before, self._latest_cards = self._latest_cards, _cards()
        changed = before == self._latest_cards != self._cards
        if changed:
            self._cards = before
        return changed

    def models_changed(self) -> bool:
        before, self._stocked = self._stocked, _stamp(self._store.root)
        return before != self._stocked

    def rescan(self) -> None:
        """PortAudio sees a new device only after a restart, which the next `arrange` brings."""
        self.microphone.suspend()
        self.speaker.suspend()

    def _serves(self, model: Child, device: Child) -> bool:
        return device.working or (device.setup is not None and model.setup is not None)

    def _run_recogniser(self) -> None:
        setup = self.setup
        folder = setup.recogniser_folder
        picks = choice.recognisers(self._store, setup.language, setup.engine, folder, setup.effort)
        if not picks:
            self.recogniser.stop(missing=choice.why_no_recogniser(setup.language, setup.engine, folder))
            return
        running = self.recogniser.setup
        if isinstance(running, RecogniserSetup) and running.picks[0] == picks[0]:
            return
        excuse = ""
        if folder is None:
            excuse = choice.how_to_hear_better(self._store, setup.language, setup.engine, setup.effort)
        self.recogniser.run(RecogniserSetup(tuple(picks), excuse))

    def _run_voice(self) -> None:
        language = self.setup.language
        folders = choice.piper_voices(self._store, self.setup.voice)
        if self.setup.voice_folder:
            folders[language] = self.setup.voice_folder
        excuse = ""
        if language not in folders and self.setup.voice != "system":
            excuse = choice.why_no_piper(self._store, language)
        self.voice.run(VoiceSetup(language, folders, excuse))


def _stamp(folder: Path) -> int:
    try:
        return folder.stat().st_mtime_ns
    except OSError:
        return 0


def _cards() -> bytes:
    try:
        return _CARDS.read_bytes()
    except OSError:
        return b""
