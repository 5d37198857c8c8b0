"""Five synthetic players with no phones play through the test sound card, in the living room.

Each thing is said once, and the companion's questions are answered as they come. Everything said is counted.
The narrator's own voice reaches the microphone as loud as it is played.
"""

import itertools
import re
import tempfile
import time
from dataclasses import dataclass
from math import inf
from pathlib import Path
from statistics import mean, median
from typing import Any

import click
import numpy as np

from benchmarks.hearing import corpus, rounds, script, synthetic
from benchmarks.hearing.trial import share
from tests.end_to_end.talk import Talk
from tests.running import Running
from tests.sound_card import SoundCard
from voices.hearing.audio.tape import RATE

_VOICES = (*synthetic.VOICES["report"], "flite-kal16", "flite-rms")
_COLOURS = ("red", "blue", "yellow", "green", "white")
_SPEECH = 0.04
_REPLY_SECONDS = 6
_MOST_TRIES = 6

View = dict[str, Any]


@dataclass
class Result:
    #: Infinite for a round that was never scored, which ends its game.
    seconds: float
    said: int
    right: bool

    @property
    def scored(self) -> bool:
        return self.seconds < inf


class Players:
    def __init__(self, table: Running, card: SoundCard, names: tuple[str, ...]) -> None:
        self._table, self._card, self._names = table, card, names
        self._talk = Talk(table, card)

    def say(self, player: int, line: str, done: Any) -> float | None:
        """When `done` became true of the view, if it did before the companion spoke or fell silent."""
        self._talk.lull()
        samples = corpus.with_echo(np.trim_zeros(synthetic.say(line, _VOICES[player])))
        self.began = time.monotonic()
        self._card.play(samples * _SPEECH / samples.std(), wait=False)
        last_word = self.began + len(np.trim_zeros(synthetic.say(line, _VOICES[player]))) / RATE
        while time.monotonic() < last_word + _REPLY_SECONDS:
            view = self._table.view()
            if done(view):
                return time.monotonic()
            if time.monotonic() > last_word and view["status"]["line"] is not None:
                break
            time.sleep(0.05)
        return time.monotonic() if done(self._talk.lull()) else None

    def sit_down(self) -> str:
        line = f"Hey rabbit, we are {', '.join(self._names[:-1])} and {self._names[-1]}."
        seated = self.say(0, line, lambda view: len(view["players"]) >= len(self._names))
        heard = [player["name"] for player in self._table.view()["players"]]
        took = f"{seated - self.began:.1f} s" if seated else "not from one sentence"
        # The rounds are measured apart, so a wrong name is put right by hand.
        for player in self._table.view()["players"]:
            self._table.act("leave", seat=player["seat"])
        for name, colour in zip(self._names, _COLOURS, strict=True):
            self._table.act("add_player", name=name, colour=colour)
        return f"{took}, as {', '.join(heard)}"

    def play_round(self, clue: str, sentence: str, choices: str) -> Result:
        view = self._table.view()
        seats = [player["seat"] for player in view["players"]]
        teller, number = seats.index(view["storyteller"]), view["round"]
        names = self._names[teller:] + self._names[:teller]
        self.say(teller, f"My clue is {clue}.", lambda view: view["clue"])
        votes = rounds.votes_in(names, choices)
        report = f"Hey rabbit, {_recoloured(sentence, teller).format(*names)}"

        def scored(view: View) -> bool:
            return bool(view["last_round"]) and view["last_round"]["round"] == number

        reporter = (teller + 1 + number % 4) % len(names)
        ended, said = self.say(reporter, report, scored), 1
        began = self.began
        while not ended and said < _MOST_TRIES:
            question = self._table.view()["status"]["question"] or ""
            ended, said = self.say(reporter, _reply(question, votes, names[0]) or report, scored), said + 1
        if not ended:
            return Result(inf, said, right=False)
        return Result(ended - began, said, _votes_of(self._table.view()) == votes)


def _recoloured(sentence: str, teller: int) -> str:
    """The sentences take the storyteller to be red."""

    def turned(colour: re.Match[str]) -> str:
        return _COLOURS[(_COLOURS.index(colour[0].lower()) + teller) % len(_COLOURS)]

    return re.sub("|".join(_COLOURS), turned, sentence, flags=re.IGNORECASE)


def _reply(question: str, votes: dict[str, list[str]], teller: str) -> str | None:
    if "found it" in question:
        finders = [voter for voter, owners in votes.items() if owners == [teller]]
        return f"{' and '.join(finders) or 'Nobody'} found it."
    asked = [voter for voter in votes if voter in question]
    return ", ".join(f"{voter} picked {votes[voter][0]}'s" for voter in asked) or None


def _votes_of(view: View) -> dict[str, list[str]]:
    names = {player["seat"]: player["name"] for player in view["players"]}
    results = view["last_round"]["results"]
    owners = {card: names[result["seat"]] for result in results for card in result["cards"]}
    return {names[r["seat"]]: [owners[card] for card in r["votes"]] for r in results if r["votes"]}


@click.command(help=__doc__)
@click.option("--games", default=10, show_default=True)
@click.option("--target", default=30, show_default=True, help="The score that ends each game.")
@click.option("--effort", default="auto", type=click.Choice(["auto", "low", "medium", "high"]))
def main(games: int, target: int, effort: str) -> None:
    sentences, clues = (
        itertools.cycle(rounds.SENTENCES["report"]),
        itertools.cycle(script.CLUES["report"][:-1]),
    )
    noises = [noise.samples / noise.samples.std() for noise in corpus.recorded("noise")]
    results = []
    for game in range(games):
        with tempfile.TemporaryDirectory() as folder, SoundCard() as card:
            card.play(
                np.resize(noises[game % len(noises)], 900 * RATE) * _SPEECH * 10 ** (-15 / 20), wait=False
            )
            with Running(Path(folder), "--effort", effort, sound=True, env=card.env) as table:
                players = Players(table, card, rounds.TABLES["report"][game % 2])
                click.echo(f"Seating: {players.sit_down()}")
                table.act("configure", settings={"target": target})
                table.act("start", storyteller=table.view()["players"][0]["seat"])
                while table.view()["phase"] != "finished":
                    results.append(players.play_round(next(clues), *next(sentences)))
                    click.echo(results[-1])
                    if not results[-1].scored:
                        break
                click.echo("\n".join(line for line in table.output.splitlines() if line.startswith("[")))
    click.echo(f"First word to the scores, median: {median(result.seconds for result in results):.1f} s")
    click.echo(f"Things said in a round, mean: {mean(result.said for result in results):.2f}")
    click.echo(f"Right from one sentence: {share([r.right and r.said == 1 for r in results])}")
    click.echo(f"Scored wrongly: {share([r.scored and not r.right for r in results])}")
    click.echo(f"Never scored: {share([not result.scored for result in results])}")


if __name__ == "__main__":
    main()
