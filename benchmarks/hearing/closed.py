"""Closed languages: long orders, numbers in four languages, and replies that must be turned down."""

from collections.abc import Iterator

from benchmarks.hearing import corpus, script, synthetic, taken
from benchmarks.hearing.trial import Row, Trial, share
from companion.cli.expectations import Expectation, expectation
from companion.languages import phrases


def orders(trial: Trial) -> Iterator[Row]:
    expected, right, wrong = _orders(), [], []
    for recording, samples in trial.recorded("orders"):
        reports = trial.hear(expected.question, samples)
        heard = str(expected.gist(reports) or "")
        whole = all(part in heard for part in recording.transcript.split("; "))
        right.append(trial.check(whole, f"{recording.name} {recording.transcript}", reports))
        wrong.append(bool(heard) and not whole)
    yield "orders wholly right", share(right)
    yield "orders with a wrong or missing part", share(wrong)


def no_orders(trial: Trial) -> Iterator[Row]:
    expected, mistaken = _orders(), []
    for recording, samples in trial.recorded("phrases"):
        heard = trial.gist(expected, samples)
        mistaken.append(not trial.check(heard is None, recording.name, heard))
    yield "other sentences taken for an order", share(mistaken)


def numbers(trial: Trial) -> Iterator[Row]:
    """With `trial.language`'s own models."""
    expected = expectation("number", trial.language)
    right, wrong, mistaken = [], [], []
    for recording, samples in trial.recorded("answers", f"{trial.language}_"):
        heard = trial.gist(expected, samples)
        if recording.transcript.isdecimal() and int(recording.transcript) <= 12:
            right.append(trial.check(heard == int(recording.transcript), recording.name, heard))
            wrong.append(heard is not None and not right[-1])
        else:
            mistaken.append(not trial.check(heard is None, recording.name, heard))
    yield f"1 to 12, {trial.language}: right", share(right)
    yield f"1 to 12, {trial.language}: wrong", share(wrong)
    yield f"13 to 20 and colours taken for a number, {trial.language}", share(mistaken)


def refusals(trial: Trial) -> Iterator[Row]:
    for label, kind, lines in (
        ("refusals taken for a yes", "yes-no", script.REFUSALS),
        ("negations, questions and other numbers taken for a vote", "number", script.NO_NUMBERS),
    ):
        mistaken = []
        for turn, voice, line in trial.lines(lines):
            heard = trial.gist(expectation(kind), trial.placed(synthetic.say(line, voice), turn))
            mistaken.append(not trial.check(not heard, f"{turn} {voice} {line}", heard))
        yield f"{label} (synthetic)", share(mistaken)


def talk_as_answers(trial: Trial) -> Iterator[Row]:
    """Real talk, while a number, a yes or a no is awaited."""
    question = phrases.question(0, "en", wake="", answers=("number", "correction", "yes", "no"))
    mistaken = 0
    for recording, samples in trial.recorded("chatter"):
        answers = taken.phrases(trial.hear(question, samples), called=False)
        trial.check(not answers, recording.name, tuple(heard.text for heard in answers))
        mistaken += len(answers)
    yield "answers found in chatter", str(mistaken)


def _orders() -> Expectation:
    return expectation("phrase", phrase_file=corpus.AUDIO / "orders" / "phrases.txt")
