"""eSpeak, through pyttsx3's binding and in the caller's thread.

pyttsx3's engine runs it in a thread of its own, and cancels a line if that thread seems busy as it begins.
"""

from functools import cache
from typing import Any

import numpy as np

from voices.speaking.samples import Samples

_BUFFER_MILLISECONDS = 1000


class Espeak:
    usual = "gmw/en"

    def __init__(self) -> None:
        from pyttsx3.drivers.espeak import EspeakDriver

        self._rate = _start()
        self.voices: list[Any] = EspeakDriver.getProperty("voices")

    def sound(self, text: str, voice: str, words_a_minute: int) -> tuple[Samples, int]:
        from pyttsx3.drivers import _espeak
        from pyttsx3.drivers.espeak import EspeakDriver

        made: list[int] = []

        def keep(samples: Any, count: int, _events: Any) -> int:
            made.extend(samples[:count] if samples else ())
            return 0

        EspeakDriver.setProperty("voice", voice)
        EspeakDriver.setProperty("rate", words_a_minute)
        _espeak.SetSynthCallback(keep)
        _espeak.Synth(text, flags=_espeak.ENDPAUSE | _espeak.CHARS_UTF8)
        return (np.array(made) / 32768).astype(np.float32), self._rate


@cache
def _start() -> int:
    """Its sample rate. It can be started only once in a process."""
    from pyttsx3.drivers import _espeak

    rate = int(_espeak.Initialize(_espeak.AUDIO_OUTPUT_SYNCHRONOUS, _BUFFER_MILLISECONDS))
    if rate < 0:
        raise RuntimeError("eSpeak would not start")
    return rate
