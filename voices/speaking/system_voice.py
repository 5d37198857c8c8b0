"""Speaks with the system's own voice, through pyttsx3: espeak-ng, SAPI or macOS."""

import locale
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from voices.speaking import samples

_WORDS_A_MINUTE = 175
#: Some drivers give a voice's language only in its name.
_NAMES = {"en": "english", "fr": "french", "de": "german", "es": "spanish"}


class SystemVoice:
    def __init__(self) -> None:
        import pyttsx3

        self._engine = pyttsx3.Engine()
        on_windows = self._engine.driver_name == "sapi5"
        self._voices = _windows_voices() if on_windows else self._engine.getProperty("voices")
        self._usual = self._engine.getProperty("voice")

    def pieces(self, text: str, language: str, speed: float) -> Iterator[bytes]:
        """It is quick, and comes whole."""
        yield self.speak(text, language, speed)

    def speak(self, text: str, language: str, speed: float) -> bytes:
        """A clip of `text`, which has been through `text.plain`. Raises `RuntimeError` if no sound came."""
        import pyttsx3
        import soundfile

        if self._engine.driver_name != "espeak":
            # On Windows and macOS an engine stops each line after its first, as soon as it has begun.
            self._engine = pyttsx3.Engine()
        with tempfile.TemporaryDirectory(prefix="dixit-voice-") as folder:
            path = Path(folder) / ("line.aiff" if sys.platform == "darwin" else "line.wav")
            self._engine.setProperty("voice", self._voice_for(language))
            self._engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
            self._engine.save_to_file(text, str(path))
            self._settle()
            self._engine.runAndWait()
            self._settle()
            if not path.exists() or not path.stat().st_size:
                raise RuntimeError("the system's voice made no sound")
            sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
        if not len(sound):
            raise RuntimeError("the system's voice made no sound")
        return samples.to_clip(sound.mean(axis=1), rate)

    def _settle(self) -> None:
        """Wait for espeak's own thread: pyttsx3 cancels settings that are pending, and can return early."""
        if self._engine.driver_name == "espeak":
            from pyttsx3.drivers import _espeak

            _espeak.Synchronize()

    def _voice_for(self, language: str) -> str:
        # The usual voice is the user's choice, and the plain code is the language's standard accent.
        fitting = [voice for voice in self._voices if _speaks(voice, language)]
        fitting.sort(key=lambda voice: (voice.id != self._usual, not voice.id.endswith(f"/{language}")))
        return str(fitting[0].id if fitting else self._usual)


def _windows_voices() -> list[Any]:
    """pyttsx3 gives no list at all if one voice names several languages, as in "409;9", or has no age."""
    import comtypes.client
    from pyttsx3.voice import Voice

    voices = []
    for token in comtypes.client.CreateObject("SAPI.SPVoice").GetVoices():
        languages = []
        with suppress(comtypes.COMError, ValueError):
            codes = token.GetAttribute("Language").split(";")
            languages = [locale.windows_locale.get(int(code, 16), "") for code in codes]
        voices.append(Voice(token.Id, token.GetDescription(), languages))
    return voices


def _speaks(voice: Any, language: str) -> bool:
    codes = [re.split("[-_]", str(code).lower())[0] for code in voice.languages or ()]
    return language in codes or (language in _NAMES and _NAMES[language] in str(voice.name).lower())
