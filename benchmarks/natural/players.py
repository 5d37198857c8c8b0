"""People round the test sound card, who tell a round in their own words and answer what they are asked."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from benchmarks.hearing import corpus
from benchmarks.natural import speech
from benchmarks.natural.reports import Votes
from tests.end_to_end.talk import Talk
from tests.running import Running
from tests.sound_card import SoundCard
from voices.hearing.audio.tape import RATE

#: How loud they are, as a root mean square.
LEVEL = 0.04

_REPLY_SECONDS = 8

View = dict[str, Any]


@dataclass(frozen=True)
class Said:
    began: float
    #: When it had its effect, if it did before the companion spoke or the speaker gave up.
    done: float | None


class Players:
    def __init__(self, table: Running, card: SoundCard, voices: dict[str, str]) -> None:
        self._table, self._card, self._voices = table, card, voices
        self._talk = Talk(table, card)
        #: What was asked and said, in order.
        self.script: list[str] = []

    def lull(self) -> View:
        return dict(self._talk.lull())

    def say(self, player: str, line: str, done: Callable[[View], object]) -> Said:
        """They wait for the narrator to finish, but once they have begun nothing stops them."""
        dry = speech.say(line, self._voices[player])
        samples = corpus.with_echo(dry)
        if question := self.lull()["status"]["question"]:
            self.script.append(f"(asked) {question}")
        self.script.append(f"{player}, {self._voices[player]}: {line}")
        began = time.monotonic()
        self._card.play(samples * LEVEL / samples.std(), wait=False)
        time.sleep(len(dry) / RATE)
        deadline = time.monotonic() + _REPLY_SECONDS
        while not done(view := self._table.view()):
            if view["status"]["line"] is not None or time.monotonic() > deadline:
                return Said(began, time.monotonic() if done(self.lull()) else None)
            time.sleep(0.05)
        return Said(began, time.monotonic())


def reply(question: str, votes: Votes, storyteller: str, again: bool) -> str | None:
    """As briefly as will do, and in a whole sentence when asked `again`."""
    *stated, question = re.split(r"(?<=[.!?]) ", question)
    if question == "Is that right?":
        return "Yes." if all(_is_true(claim, votes, storyteller) for claim in stated) else "No."
    named = _named(question, votes, storyteller)
    if question.startswith("Who found"):
        finders = [voter for voter in votes if votes[voter] == [storyteller]]
        return f"{listed(finders) or 'Nobody'}{' found it' * again}."
    if question.startswith("Whose card"):
        if len(named) == 1 and not again:
            return f"{votes[named[0]][0]}'s."
        return f"{listed([_told(voter, votes, storyteller) for voter in named])}."
    if question.startswith("Did"):
        return "Yes." if _is_true(question, votes, storyteller) else "No."
    if question.startswith("Who is"):
        return "I don't know."
    if question.startswith("Is that a change"):
        return "No."
    return None


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def _named(words: str, votes: Votes, storyteller: str) -> list[str]:
    return [word for word in re.findall(r"\w+", words) if word in votes or word == storyteller]


def _is_true(claim: str, votes: Votes, storyteller: str) -> bool:
    named = _named(claim, votes, storyteller)
    owner = named.pop() if "pick" in claim else storyteller
    return all(votes.get(voter) == [owner] for voter in named)


def _told(voter: str, votes: Votes, storyteller: str) -> str:
    return f"{voter} found it" if votes[voter] == [storyteller] else f"{voter} picked {votes[voter][0]}'s"
