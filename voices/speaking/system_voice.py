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
from voices.speaking.espeak import Espeak

_WORDS_A_MINUTE = 175
#: Some drivers give a voice's language only in its name.
_NAMES = {"en": "english", "fr": "french", "de": "german", "es": "spanish"}


class SystemVoice:
    def __init__(self) -> None:
        from pyttsx3.engine import default_engine_by_sys_platform

        self._engine = Espeak() if default_engine_by_sys_platform() == "espeak" else _BuiltIn()

    def pieces(self, text: str, language: str, speed: float, steady: bool = False) -> Iterator[bytes]:
        """It is quick, so it comes whole, and it is always steady."""
        yield self.speak(text, language, speed)

    def speak(self, text: str, language: str, speed: float) -> bytes:
        """A clip of `text`, which has been through `text.plain`. Raises `RuntimeError` if no sound came."""
        sound, rate = self._engine.sound(text, self._voice_for(language), round(_WORDS_A_MINUTE * speed))
        if not len(sound):
            raise RuntimeError("the system's voice made no sound")
        return samples.to_clip(sound, rate)

    def _voice_for(self, language: str) -> str:
        # The usual voice is the user's choice, and the plain code is the language's standard accent.
        usual = self._engine.usual
        fitting = [voice for voice in self._engine.voices if _speaks(voice, language)]
        fitting.sort(key=lambda voice: (voice.id != usual, not voice.id.endswith(f"/{language}")))
        return str(fitting[0].id if fitting else usual)


class _BuiltIn:
    """The voices of Windows and macOS."""

    def __init__(self) -> None:
        import pyttsx3

        engine = pyttsx3.Engine()
        self.voices = _windows_voices() if engine.driver_name == "sapi5" else engine.getProperty("voices")
        self.usual: str = engine.getProperty("voice")

    def sound(self, text: str, voice: str, words_a_minute: int) -> tuple[samples.Samples, int]:
        import pyttsx3
        import soundfile

        # An engine stops each line after its first, as soon as it has begun.
        engine = pyttsx3.Engine()
        with tempfile.TemporaryDirectory(prefix="dixit-voice-") as folder:
            path = Path(folder) / ("line.aiff" if sys.platform == "darwin" else "line.wav")
            engine.setProperty("voice", voice)
            engine.setProperty("rate", words_a_minute)
            engine.save_to_file(text, str(path))
            engine.runAndWait()
            if not path.exists() or not path.stat().st_size:
                raise RuntimeError("the system's voice made no sound")
            sound, rate = soundfile.read(path, dtype="float32", always_2d=True)
        return sound.mean(axis=1), rate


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
