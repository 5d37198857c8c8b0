"""Measures how requests in people's own words are understood. All the sentences are model-written."""

import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from statistics import median

import click
import numpy as np

from benchmarks.hearing.trial import Row, Trial, share
from benchmarks.natural import kokoro, speech
from benchmarks.requests import cases
from benchmarks.requests.cases import Case, Outcome
from companion.languages import phrases
from tests import evening as scripted
from voices.hearing import engines, recordings
from voices.hearing.audio.tape import RATE
from voices.meaning.guessing import Guesser
from voices.models import choice
from voices.models.effort import Effort
from voices.models.store import ModelStore

_MEMORY = """
import sys, onnxruntime, tokenizers
from pathlib import Path
from companion.languages import phrases
from voices.meaning.guessing import Guesser
from voices.workers import memory
def show():
    memory.release()
    print(Path("/proc/self/status").read_text())
question = phrases.question(0, "en")
show()
Guesser(Path(sys.argv[1])).guess(question, "is it my go")
show()
"""


@dataclass
class Run:
    half: str
    pick: choice.Pick
    #: Only English is spoken, and only if there is a trial to hear it.
    trial: Trial | None
    verbose: bool

    def judged(
        self, lines: list[Case], is_good: Callable[[Case, Outcome], bool], half: str = ""
    ) -> list[bool]:
        verdicts = []
        for case, voice in zip(lines, cycle(kokoro.VOICES[half or self.half]["en"])):
            speaker = self._speaker(voice) if self.trial and case.language == "en" else cases.as_text
            outcome = cases.outcome(case, speaker)
            verdicts.append(is_good(case, outcome))
            if self.verbose and not verdicts[-1]:
                click.echo(f"    {case.meant} | {case.words} -> {outcome.said}", err=True)
        return verdicts

    def _speaker(self, voice: str) -> cases.Speaker:
        def speak(table: scripted.Evening, words: str) -> None:
            samples = speech.in_living_room(words, voice)
            blocks = np.split(samples, range(RATE, len(samples), RATE))
            for heard in recordings.play(
                self.trial.recogniser, table.sound.question, blocks, self.pick.meaning
            ):
                table.sound.tell(heard)

        return speak


def english(run: Run) -> Iterator[Row]:
    yield from _requests(run, "en")


def abroad(run: Run) -> Iterator[Row]:
    for language in ("fr", "de", "es"):
        yield from _requests(run, language)


def tricky(run: Run) -> Iterator[Row]:
    def asked_for(case: Case, outcome: Outcome) -> bool:
        return not outcome.changed or (case.meant != "none" and cases.is_right(case, outcome))

    verdicts = run.judged(cases.read("tricky"), asked_for, "report")
    yield "changes that were not asked for", f"{verdicts.count(False)} of {len(verdicts)}"


def evening(run: Run) -> Iterator[Row]:
    yield "an evening, understood first time", share(run.judged(cases.evening(), cases.is_right, "report"))


def cost(run: Run) -> Iterator[Row]:
    question = replace(phrases.question(0, "en"), names=cases.PLAYERS)
    guesser = Guesser(run.pick.meaning)
    guesser.guess(question, "ready")
    yardstick = (run.trial or Trial(engines.load(run.pick), run.half, "living")).yardstick()
    sentences = [case.words.partition(", ")[2] for case in cases.read(f"en.{run.half}")]
    seconds = []
    for sentence in (*sentences, " and ".join(sentences)):
        start = time.process_time()
        guesser.guess(question, sentence)
        seconds.append(time.process_time() - start)
    yield "yardsticks for a guess, median", f"{median(seconds) / yardstick:.3f}"
    yield "the same for the longest sentence that is read", f"{seconds[-1] / yardstick:.3f}"
    status = subprocess.check_output([sys.executable, "-c", _MEMORY, str(run.pick.meaning)], text=True)
    before, after = map(int, re.findall(r"VmRSS:\s+(\d+)", status))
    peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[-1])
    yield "MB kept, and MB while it loads", f"{(after - before) / 1024:.0f}, {(peak - before) / 1024:.0f}"


def _requests(run: Run, language: str) -> Iterator[Row]:
    def is_good(case: Case, outcome: Outcome) -> bool:
        if case.meant == "none":
            return not (outcome.offered or outcome.changed)
        return cases.is_right(case, outcome)

    lines = cases.read(f"{language}.{run.half}", language)
    verdicts = list(zip(lines, run.judged(lines, is_good), strict=True))
    right = [good for case, good in verdicts if case.meant != "none"]
    bothered = [not good for case, good in verdicts if case.meant == "none"]
    yield f"{language}: requests obeyed, answered or rightly offered", share(right)
    yield f"{language}: other talk met with an offer or a change", share(bothered)


_MEASURES = {measure.__name__: measure for measure in (english, abroad, tricky, evening, cost)}


@click.command(help=f"{__doc__}\n\nMeasures, all by default: {', '.join(_MEASURES)}.")
@click.argument("measures", nargs=-1, type=click.Choice(list(_MEASURES)), metavar="[MEASURE]...")
@click.option("--part", default="report", show_default=True, type=click.Choice(["tune", "report"]))
@click.option("--effort", default="medium", show_default=True, type=click.Choice(["low", "medium", "high"]))
@click.option(
    "--text", is_flag=True, help="As if every word were heard, in place of voices in a living room."
)
@click.option("--no-model", is_flag=True, help="With --text: by letter groups alone.")
@click.option("--verbose", is_flag=True, help="Show each mistake.")
def main(
    measures: tuple[str, ...], part: str, effort: Effort, text: bool, no_model: bool, verbose: bool
) -> None:
    store = ModelStore()
    for name in choice.lacking(store, "en", effort=effort):
        store.get(name)
    pick = choice.recognisers(store, "en", effort=effort)[0]
    scripted.GUESSER = Guesser(None if no_model else pick.meaning)
    trial = None if text else Trial(engines.load(pick), part, "living")
    click.echo(f"| {'as text' if text else f'spoken, at {effort}'}, part {part} | |\n|---|---|")
    for name in measures or _MEASURES:
        for label, figure in _MEASURES[name](Run(part, pick, trial, verbose)):
            click.echo(f"| {label} | {figure} |")


if __name__ == "__main__":
    main()
