"""Synthesises sentences: with Piper where it has a voice for the language, else with the system's."""

import traceback
from collections.abc import Callable
from functools import cache, lru_cache

from voices.messages import Health
from voices.speaking.piper_voice import PiperVoice
from voices.speaking.system_voice import SystemVoice
from voices.wire import Piece, Sentence, Spoken, VoiceSetup
from voices.workers import memory
from voices.workers.link import Link

_system = cache(SystemVoice)
#: One voice for the table, and one for a guest's clues: each takes over 100 MB.
_guest = lru_cache(maxsize=1)(PiperVoice)


def work(link: Link, setup: VoiceSetup) -> None:
    chosen = _choose(setup)
    if isinstance(chosen, Health):
        link.send(chosen)
        return
    main, detail = chosen
    link.send(Health("voice", "ok", detail))
    while True:
        sentence = link.receive()
        if isinstance(sentence, Sentence):
            link.send(Spoken(sentence, failed=not _speak(link, sentence, main, setup)))
            memory.release()


def _choose(setup: VoiceSetup) -> tuple[PiperVoice | SystemVoice, str] | Health:
    """Each is tried on a word, which also makes the first real line quick."""
    excuse = setup.excuse
    if folder := setup.folders.get(setup.language):
        try:
            piper = PiperVoice(folder)
        except Exception as error:  # Native libraries raise all sorts.
            excuse = f"{folder.name} will not load ({error})"
        else:
            return piper, folder.name
    try:
        _system().speak("1", setup.language, 1.0)
    except Exception as error:
        fix = "On Debian or Raspberry Pi OS, run `sudo apt install espeak-ng`."
        also = f", and {excuse}" if excuse else ""
        return Health("voice", "missing", f"The system's voice does not work ({error}){also}. {fix}")
    return _system(), "the system's voice" + (f", because {excuse}" if excuse else "")


def _speak(link: Link, sentence: Sentence, main: PiperVoice | SystemVoice, setup: VoiceSetup) -> bool:
    voices: list[Callable[[], PiperVoice | SystemVoice]] = [lambda: main, _system]
    if sentence.language != setup.language:
        folder = setup.folders.get(sentence.language)
        voices = [lambda: _guest(folder) if folder else _system(), *reversed(voices)]
    has_begun = False
    for voice in voices:
        try:
            for clip in voice().pieces(sentence.text, sentence.language, sentence.speed, sentence.steady):
                link.send(Piece(clip))
                has_begun = True
        except Exception:
            traceback.print_exc()
            if has_begun:
                break
        else:
            return True
    return False
