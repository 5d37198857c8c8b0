"""A game night inside the test's own process: real rules, host and SQLite, with scripted ears and a clock.

with Evening(tmp_path) as evening:
    evening.seat("Ana", "Ben", "Mia")
    evening.command("start")
    assert "Deal 7 cards each." in evening.said()
"""

import json
import time
from contextlib import ExitStack
from dataclasses import replace
from unittest import mock

from companion.host.signals import News
from companion.live.session import Session, Surroundings
from companion.live.web.backend import WebBackend
from companion.table.table import Table
from voices.heard import Dictation, GoingOn, LeadIn, Match, Part, Said, Woken
from voices.hearing.grammar.pieces import words_of
from voices.hearing.turns import replies
from voices.meaning.guessing import Guesser
from voices.messages import Ended, Health, Started
from voices.setup import SoundSetup
from web_remote.protocol import Invitation


class Clock:
    """Stands in for the `time` module. Every `Evening` shares it, so twins keep in step."""

    def __init__(self):
        self.passed = 1000.0

    def monotonic(self):
        return self.passed

    def time(self):
        return time.time()


CLOCK = Clock()
GUESSER = Guesser()


class ScriptedSound:
    """Notes what it is asked to do. `Evening` plays its side."""

    def __init__(self, setup, tell):
        self.tell, self.question, self.playing, self.calls = tell, None, None, []

    def listen(self, question):
        self.question = question
        self.calls.append(("listen", question))

    def say(self, speech):
        self.playing = speech
        self.calls.append(("say", speech))

    def cut(self):
        self.playing = None
        self.calls.append(("cut",))

    def __getattr__(self, name):
        return lambda *arguments: self.calls.append((name, *arguments))


class Evening:
    def __init__(self, folder, *, voiced=True, hears=True, appliance=False, **settings):
        self.folder, self.tokens, self.shut_down = folder, {}, mock.Mock() if appliance else None
        self._parts = ["speaker", "voice"] * voiced + ["microphone", "recogniser"] * hears
        self._settings = settings

    def __enter__(self):
        self._patches = ExitStack()
        self._patches.enter_context(mock.patch("companion.live.sound_control.Sound", ScriptedSound))
        for module in ("session", "sound_control", "reclaims"):
            self._patches.enter_context(mock.patch(f"companion.live.{module}.time", CLOCK))
        # The session survives a fault of the host's and logs it; a test must not.
        log = self._patches.enter_context(mock.patch("companion.live.session._log"))
        log.error.side_effect = _raise_again
        self._open()
        if self._settings:
            self.act(None, "configure", settings=self._settings)
        self.said()
        return self

    def __exit__(self, *_):
        self.table.close()
        self._patches.close()

    def restart(self):
        self.table.close()
        self._open()

    def _open(self):
        self.table = Table(self.folder, "TEST")
        self.session = Session(self.table, Surroundings(SoundSetup(), shut_down=self.shut_down))
        self.backend, self.sound, self._read = WebBackend(self.session), self.session.sound_control.sound, 0
        # The test's own thread does the session's work.
        self.sound.tell = self.session.take_report
        self.session.invite(Invitation("TEST", "http://192.0.2.7:8000/join/TEST"))
        with self.session.locked():
            self.session.tell(News("opened"))
        for part in ("microphone", "speaker", "recogniser", "voice"):
            self.sound.tell(Health(part, "ok" if part in self._parts else "off"))

    def view(self, name=None, language="en"):
        return json.loads(self.backend.view(self.tokens.get(name), language))

    @property
    def scores(self):
        return {player["name"]: player["score"] for player in self.view()["players"]}

    def seat_of(self, name):
        return next(player.seat for player in self.table.game.players if player.name == name)

    def seat(self, *names, dials=()):
        for name in names:
            if name in dials:
                self.act(None, "add_player", name=name)
            else:
                self.tokens[name] = self.backend.join({"name": name})["token"]

    def begin(self, *names, dials=()):
        """Seat them, start with the first as the storyteller, and let the narrator finish."""
        self.seat(*names, dials=dials)
        self.act(next(iter(self.tokens), None), "start", storyteller=self.seat_of(names[0]))
        return self.said()

    def act(self, who, action, /, **fields):
        self.backend.act(self.tokens.get(who), {"action": action, "step": self.session.view.step, **fields})

    def ballots(self, **ballots):
        for name, (card, *vote) in ballots.items():
            self.act(name, "ballot", cards=[card], votes=vote)

    def hear(self, kind, **fields):
        """`kind` is a type from `voices.heard`."""
        self.sound.tell(kind(self.sound.question.id, **fields))

    def match(self, key, *, called, **slots):
        question = self.sound.question
        offered = question.commands if called else question.answers
        assert key in [choice.key for choice in offered], f"{key} is not listened for"
        parts = tuple(Part(role, str(value)) for role, value in slots.items() if value)
        self.hear(Said, pieces=(Match(key, parts),), called=called)

    def say(self, text, *, over=False):
        """Someone says it, once the narrator has finished or `over` it. Returns the narrator's reply."""
        if not over:
            self.said()
        self.utter(text)
        # After half a report, it waits a moment for the rest.
        attention = self.session.dialogue.attention
        if attention and attention.kind == "more":
            self.pass_time(1.5)
        return self.said()

    def utter(self, text, **fields):
        """As an engine gives it. A word that ends in ~ was nearly caught, and one in ~~ hardly at all."""
        question = self.sound.question
        called = text.casefold().startswith(question.wake.casefold())
        if called:
            self.hear(Woken, followed=True)
        elif fields.get("follows"):
            self.hear(GoingOn)
        question = self.sound.question
        said = replies.said_of(as_heard(text[len(question.wake) * called :]), question, called=called)
        if said.matches or said.attempt or fields.get("follows"):
            self.sound.tell(replace(replies.with_guesses(said, question, GUESSER), **fields))

    def command(self, key, **slots):
        """The narrator finishes first. Returns what it says in reply."""
        self.said()
        self.hear(Woken)
        self.match(key, called=True, **slots)
        return self.said()

    def answer(self, key, **slots):
        """`key` may also be a number."""
        self.said()
        if isinstance(key, int):
            key, slots = "number", {"number": key}
        self.match(key, called=False, **slots)
        return self.said()

    def clue(self, text, confident=True):
        self.said()
        self.hear(LeadIn)
        self.hear(Dictation, text=text, confident=confident, announced=True)
        return self.said()

    def finish_line(self):
        speech, self.sound.playing = self.sound.playing, None
        self.sound.tell(Started(speech.id))
        self.sound.tell(Ended(speech.id))
        return speech

    def speeches(self):
        """Let the narrator finish. Returns all that it has begun to say since the last call."""
        while self.sound.playing:
            self.finish_line()
        calls, self._read = self.sound.calls[self._read :], len(self.sound.calls)
        return [call[1] for call in calls if call[0] == "say"]

    def said(self):
        return " ".join(speech.text for speech in self.speeches() if speech.text)

    def wait(self, seconds):
        self.pass_time(seconds)
        return self.said()

    def pass_time(self, seconds):
        """The narrator gets no further with its line."""
        for _ in range(round(seconds * 2)):
            CLOCK.passed += 0.5
            self.session.tick()


def as_heard(text):
    levels = ("sure", "near", "unsure")
    return [replace(word, sureness=levels[word.after.count("~")]) for word in words_of(text)]


def _raise_again(*_):
    raise
