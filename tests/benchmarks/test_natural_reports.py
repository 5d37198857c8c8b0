"""The natural reports' own labels, and how a hearing of one is judged."""

import pytest

from benchmarks.natural import reports
from benchmarks.natural.reports import Report, Verdict


@pytest.mark.parametrize("part", ["tune", "report"])
def test_every_labelled_vote_could_have_been_cast(part):
    for report in reports.load(part):
        assert report.kind in reports.KINDS and not report.votes.keys() & report.hidden.keys()
        for voter, [owner] in (report.votes | report.hidden).items():
            assert voter in report.players[1:] and owner in report.players and owner != voter, report.said


def test_the_two_parts_share_no_voice_and_no_line():
    tune, report = (
        {what for r in reports.load(part) for what in (r.voice, r.said)} for part in ("tune", "report")
    )
    assert not tune & report


@pytest.mark.parametrize(
    ("taken", "verdict"),
    [
        ({}, Verdict({}, {}, 0, whole=False)),
        ({"Ben": ["Ana"]}, Verdict({}, {}, 1, whole=True)),
        ({"Ben": ["Ana"], "Mia": ["Ana"]}, Verdict({}, {"Mia": ["Ana"]}, 1, whole=True)),
        ({"Ben": ["Ana"], "Leo": ["Ana"]}, Verdict({"Leo": ["Ana"]}, {}, 1, whole=False)),
        ({"Ben": ["Mia"]}, Verdict({"Ben": ["Mia"]}, {}, 0, whole=False)),
    ],
)
def test_a_vote_that_was_not_said_is_wrong_and_a_covered_one_is_a_guess(taken, verdict):
    players, said = ("Ana", "Ben", "Mia", "Leo"), "Ben and [Mia] found it."
    report = Report("en", "af_heart", "covered", players, said, {"Ben": ["Ana"]}, {"Mia": ["Ana"]})
    assert reports.judge(report, taken) == verdict
