"""Rounds as people tell them. The wording and the votes are model-written, without sight of the templates.

Thresholds and templates are tuned on `reports_tune.tsv` alone. `reports_report.tsv` has other wording, names
and voices, and is for the figures.
"""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from benchmarks.natural import speech
from voices.hearing.audio.tape import Samples

KINDS = {
    "plain": "plain wording",
    "alike": "names that sound alike",
    "aside": "with asides",
    "reworded": "put another way",
    "pause": "with pauses",
    "correction": "with corrections",
    "covered": "a name covered by a clatter",
    "stranger": "a stranger's name",
    "talk": "questions and mere talk",
}

#: Whose card each voter chose. Whoever found the card chose the storyteller's.
Votes = dict[str, list[str]]


@dataclass(frozen=True)
class Report:
    language: str
    voice: str
    kind: str
    #: The storyteller comes first.
    players: tuple[str, ...]
    #: With the marks of `speech`.
    said: str
    #: What a friend with the score pad would write down.
    votes: Votes
    #: Votes that were cast and spoken of, but cannot be known from the sound.
    hidden: Votes

    @property
    def woken(self) -> bool:
        return self.said.startswith(("Hey rabbit", "Salut lapin", "Hola conejo"))


@dataclass(frozen=True)
class Verdict:
    wrong: Votes
    #: Hidden votes that were taken all the same: right, but by luck.
    guessed: Votes
    #: How many of the report's votes were taken.
    kept: int
    #: All were, and none is wrong.
    whole: bool


def load(part: str) -> list[Report]:
    with Path(__file__).with_name(f"reports_{part}.tsv").open(encoding="utf-8") as file:
        return [
            Report(
                row["language"],
                row["voice"],
                row["kind"],
                tuple(row["players"].split(",")),
                row["said"],
                _votes(row["votes"]),
                _votes(row["hidden"]),
            )
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]


def sound(report: Report) -> Samples:
    return speech.in_living_room(report.said, report.voice, report.language)


def judge(report: Report, taken: Mapping[str, list[str]]) -> Verdict:
    unsaid = {voter: owners for voter, owners in taken.items() if report.votes.get(voter) != owners}
    guessed = {voter: owners for voter, owners in unsaid.items() if report.hidden.get(voter) == owners}
    wrong = {voter: owners for voter, owners in unsaid.items() if voter not in guessed}
    kept = len(taken) - len(unsaid)
    return Verdict(wrong, guessed, kept, whole=kept == len(report.votes) and not wrong)


def _votes(cell: str) -> Votes:
    """From "Ben,Mia > Ana; Leo > Ben", or "-" for none."""
    groups = (group.split(" > ") for group in cell.split("; ") if group != "-")
    return {voter: [owner] for voters, owner in groups for voter in voters.split(",")}
