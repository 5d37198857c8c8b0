"""Whole rounds, reported in one sentence. These are model-written, before the templates were seen."""

from collections.abc import Iterator

from benchmarks.hearing import synthetic
from benchmarks.hearing.trial import Row, Trial, share
from companion.cli.expectations import Expectation, expectation
from voices.hearing.audio.tape import Samples

#: The storyteller comes first, and the colours are red, blue, yellow, green and white.
TABLES = {
    "tune": (("Ana", "Ben", "Mia", "Grandpa", "Leo"), ("Oliver", "Priya", "Siobhan", "Tom", "Mum")),
    "report": (("Lucy", "Peter", "Sarah", "Granny", "Max"), ("Joaquin", "Emma", "Dad", "Niamh", "Charlie")),
}
#: Each sentence, with whose card players 1 to 4 chose.
SENTENCES = {
    "tune": [
        ("{1} and {2} found it, {3} picked {2}'s, and {4} went for {1}'s.", "0021"),
        ("Everybody got it.", "0000"),
        ("Everyone but {1} found it. {1} picked {4}'s.", "4000"),
        ("{1} and {4} both fell for {2}'s, and the rest found it.", "2002"),
        ("Only {3} guessed right. {1} chose {2}'s card, {2} chose {4}'s, and {4} chose {2}'s.", "2402"),
        ("Nobody found it. {1} and {2} voted for {3}'s, {3} and {4} voted for {1}'s.", "3311"),
        ("Blue and green found it, yellow picked white's, and white picked blue's.", "0401"),
        ("{2} got it right, and everyone else picked {2}'s.", "2022"),
        ("{4} fooled {1} and {2}, and {3} and {4} got it.", "4400"),
        ("So {1} voted for {0}'s, {2} voted for {0}'s, {3} for {1}'s, and {4} for {3}'s.", "0013"),
        ("{1}, {2} and {3} got it, and {4} picked {3}'s card.", "0003"),
        ("They all found it except {2}, who went for {1}'s.", "0100"),
    ],
    "report": [
        ("{2} and {4} got it right, {1} went with {3}'s and {3} chose {4}'s.", "3040"),
        ("Everyone found it.", "0000"),
        ("Everybody except {3} got it, and {3} voted for {2}'s.", "0020"),
        ("{1} found the card, and the others all picked {1}'s.", "0111"),
        ("No one got it. {1} picked {2}'s, and the rest picked {1}'s.", "2111"),
        ("{3} and {4} guessed it, {1} fell for {4}'s, {2} fell for {3}'s.", "4300"),
        ("Yellow and white got it, and blue and green went for yellow's.", "2020"),
        ("Okay, {1} picked {4}'s card, and everybody else found it.", "4000"),
        ("{2} found it, {3} found it, {1} took {2}'s and {4} took {3}'s.", "2003"),
        ("Just {4} found it. {1} and {3} chose {2}'s card, and {2} chose {3}'s.", "2320"),
        ("{1} and {3} were right, {2} and {4} both voted for {3}'s.", "0303"),
        ("{4} guessed {0}'s card, and {1}, {2} and {3} went for {4}'s.", "4440"),
    ],
}


def votes_in(names: tuple[str, ...], choices: str) -> dict[str, list[str]]:
    return {voter: [names[int(choice)]] for voter, choice in zip(names[1:], choices, strict=True)}


def reports(trial: Trial) -> Iterator[tuple[Expectation, Samples, str, dict[str, list[str]]]]:
    tables = [names for part in trial.parts for names in TABLES[part]]
    for turn, voice, (sentence, choices) in trial.lines(SENTENCES):
        names = tables[turn % len(tables)]
        line = "Hey rabbit, " * (turn % 5 > 1) + sentence.format(*names)
        samples = trial.placed(synthetic.say(line, voice), turn)
        yield expectation("round", names=names), samples, f"{voice} {line}", votes_in(names, choices)


def rounds(trial: Trial) -> Iterator[Row]:
    whole, wrong = [], []
    for expected, samples, line, votes in reports(trial):
        heard = trial.hear(expected.question, samples)
        taken = expected.gist(heard) or {}
        assert isinstance(taken, dict)
        readings = [(h.kind, h.text, [(r.text, round(r.chance, 2)) for r in h.readings[:2]]) for h in heard]
        whole.append(trial.check(taken == votes, line, (taken, readings)))
        wrong.append(any(votes.get(voter) != choice for voter, choice in taken.items()))
    yield "rounds whole from one sentence (synthetic)", share(whole)
    yield "rounds with a wrong vote (synthetic)", share(wrong)
