"""Rounds as people really report them, in natural voices and the living room."""

from collections import defaultdict
from collections.abc import Iterator

from benchmarks.hearing import taken
from benchmarks.hearing.trial import Row, Trial, share
from benchmarks.natural import reports as natural
from companion.cli.expectations import Expectation, expectation
from voices.hearing.audio.tape import Samples


def reports(trial: Trial) -> Iterator[tuple[natural.Report, Expectation, Samples]]:
    told = [
        report for part in trial.parts for report in natural.load(part) if report.language == trial.language
    ]
    for report in told[:: trial.every]:
        yield report, expectation("round", report.language, names=report.players), natural.sound(report)


def rounds(trial: Trial) -> Iterator[Row]:
    verdicts = defaultdict(list)
    for report, expected, samples in reports(trial):
        heard = trial.hear(expected.question, samples)
        votes = expected.gist(heard) or {}
        assert isinstance(votes, dict)
        verdict = natural.judge(report, votes)
        verdicts[report.kind].append((verdict, len(report.votes)))
        label = f"{'WRONG ' * bool(verdict.wrong)}{report.kind} {','.join(report.players)}: {report.said}"
        trial.check(verdict.whole, label, " | ".join([*map(taken.in_short, heard), str(votes)]))
    for kind, judged in verdicts.items():
        kept = f"{sum(verdict.kept for verdict, _ in judged)} of {sum(count for _, count in judged)}"
        yield f"{kind}: whole, votes kept", f"{share([verdict.whole for verdict, _ in judged])}, {kept}"
    everything = [verdict for judged in verdicts.values() for verdict, _ in judged]
    yield "reports with a wrong vote", share([bool(verdict.wrong) for verdict in everything])
    yield (
        "reports with a covered vote guessed rightly",
        share([bool(verdict.guessed) for verdict in everything]),
    )
