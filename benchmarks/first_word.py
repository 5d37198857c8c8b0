"""The processor time from a scored report to the narrator's first word, in yardsticks.

That is the host's work on the report and its storing, and Piper's until the first sentence begins to sound.
The drum roll plays meanwhile. Nothing is taken from the sentences that a real evening would have
made before.
"""

import random
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

from benchmarks.hearing.trial import Trial
from tests.evening import Evening, as_heard
from voices.heard import Woken
from voices.hearing.turns import replies
from voices.models.store import ModelStore
from voices.runtime.parts import sentences
from voices.speaking.piper_voice import PiperVoice

_NAMES = ("Ana", "Ben", "Mia", "Leo", "Oliver", "Grandpa", "Sarah", "Tom", "Emma", "Jack", "Lucy", "Noah")


def report(evening: Evening, chance: random.Random) -> str:
    view = evening.view()
    voters = [player["name"] for player in view["players"] if player["seat"] != view["storyteller"]]
    finders = chance.sample(voters, chance.randint(1, len(voters) - 1))
    others = [name for name in voters if name not in finders]
    picks = [f"{name} picked {chance.choice(finders)}'s" for name in others]
    return f"{' and '.join(finders)} found it, {', '.join(picks)}."


def first_word(evening: Evening, voice: PiperVoice, told: str) -> tuple[float, str]:
    """Its processor seconds, and its sentence."""
    evening.said()
    said = replies.said_of(as_heard(told), evening.sound.question, called=True)
    evening.hear(Woken, followed=True)
    start = time.process_time()
    evening.sound.tell(replace(said, question=evening.sound.question.id))
    host = time.process_time() - start
    evening.pass_time(4)
    speeches = evening.speeches()
    assert speeches[0].chime == "drum_roll", f"{told!r} was not scored: {speeches}"
    speech = next(speech for speech in speeches if speech.text)
    first = sentences(speech.text, speech.language, speech.speed)[0]
    start = time.process_time()
    next(voice.pieces(first.text, first.language, first.speed))
    return host + time.process_time() - start, first.text


@click.command(help=__doc__)
@click.option("--rounds", default=8, show_default=True)
def main(rounds: int) -> None:
    voice = PiperVoice(ModelStore().get("piper-en_US-ljspeech-medium"))
    yardstick = Trial(None, "report", "living").yardstick
    yardstick()
    for players in (5, 12):
        chance, costs = random.Random(players), []
        with TemporaryDirectory() as folder, Evening(Path(folder), rules="odyssey", target=99) as evening:
            evening.begin(*_NAMES[:players], dials=_NAMES)
            for _ in range(rounds):
                seconds, sentence = first_word(evening, voice, report(evening, chance))
                costs.append(seconds / yardstick())
                click.echo(f"    {costs[-1]:.2f} {sentence}", err=True)
        click.echo(f"{players} players: median {median(costs):.2f}, worst {max(costs):.2f} yardsticks")


if __name__ == "__main__":
    main()
