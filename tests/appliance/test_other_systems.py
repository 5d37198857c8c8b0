"""The habits of Windows and macOS, as far as stand-ins can show them here."""

import pickle
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from voices import wire
from voices.formats import clip_seconds
from voices.speaking.system_voice import SystemVoice

CHILD = """
import os
from voices.workers.link import Link

link = Link()
link.send((link.setup, os.path.samestat(os.fstat(0), os.stat(os.devnull))))
os._exit(0)
"""


def test_the_pipe_that_a_child_reads_is_not_its_standard_input():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", CHILD], **pipes) as child:
        child.stdin.write(wire.pack("the setup"))
        child.stdin.flush()
        child.stdout.read(wire.HEADER.size)
        assert pickle.load(child.stdout) == ("the setup", True)


class MacDriver:
    """Calls pyttsx3's own engine in the order that its `nsss` driver does. A stopped line leaves a header."""

    frames = 8000

    def __init__(self, proxy):
        self._proxy, self._path, self._looping = proxy, None, False

    def getProperty(self, name):
        return [] if name == "voices" else "Samantha"

    def setProperty(self, name, value):
        pass

    def save_to_file(self, text, path):
        self._proxy.setBusy(True)
        self._path = path
        soundfile.write(path, np.zeros(0), 16000)

    def stop(self):
        self._path = None

    def startLoop(self):
        self._looping = True
        self._proxy.setBusy(False)
        if self._looping:
            soundfile.write(self._path, np.sin(np.arange(self.frames) / 10) / 2, 16000)
            self._proxy.setBusy(False)

    def endLoop(self):
        self._looping = False


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyttsx3.drivers.nsss", SimpleNamespace(buildDriver=MacDriver))
    monkeypatch.setattr("pyttsx3.engine.default_engine_by_sys_platform", lambda: "nsss")


def test_on_a_mac_every_line_is_spoken_and_not_just_the_first(mac):
    voice = SystemVoice()
    lengths = [clip_seconds(voice.speak(line, "en", 1)) for line in ("One.", "Two.", "Three.")]
    assert lengths == pytest.approx([0.5] * 3, abs=0.1)


def test_a_file_with_no_sound_in_it_is_a_fault(mac, monkeypatch):
    monkeypatch.setattr(MacDriver, "frames", 0)
    with pytest.raises(RuntimeError, match="made no sound"):
        SystemVoice().speak("One.", "en", 1)


def test_on_windows_a_voice_with_several_languages_or_none_does_not_hide_the_others(monkeypatch):
    class COMError(Exception):
        pass

    def token(name, **attributes):
        def attribute(key):
            if key not in attributes:
                raise COMError
            return attributes[key]

        return SimpleNamespace(Id=name, GetDescription=lambda: name, GetAttribute=attribute)

    tokens = [token("Sam", Language="409;9"), token("Nobody"), token("Hortense", Language="40C")]
    sapi = SimpleNamespace(GetVoices=lambda: tokens, Voice=tokens[1])
    client = SimpleNamespace(CreateObject=lambda name: sapi, GetEvents=lambda *_: None)
    modules = {
        "comtypes": SimpleNamespace(client=client, COMError=COMError),
        "comtypes.client": client,
        "comtypes.gen": SimpleNamespace(SpeechLib=None),
        "pythoncom": SimpleNamespace(),
    }
    for name, module in modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr("pyttsx3.engine.default_engine_by_sys_platform", lambda: "sapi5")
    voice = SystemVoice()
    assert [voice._voice_for(language) for language in ("en", "fr", "de")] == ["Sam", "Hortense", "Nobody"]
