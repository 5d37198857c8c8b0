"""Rounds as people really report them, in natural voices and the living room."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.hearing import taken
from benchmarks.hearing.trial import Row, Trial, share
from benchmarks.natural import reports as natural
from companion.cli.commands.expectations import Expectation, expectation
from voices.hearing.audio.tape import Samples

#: For a name that is said, one that sounds like it.
_ALIKE = dict(
    pair.split("/")
    for pair in [
        "Ben/Ken",
        "Leo/Leah",
        "Mia/Nia",
        "Grandpa/Grandma",
        "Grandma/Grandpa",
        "Tom/Tim",
        "Dad/Dan",
        "Zoe/Joey",
        "Lily/Billy",
        "Nina/Tina",
        "Kate/Nate",
        "Chloe/Cleo",
        "Marcus/Martin",
        "Oliver/Olivia",
        "Priya/Freya",
        "Ravi/Robbie",
        "Sophie/Sophia",
        "Ellie/Kelly",
        "Ruby/Rudy",
        "Isabel/Annabel",
        "Victor/Hector",
        "Ethan/Nathan",
        "Harry/Larry",
        "Molly/Polly",
        "Sam/Pam",
        "Emma/Gemma",
        "Mike/Mark",
        "Sarah/Clara",
        "Noah/Nora",
        "Jack/Zack",
        "Lucy/Lucas",
        "Peter/Rita",
        "Max/Matt",
        "Alice/Alex",
        "Nick/Rick",
        "Eva/Neva",
    ]
)


def reports(trial: Trial) -> Iterator[tuple[natural.Report, Expectation, Samples]]:
    told = [
        report for part in trial.parts for report in natural.load(part) if report.language == trial.language
    ]
    for report in told[:: trial.every]:
        yield report, expectation("round", report.language, names=report.players), natural.sound(report)


def with_strangers(trial: Trial) -> Iterator[tuple[natural.Report, Expectation, Samples]]:
    """Plain reports, at a table where someone with a like name sits in the place of one who is named."""
    for turn, (report, _, samples) in enumerate(reports(trial)):
        named = [
            name
            for name in report.players
            if name in report.said and _ALIKE.get(name, name) not in report.players
        ]
        if (
            named
            and report.kind in ("plain", "aside")
            and all(voter in report.said for voter in report.votes)
        ):
            gone = named[turn % len(named)]
            players = tuple(_ALIKE[name] if name == gone else name for name in report.players)
            swapped = {
                voter: [_ALIKE[gone] if o == gone else o for o in owners]
                for voter, owners in report.votes.items()
            }
            unsaid = gone != report.players[0] or f"{gone}'s" in report.said
            votes = {
                v: owners
                for v, owners in swapped.items()
                if v != gone and not (unsaid and _ALIKE[gone] in owners)
            }
            told = replace(report, kind="like stranger", players=players, votes=votes)
            yield told, expectation("round", report.language, names=players), samples


def rounds(trial: Trial) -> Iterator[Row]:
    return _judged(trial, reports(trial))


def like_strangers(trial: Trial) -> Iterator[Row]:
    return _judged(trial, with_strangers(trial))


def _judged(trial: Trial, cases: Iterator[tuple[natural.Report, Expectation, Samples]]) -> Iterator[Row]:
    verdicts = defaultdict(list)
    for report, expected, samples in cases:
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
