"""With no speaker, a browser plays each line."""

import io

import numpy as np
import pytest
import soundfile

from tests.voices.rig import Rig, installed
from voices.heard import Dictation
from voices.messages import Question


def fetched(rig, *words, **fields):
    speech = rig.begin(*words, **fields)
    rig.sound.cut()
    return soundfile.read(io.BytesIO(rig.sound.recording(speech)))[0]


def test_a_screen_gets_each_line_at_the_tables_volume():
    with Rig({}, microphone=None, speaker=None, voice="system") as rig:
        rig.sound.use_screen(True)
        rig.becomes("ok", "voice")
        loud = fetched(rig, "Time to vote.")
        rig.sound.set_volume(0.5)
        assert np.abs(loud).max() > 0.7
        assert fetched(rig, "Time to vote.") == pytest.approx(loud / 4, abs=1e-4)


def test_a_players_own_voice_is_never_sent_to_a_screen():
    installed("whisper-base")
    with Rig({}, microphone=None, speaker=None, overhear=True) as rig:
        rig.sound.use_screen(True)
        rig.sound.listen(Question(1, dictation=True))
        rig.sound.overhear("A long way from home.", "en")
        rig.until(Dictation)
        assert np.array_equal(fetched(rig, "The moon.", replay=True), fetched(rig, "The moon."))
