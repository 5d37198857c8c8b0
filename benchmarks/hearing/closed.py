"""Closed languages: long orders, numbers in four languages, and replies that must be turned down."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.hearing import corpus, script, synthetic, taken
from benchmarks.hearing.trial import Row, Trial, share
from benchmarks.natural import short_answers
from companion.cli.commands.expectations import Expectation, expectation
from companion.languages import phrases
from voices.hearing.audio.tape import Samples, seconds
from voices.messages import Choice


def orders(trial: Trial) -> Iterator[Row]:
    expected, right, wrong = orders_expected(), [], []
    for recording, samples in trial.recorded("orders"):
        reports = trial.hear(expected.question, samples)
        heard = str(expected.gist(reports) or "")
        whole = mark(heard, recording.transcript.split("; ")) == 1
        right.append(trial.check(whole, f"{recording.name} {recording.transcript}", reports))
        wrong.append(bool(heard) and not whole)
    yield "orders wholly right", share(right)
    yield "orders with a wrong or missing part", share(wrong)


def mark(heard: object, parts: list[str]) -> int:
    """1 for the whole order, -1 for one with a part wrong or missing, and 0 for none."""
    return 0 if not heard else 1 if all(part in str(heard) for part in parts) else -1


def orders_with_an_aside(trial: Trial) -> Iterator[Row]:
    """Another person's sentence is spliced in before or after the order."""
    expected, marks = orders_expected(), []
    asides = [recording.samples for recording in corpus.recorded("phrases", trial.part, "ls_")]
    asides = sorted(asides, key=len)[:10]
    for turn, order in list(enumerate(corpus.recorded("orders", trial.part)))[:: trial.every]:
        aside = asides[turn % len(asides)]
        both = [_trimmed(order.samples), _trimmed(aside) * np.abs(order.samples).max() / np.abs(aside).max()]
        reports = trial.hear(expected.question, trial.placed(np.concatenate(both[:: 1 - turn % 2 * 2]), turn))
        marks.append(mark(expected.gist(reports), order.transcript.split("; ")))
        trial.check(marks[-1] == 1, f"{order.name} {order.transcript}", reports)
    yield "orders with an aside: right / wrong", f"{share([m == 1 for m in marks])} / {marks.count(-1)}"


def orders_off_the_menu(trial: Trial) -> Iterator[Row]:
    """Each order's own drink is taken out of the phrases, so none may be taken."""
    expected, mistaken = orders_expected(), []
    for order, samples in trial.recorded("orders"):
        drink = order.transcript.split("; ")[0].split()[-1]
        phrases = tuple(phrase.replace(drink, "lemonade") for phrase in expected.question.answers[0].phrases)
        heard = expected.gist(
            trial.hear(replace(expected.question, answers=(Choice("phrase", phrases),)), samples)
        )
        mistaken.append(not trial.check(heard is None, f"{order.name} {order.transcript}", heard))
    yield "orders for a drink that is not on offer, taken for another", share(mistaken)


def french(trial: Trial) -> Iterator[Row]:
    return _sentences(trial, "french") if trial.language == "fr" else iter(())


def children(trial: Trial) -> Iterator[Row]:
    return _sentences(trial, "children")


def _sentences(trial: Trial, folder: str) -> Iterator[Row]:
    """There are too few to split, so all are taken."""
    expected = expectation("phrase", trial.language, phrase_file=corpus.AUDIO / folder / "phrases.txt")
    right, wrong = [], []
    for turn, recording in enumerate(corpus.recorded(folder)):
        reports = trial.hear(expected.question, trial.placed(recording.samples, turn))
        heard = str(expected.gist(reports) or "").lower()
        right.append(trial.check(heard == recording.transcript, recording.transcript, reports))
        wrong.append(bool(heard) and not right[-1])
    yield f"{folder}: right / wrong", f"{share(right)} / {sum(wrong)}"


def natural_numbers(trial: Trial) -> Iterator[Row]:
    expected, right, wrong, checked = expectation("number", trial.language), [], [], 0
    answers = [a for part in trial.parts for a in short_answers.load(part) if a.language == trial.language]
    for answer in answers[:: trial.every]:
        heard = expected.gist(reports := trial.hear(expected.question, short_answers.sound(answer)))
        right.append(trial.check(heard == answer.number, f"{answer.voice} {answer.said}", reports))
        wrong.append(heard is not None and not right[-1])
        checked += heard is None and taken.checked(reports) == [answer.number]
    figure = f"{share(right)} / {checked} / {sum(wrong)}"
    yield f"1 to 12 in natural voices, {trial.language}: right / right after a yes / wrong", figure


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > 0.1 * np.abs(samples).max())
    return samples[max(loud[0] - seconds(0.25), 0) : loud[-1] + seconds(0.25)]


def no_orders(trial: Trial) -> Iterator[Row]:
    expected, mistaken = orders_expected(), []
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


def orders_expected() -> Expectation:
    return expectation("phrase", phrase_file=corpus.AUDIO / "orders" / "phrases.txt")
