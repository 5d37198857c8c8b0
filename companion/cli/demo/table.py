"""Where the demo is played: its pace, and its players' voices."""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import click

from companion.cli.terminal import Terminal, inert
from companion.game.views import View
from companion.languages import phrases
from companion.languages.catalogue import catalogue
from companion.live.session import Session
from voices.timeouts import timeout

#: Generous, for a slow board.
_LOAD_SECONDS = 600
_HEAR_SECONDS = 12
_SECONDS_A_LETTER = 0.1


@dataclass
class DemoTable:
    session: Session
    terminal: Terminal
    stopping: threading.Event
    pace: float
    luck: random.Random
    clues_recognised: int = 0
    #: What it took beyond saying each thing once.
    answers: int = 0
    repeats: int = 0
    taps: int = 0

    @property
    def view(self) -> View:
        return self.session.snapshot.view

    @property
    def language(self) -> str:
        return self.view.settings.language

    def open(self) -> None:
        self._wait(lambda: self.session.sound_control.settled, _LOAD_SECONDS)
        self.pause(5)

    def close(self) -> None:
        self.pause(5)
        view = self.view
        scores = ", ".join(f"{player.name} {player.score}" for player in view.players)
        winners = ", ".join(player.name for player in view.players if player.seat in view.winners)
        if view.rabbit_score is not None:
            scores += f", the rabbit {view.rabbit_score}"
            winners = winners or ("the rabbit" if view.rabbit_score > view.players[0].score else "nobody")
        self.terminal.show(f"\nFinal scores: {inert(scores)}\nWinner: {inert(winners)}")
        self.terminal.show(f"Clues recognised from speech: {self.clues_recognised} of {view.round}")

    def say(self, speaker: str, text: str, taken: Callable[[], bool]) -> bool:
        """Synthesise the text into the recogniser, and wait until it has had its effect."""
        if not (self.session.sound_control.hears and self.session.sound_control.has_voice):
            return False
        self.terminal.show(inert(f"{speaker} said: “{text}”"))
        self.session.sound_control.sound.overhear(text, self.language)
        return self._wait(taken, timeout(_HEAR_SECONDS + _SECONDS_A_LETTER * len(text)))

    def give_clue(self, teller: str) -> str | None:
        """Returns the clue if it was not heard, for the storyteller to type."""
        clues = catalogue(self.language, "narration")["demo"]["clues"]
        clue = str(clues[(self.view.round - 1) % len(clues)])
        self.terminal.show(f"\nRound {self.view.round}")
        lead_in = phrases.question(0, self.language, lead_in=True).lead_ins[0].capitalize()
        # As a player would, it says a missed clue again more clearly.
        for attempt, said in enumerate((f"{lead_in} {clue}.", f"{lead_in}: {clue}.")):
            self.repeats += attempt
            if self.say(teller, said, lambda: self.view.phase != "clue"):
                break
        self.wait_for(self._clue_is_final)
        heard = self.view.clue
        if heard:
            self.clues_recognised += 1
            self.terminal.show(f"Heard: “{inert(heard)}”")
            return None
        self.terminal.show(inert(f"Nothing was heard, so {teller} types: “{clue}”"))
        return clue

    def pause(self, beats: float = 1) -> None:
        """Let the narrator finish, and whoever is watching catch up."""
        self._wait(self._is_quiet, 60)
        self._wait(lambda: False, beats * self.pace)

    def wait_for(self, done: Callable[[], bool]) -> None:
        self._wait(done, timeout(_HEAR_SECONDS))

    def _is_quiet(self) -> bool:
        """After half a report the companion waits a moment for the rest, and only then asks."""
        dialogue = self.session.dialogue
        return not (dialogue.speaking or dialogue.queue or dialogue.attention)

    def _clue_is_final(self) -> bool:
        heard = self.session.dialogue.heard_clue
        return self.view.phase == "clue" or heard is None or not heard.revising

    def _wait(self, done: Callable[[], bool], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not done() and time.monotonic() < deadline:
            if self.stopping.wait(0.02):
                raise click.Abort
        return done()
