"""Five players with no phones play short games through the test sound card, in the living room.

They have Kokoro's voices, and tell each round in the words of one of the natural reports: plainly, with an
aside, another way, with a pause, with a correction or under a clatter. They answer the companion's questions
as they come, and everything that they say is counted. The narrator's own voice reaches the microphone as loud
as it is played.
"""

import random
import re
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from pathlib import Path
from statistics import mean, median

import click
import numpy as np

from benchmarks.hearing import corpus, script
from benchmarks.hearing.trial import share
from benchmarks.natural import kokoro, reports, speech
from benchmarks.natural.players import LEVEL, Players, View, listed, reply
from benchmarks.natural.reports import Report, Votes
from tests.running import Running
from tests.sound_card import SoundCard
from voices.hearing.audio.tape import RATE

_PLAYERS = 5
_MOST_TRIES = 6


@dataclass(frozen=True)
class Round:
    storyteller: str
    clue: str
    reporter: str
    report: str
    votes: Votes


@dataclass(frozen=True)
class Game:
    #: Of each player, clockwise.
    voices: dict[str, str]
    rounds: list[Round]

    @property
    def introduction(self) -> tuple[str, str]:
        return next(iter(self.voices)), f"Hey rabbit, we are {listed(list(self.voices))}."


@dataclass(frozen=True)
class Result:
    #: Infinite for a round that was never scored, which ends its game.
    seconds: float
    said: int
    right: bool

    @property
    def scored(self) -> bool:
        return self.seconds < inf


def plan(part: str, number: int, rounds: int) -> Game:
    """The same game every time. One game after another, they go through all the reports that fit."""
    told = [report for report in reports.load(part) if _fits(report)]
    tables = list(dict.fromkeys(report.players for report in told if report.kind == "plain"))
    names, voices = tables[number % len(tables)], kokoro.VOICES[part]["en"]
    clues = script.CLUES[part][:-1]
    random.Random(0).shuffle(told)
    planned = []
    for place in range(rounds):
        turn, first = number * rounds + place, place % _PLAYERS
        seated = names[first:] + names[:first]
        line, votes = _recast(told[turn % len(told)], seated)
        clue = f"My clue is {clues[turn % len(clues)]}."
        planned.append(Round(seated[0], clue, seated[turn % _PLAYERS], line, votes))
    return Game({name: voices[(number + seat) % len(voices)] for seat, name in enumerate(names)}, planned)


def _fits(report: Report) -> bool:
    """Those that tell a whole round, or lose a name under a clatter, and that any five names can fill."""
    whole = len(report.votes) == _PLAYERS - 1 and report.kind != "alike"
    return report.language == "en" and len(report.players) == _PLAYERS and (whole or report.kind == "covered")


def _recast(report: Report, names: tuple[str, ...]) -> tuple[str, Votes]:
    cast = dict(zip(report.players, names, strict=True))
    line = re.sub(r"\w+", lambda word: cast.get(word[0], word[0]), report.said)
    # Whoever the report leaves out has found the card, and will have to be asked about.
    truth = {voter: [report.players[0]] for voter in report.players[1:]} | report.votes | report.hidden
    votes = {cast[voter]: [cast[owner]] for voter, [owner] in truth.items()}
    return line if report.woken else f"Hey rabbit, {line}", votes


def _synthesise(game: Game) -> None:
    """Beforehand, so that it takes no processor time from the game. Only the answers are left."""
    clues = [(round_.storyteller, round_.clue) for round_ in game.rounds]
    told = [(round_.reporter, round_.report) for round_ in game.rounds]
    for player, line in (game.introduction, *clues, *told):
        speech.say(line, game.voices[player])


def _play(game: Game, noise: corpus.Recording, effort: str) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, SoundCard() as card:
        below = LEVEL * 10 ** (-15 / 20) / noise.samples.std()
        card.play(np.resize(noise.samples, 900 * RATE) * below, wait=False)
        with Running(Path(folder), "--effort", effort, sound=True, env=card.env) as table:
            players = Players(table, card, game.voices)
            _sit_down(table, players, game)
            table.act("configure", settings={"rounds": len(game.rounds)})
            table.act("start", storyteller=table.view()["players"][0]["seat"])
            for number, round_ in enumerate(game.rounds, 1):
                players.script.clear()
                result = _play_round(players, round_, number)
                click.echo("\n  ".join([str(result), *players.script]))
                yield result
                if not result.scored:
                    break
            click.echo("\n".join(line for line in table.output.splitlines() if line.startswith("[")))


def _sit_down(table: Running, players: Players, game: Game) -> None:
    said = players.say(*game.introduction, lambda view: len(view["players"]) >= _PLAYERS)
    seated = table.view()["players"]
    took = f"{said.done - said.began:.1f} s" if said.done else "not from one sentence"
    click.echo(f"Seating: {took}, as {', '.join(player['name'] for player in seated)}")
    # The rounds are measured apart, so a wrong name is put right by hand.
    for player in seated:
        table.act("leave", seat=player["seat"])
    for name in game.voices:
        table.act("add_player", name=name)


def _play_round(players: Players, round_: Round, number: int) -> Result:
    def scored(view: View) -> bool:
        return bool(view["last_round"]) and view["last_round"]["round"] >= number

    players.say(round_.storyteller, round_.clue, lambda view: view["clue"])
    said = [players.say(round_.reporter, round_.report, scored)]
    asked = []
    # What counts is what stands once the narrator has finished.
    while not scored(view := players.lull()):
        if len(said) == _MOST_TRIES:
            return Result(inf, len(said), right=False)
        question = view["status"]["question"] or ""
        answer = reply(question, round_.votes, round_.storyteller, again=question in asked)
        said.append(players.say(round_.reporter, answer or re.sub(r"[\[\]]", "", round_.report), scored))
        asked.append(question)
    right = view["last_round"]["round"] == number and _votes_of(view) == round_.votes
    return Result((said[-1].done or time.monotonic()) - said[0].began, len(said), right)


def _votes_of(view: View) -> Votes:
    names = {player["seat"]: player["name"] for player in view["players"]}
    results = [result for result in view["last_round"]["results"] if result["voted_for"]]
    return {names[result["seat"]]: [names[seat] for seat in result["voted_for"]] for result in results}


@click.command(help=__doc__)
@click.option("--games", default=10, show_default=True)
@click.option("--first", default=0, show_default=True, help="Begin with the game of this number.")
@click.option("--rounds", default=3, show_default=True, help="In each game.")
@click.option("--part", default="report", show_default=True, type=click.Choice(["tune", "report"]))
@click.option("--effort", default="auto", type=click.Choice(["auto", "low", "medium", "high"]))
def main(games: int, first: int, rounds: int, part: str, effort: str) -> None:
    noises = corpus.recorded("noise")
    results: list[Result] = []
    for number in range(first, first + games):
        game = plan(part, number, rounds)
        _synthesise(game)
        click.echo(f"Game {number}")
        results += _play(game, noises[number % len(noises)], effort)
    click.echo(f"First word to the scores, median: {median(result.seconds for result in results):.1f} s")
    click.echo(f"Things said in a round, mean: {mean(result.said for result in results):.2f}")
    click.echo(f"Right from one sentence: {share([r.right and r.said == 1 for r in results])}")
    click.echo(f"Scored wrongly: {share([r.scored and not r.right for r in results])}")
    click.echo(f"Never scored: {share([not result.scored for result in results])}")


if __name__ == "__main__":
    main()
