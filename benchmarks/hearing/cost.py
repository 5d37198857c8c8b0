"""Time and processor. Run these on a machine that is doing nothing else."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

import numpy as np

from benchmarks.hearing import corpus, rounds, script, synthetic, wordless
from benchmarks.hearing.accuracy import AT_THE_TABLE
from benchmarks.hearing.trial import Row, Trial
from companion.cli.commands.expectations import expectation
from companion.languages import phrases
from voices.heard import Dictation
from voices.hearing.audio.activity import FRAME
from voices.hearing.audio.ear import Ear
from voices.hearing.audio.tape import RATE, Samples, seconds
from voices.hearing.pipeline import Hearing
from voices.messages import Question

#: As the microphone delivers it.
_BLOCK = seconds(0.064)
_SAMPLES = 20
_GUESTS = ("Bruno", "Celia", "Dmitri", "Fatima", "Gustav", "Ingrid", "Yusuf", "Xavier", "Wanda", "Quentin")


def yardsticks(trial: Trial) -> Iterator[Row]:
    """Processor time, from the first sample to the report, over the yardstick's just before it."""
    asked = phrases.question(0, "en", names=script.NAMES, answers=("number", "correction"))
    digits = [samples for _, samples in trial.recorded("digits")]
    commands = [(turn, voice, f"Hey rabbit, {line[0]}") for turn, voice, line in trial.lines(script.COMMANDS)]
    clues = [(turn, voice, f"My clue is {clue}.") for turn, voice, clue in trial.lines(script.CLUES)]
    told = [(report, samples) for report, _, samples in rounds.reports(trial) if len(report.players) == 5]
    told = [
        (report.players, samples) for report, samples in told if report.kind in ("plain", "reworded", "aside")
    ]
    jobs = {
        "an answer": [(asked, samples) for samples in _some(digits)],
        "a command": [(AT_THE_TABLE, _said(trial, *line)) for line in _some(commands)],
        "a clue with its lead-in": [(AT_THE_TABLE, _said(trial, *line)) for line in _some(clues)],
        "a report": [(_round(names), samples) for names, samples in _some(told)],
        "the same with twelve players": [
            (_round([*dict.fromkeys((*names, *_GUESTS))][:12]), samples) for names, samples in _some(told)
        ],
    }
    for name, job in jobs.items():
        # A game is an evening long, so what is done once is left out.
        _live(trial, *job[0])
        costs = [_split_cost(trial, *pair) for pair in job]
        in_all, afterwards = np.median(costs, axis=0)
        yield (
            f"yardsticks for {name}, median: in all / after the last word",
            f"{in_all:.2f} / {afterwards:.2f}",
        )
    talks = [samples for _, samples in trial.recorded("chatter", "read_")][:8]
    costs = [_in_yardsticks(trial, partial(_live, trial, AT_THE_TABLE, talk)) for talk in talks]
    yield "yardsticks for a second of constant talk", f"{sum(costs) * RATE / sum(map(len, talks)):.3f}"


def speed(trial: Trial) -> Iterator[Row]:
    """All the work from the first sample to the first text, the voice detector's included."""
    read = [samples for _, samples in trial.recorded("phrases", "ls_")]
    lines = [(turn, voice, f"My clue is {clue}.") for turn, voice, clue in trial.lines(script.CLUES)][::2]
    trial.peer(read[0])
    for name, clips, question in (
        ("a read sentence", read, expectation("clue").question),
        ('"my clue is ..." (synthetic)', [_said(trial, *line) for line in lines], AT_THE_TABLE),
    ):
        ours, peers = [], []
        for samples in clips:
            start = time.perf_counter()
            hearing = Hearing(trial.recogniser)
            hearing.ask(question)
            hearing.feed(np.pad(samples, (0, seconds(2.1))))
            middle = time.perf_counter()
            trial.peer(samples)
            ours.append(middle - start)
            peers.append(time.perf_counter() - middle)
        figure = f"{median(ours):.2f} / {median(peers):.2f} s = {median(ours) / median(peers):.2f}"
        yield f"time to recognise {name}, ours / peer's", figure


def wait(trial: Trial) -> Iterator[Row]:
    waits = []
    for turn, voice, clue in trial.lines(script.CLUES):
        samples = synthetic.say(f"My clue is {clue}.", voice)
        last_word = np.flatnonzero(samples)[-1] / RATE
        heard = _live(trial, AT_THE_TABLE, trial.placed(np.pad(samples, (0, seconds(3))), turn))
        waits += [heard - last_word] if heard else []
    yield (
        "last word to text, median / slowest tenth",
        "{:.2f} / {:.2f} s".format(*np.percentile(waits, (50, 90))),
    )


def load(trial: Trial) -> Iterator[Row]:
    talk = np.concatenate([r.samples for r in corpus.recorded("chatter", trial.part, "read_")[:10]])
    silence = np.concatenate([wordless.hiss(seed) for seed in range(30)])
    for name, sound in (("silence", silence), ("constant talk", talk)):
        samples, start = trial.placed(sound, 1), time.process_time()
        _live(trial, AT_THE_TABLE, samples)
        yield f"CPU in {name}, of one core", f"{(time.process_time() - start) * RATE / len(samples):.1%}"


def _round(names: Sequence[str]) -> Question:
    return expectation("round", names=names).question


def _split_cost(trial: Trial, question: Question, samples: Samples) -> tuple[float, float]:
    """In all, and from the last frame of speech until the last thing is reported."""
    frames = [frame.speech for frame in Ear().frames(samples, None)]
    last_word = FRAME * max((index for index, speech in enumerate(frames) if speech), default=0)
    hearing = Hearing(trial.recogniser)
    hearing.ask(question)
    yardstick, spent = trial.yardstick(), [0.0, 0.0]
    for start in range(0, len(samples), _BLOCK):
        began = time.process_time()
        hearing.feed(samples[start : start + _BLOCK])
        spent[start > last_word] += time.process_time() - began
    began = time.process_time()
    hearing.flush()
    spent[True] += time.process_time() - began
    return sum(spent) / yardstick, spent[True] / yardstick


def _some(items: Sequence) -> Sequence:
    return items[:: max(1, len(items) // _SAMPLES)]


def _said(trial: Trial, turn: int, voice: str, line: str) -> Samples:
    return trial.placed(synthetic.say(line, voice), turn)


def _in_yardsticks(trial: Trial, work: Callable[[], object]) -> float:
    yardstick = trial.yardstick()
    start = time.process_time()
    work()
    return (time.process_time() - start) / yardstick


def _live(trial: Trial, question: Question, samples: Samples) -> float | None:
    """When a clue would be reported, were each block to wait until it had been spoken."""
    hearing = Hearing(trial.recogniser)
    hearing.ask(question)
    clock, reported = 0.0, None
    for start in range(0, len(samples), _BLOCK):
        began = time.perf_counter()
        reports = hearing.feed(samples[start : start + _BLOCK])
        clock = max(clock, (start + _BLOCK) / RATE) + time.perf_counter() - began
        if any(isinstance(heard, Dictation) for heard in reports):
            reported = clock
    hearing.flush()
    return reported
