"""The real sound system, with everything that it reports kept for a test to look through."""

import itertools
import os
from functools import cache
from unittest import mock

import numpy as np
import psutil

from tests.needs import need, program
from tests.running import wait_for
from voices.hearing import engines, recordings
from voices.hearing.grammar.likeness import likeness
from voices.hearing.grammar.phonetics import sound
from voices.messages import Ended, Health, Question, Speech, Started
from voices.models.choice import Pick
from voices.models.store import ModelStore
from voices.setup import SoundSetup
from voices.sound import Sound

PARTS = ("microphone", "speaker", "recogniser", "voice")


class Rig:
    """`env` is what its children see. `until` and `since` look at the reports after the last `clear`."""

    def __init__(self, env, **setup):
        self.reports, self.health = [], {}
        self.sound = Sound(SoundSetup(**{"effort": "medium"} | setup), self._note)
        self._ids = itertools.count(1)
        self._env = mock.patch.dict(os.environ, env)

    def __enter__(self):
        program("espeak-ng")
        self._env.start()
        self.sound.start()
        return self

    def __exit__(self, *_):
        self.sound.stop()
        self._env.stop()

    def clear(self):
        self.reports = []

    def since(self, kind, /, **fields):
        return [
            report
            for report in self.reports
            if isinstance(report, kind) and all(getattr(report, name) == fields[name] for name in fields)
        ]

    def until(self, kind, /, **fields):
        what = lambda: f"a {kind.__name__} with {fields} among {self.reports}"  # noqa: E731
        return wait_for(lambda: self.since(kind, **fields), 60, what)[0]

    def becomes(self, state, *parts):
        reached = lambda: all(part in self.health and self.health[part].state == state for part in parts)  # noqa: E731
        wait_for(reached, 90, lambda: f"{parts} {state}: {self.health}")

    def begin(self, text="", **fields):
        """Returns the id of the speech, once it has started."""
        self.sound.say(speech := Speech(next(self._ids), text, **fields))
        return self.until(Started, speech=speech.id).speech

    def say(self, text="", **fields):
        return self.until(Ended, speech=self.begin(text, **fields)).speech

    def _note(self, report):
        if isinstance(report, Health):
            self.health[report.part] = report
        self.reports.append(report)


def workers(parent=None):
    """The sound system's live processes, by part."""
    found = {}
    for child in psutil.Process(parent).children():
        try:
            if "voices.workers" in (words := child.cmdline()):
                found[words[-1]] = child
        except psutil.Error:
            continue
    return found


def installed(name):
    folder = ModelStore().path(name)
    need(f"{name}: run `dixit-companion models get {name}`", folder)
    return folder


def transcript(samples):
    """The words in 16 kHz samples."""
    heard = recordings.play(_whisper(), Question(0, dictation=True), [np.pad(samples, 8000)])
    return " ".join(report.text for report in heard)


def alike(heard, said):
    """The same by their sound, but for a letter or two."""
    return likeness([sound(heard)], [sound(said)])[0, 0] >= 0.93


def sounding(samples):
    """For how many seconds, from the first sound to the last."""
    loud = np.flatnonzero(np.abs(samples) > 0.005)
    return (loud[-1] - loud[0]) / 16000 if len(loud) else 0


@cache
def _whisper():
    return engines.load(Pick("whisper", installed("whisper-base.en")))
