"""Fits the thresholds that make a word sure, on the tuning half: as much right as can be, and nothing wrong.

Everything is heard once, and the evidence for each word is kept. Each setting is then tried on that.
"""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import median_high
from unittest import mock

import click

from benchmarks.hearing import accuracy, closed, rounds, script, synthetic, taken
from benchmarks.hearing.trial import Trial
from benchmarks.natural import reports as natural
from companion.cli.commands.expectations import Expectation, expectation
from voices.heard import Heard, Said
from voices.hearing import engines
from voices.hearing.audio.tape import Samples
from voices.hearing.turns import replies
from voices.hearing.whisper import choosing
from voices.hearing.whisper.evidence import Evidence
from voices.hearing.whisper.thresholds import THRESHOLDS, Thresholds
from voices.models import choice
from voices.models.effort import Effort
from voices.models.store import ModelStore

_TRIED = {
    "own_sound": (-3.0, -3.5, -4.0, -4.5, -5.0, -6.0),
    "any_sound": (-7.0, -8.5, -10.0, -12.0),
    "rival_name": (0.0, 0.5, 1.0, 1.2, 1.5, 2.0, 2.5),
    "rival_word": (-1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0),
    "any_word": (-3.0, -2.0, -1.5, -1.0, -0.5, 0.0),
    "plain_sound": (-5.0, -6.0, -7.0, -8.5),
    "alone": (-3.0, -4.0, -5.0, -6.0, -7.0),
    "rival_alone": (1.0, 1.2, 1.5, 2.0, 2.5),
    "rival_reading": (0.5, 1.0, 1.4, 2.0, 2.5, 3.0),
}
_WRONG = 8


@dataclass(frozen=True)
class Case:
    expected: Expectation
    samples: Samples
    #: Gives 1 for right, -1 for wrong, and in between for what would be asked about.
    judge: Callable[[list[Heard]], float]


def _cases(trial: Trial) -> Iterator[Case]:
    def exactly(expected: Expectation, samples: Samples, right: object) -> Case:
        return Case(expected, samples, lambda heard: _mark(expected.gist(heard), right))

    def report(told: natural.Report, expected: Expectation, samples: Samples) -> Case:
        def judge(heard: list[Heard]) -> float:
            verdict = natural.judge(told, expected.gist(heard) or {})
            return -1 if verdict.wrong else verdict.whole

        return Case(expected, samples, judge)

    yield from (report(*case) for case in rounds.reports(trial))
    yield from (report(*case) for case in rounds.with_strangers(trial))
    for recording, samples in list(trial.recorded("digits"))[::2]:
        right = accuracy.ANSWERS[recording.transcript]
        yield exactly(expectation("yes-no" if isinstance(right, bool) else "number"), samples, right)
    for turn, voice, line in trial.lines(script.NO_NUMBERS):
        yield exactly(expectation("number"), trial.placed(synthetic.say(line, voice), turn), None)
    orders = closed.orders_expected()
    for recording, samples in list(trial.recorded("orders"))[::2]:
        parts = recording.transcript.split("; ")
        yield Case(orders, samples, lambda heard, parts=parts: closed.mark(orders.gist(heard), parts))
    for turn, voice, (words, key, _) in list(trial.lines(script.COMMANDS))[::2]:
        samples = trial.placed(synthetic.say(f"Hey rabbit, {words}", voice), turn)
        yield Case(
            expectation("command", names=script.NAMES),
            samples,
            lambda heard, key=key: _mark(next((m.key for m in taken.phrases(heard, called=True)), None), key),
        )


def _mark(heard: object, right: object) -> float:
    return 1 if heard == right else 0 if heard is None else -1


def _recorded(trial: Trial, case: Case) -> list[tuple[Said, list[Evidence]]]:
    """Each utterance, with the evidence for its words."""
    weighed: dict[str, list[Evidence]] = {}
    weigh = choosing.weigh

    def noting(*arguments: object) -> list[Evidence]:
        found = weigh(*arguments)
        said = replies.said_of([evidence.judged for evidence in found], case.expected.question, called=False)
        weighed["".join(filter(str.isalnum, said.text))] = found
        return found

    with mock.patch.object(choosing, "weigh", noting):
        heard = trial.hear(case.expected.question, case.samples)
    letters = [(said, "".join(filter(str.isalnum, said.text))) for said in heard if isinstance(said, Said)]
    return [(said, weighed[key]) for said, key in letters if key in weighed]


def _marks(
    cases: list[Case], kept: list[list[tuple[Said, list[Evidence]]]], least: Thresholds
) -> list[float]:
    marks = []
    for case, utterances in zip(cases, kept, strict=True):
        heard: list[Heard] = []
        for said, found in utterances:
            words = [replace(evidence.word, sureness=evidence.sureness(least)) for evidence in found]
            pieces = replies.said_of(words, case.expected.question, called=said.called).pieces
            heard.append(replace(said, pieces=pieces))
        marks.append(case.judge(heard))
    return marks


@click.command(help=__doc__)
@click.option("--effort", default="medium", type=click.Choice(["low", "medium", "high"]))
@click.option("--keep", type=click.Path(path_type=Path), help="A file in which to keep the evidence.")
def main(effort: Effort, keep: Path | None) -> None:
    recogniser = engines.load(choice.recognisers(ModelStore(), "en", "whisper", None, effort)[0])
    trial = Trial(recogniser, "tune", "living")
    cases = list(_cases(trial))
    if keep and keep.exists():
        kept = pickle.loads(keep.read_bytes())
    else:
        kept = [_recorded(trial, case) for case in cases]
        if keep:
            keep.write_bytes(pickle.dumps(kept))
    best = THRESHOLDS
    for name, values in _TRIED.items():
        results = {value: _marks(cases, kept, replace(best, **{name: value})) for value in values}
        tried = (f"{value}: {marks.count(1)} / {marks.count(-1)}" for value, marks in results.items())
        click.echo(f"{name}, right / wrong of {len(cases)}:  {'   '.join(tried)}")
        worth = {value: marks.count(1) - _WRONG * marks.count(-1) for value, marks in results.items()}
        # Where the data cannot tell settings apart, the middle one is furthest from both kinds of mistake.
        value = median_high(value for value in values if worth[value] >= max(worth.values()) - 1)
        best = replace(best, **{name: value})
    click.echo(asdict(best))


if __name__ == "__main__":
    main()
