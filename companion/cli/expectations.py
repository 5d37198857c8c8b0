"""For each kind of `hear --expect`: what a game would listen for, and the one value that it would take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import click
from rapidfuzz.distance import Levenshtein

from companion.game.refusal import Refusal
from companion.host.votes import round_by_ear
from companion.languages import phrases, words
from voices.hearing.grammar import templates
from voices.messages import SURE, Choice, Heard, Question

KINDS = ("clue", "number", "yes-no", "wake", "command", "phrase", "round")

_MOST_CHARACTERS = 1_000_000
_MOST_LINE_LENGTH = 10_000
#: In `voices.hearing.grammar.phrases`, this mark reports the sentence as its template spells it.
_WORDING = "{wording=}"


@dataclass(frozen=True)
class Expectation:
    question: Question
    gist: Callable[[Sequence[Heard]], object]


def expectation(
    kind: str,
    language: str = "en",
    wake: str | None = None,
    names: Sequence[str] = (),
    phrase_file: Path | None = None,
) -> Expectation:
    if phrase_file and kind != "phrase":
        raise click.UsageError("--phrases goes with --expect phrase.")
    match kind:
        case "wake":
            return Expectation(phrases.question(0, language, wake=wake, names=names), _wakes)
        case "command":
            return Expectation(phrases.question(0, language, wake=wake, names=names), _command)
        case "number":
            return Expectation(
                phrases.question(0, language, wake="", answers=("number", "correction")), _answer
            )
        case "yes-no":
            return Expectation(phrases.question(0, language, wake="", answers=("yes", "no")), _answer)
        case "phrase":
            answers = (Choice("phrase", _templates_in(phrase_file)),)
            return Expectation(
                replace(phrases.question(0, language, wake=""), answers=answers, fillers=()), _phrase
            )
        case "round":
            return Expectation(_round_question(language, names, wake), partial(_round, language, names))
    return Expectation(phrases.question(0, language, wake="", dictation=True, revise=True), _clue)


def _wakes(reports: Sequence[Heard]) -> int:
    return sum(heard.kind == "wake" for heard in reports)


def _command(reports: Sequence[Heard]) -> str | None:
    return next((heard.key for heard in reports if heard.kind == "command"), None)


def _clue(reports: Sequence[Heard]) -> str | None:
    finals = [heard for heard in reports if heard.kind in ("dictation", "revision") and not heard.revising]
    pieces = [heard for heard in finals if heard.text]
    announced = [heard for heard in pieces if heard.announced]
    return " ".join(heard.text for heard in announced[-1:] or pieces) or None


def _answer(reports: Sequence[Heard]) -> int | bool | None:
    """A later answer counts only as a correction; two that merely differ leave it open."""
    values: set[int | bool | None] = set()
    for heard in reports:
        if heard.kind != "answer":
            continue
        if heard.key == "correction":
            values.clear()
        values.add(heard.key == "yes" if heard.key in ("yes", "no") else heard.number)
    return values.pop() if len(values) == 1 else None


def _phrase(reports: Sequence[Heard]) -> str | None:
    """The likeliest sentence, if enough of its words are sure. A doubt about "a" or "an" does not lose it."""
    for heard in reports:
        sentences = [(reading.parts[-1][1], reading.chance) for reading in heard.readings]
        if not sentences:
            continue
        best = sentences[0][0]
        if sum(chance * _shared_words(best, other) for other, chance in sentences) >= SURE:
            return best
    return None


def _shared_words(this: str, that: str) -> float:
    return Levenshtein.normalized_similarity(this.split(), that.split())


def _round(language: str, names: Sequence[str], reports: Sequence[Heard]) -> dict[str, list[str]] | None:
    return round_by_ear.votes_taken(language, names, reports) or None


def _round_question(language: str, names: Sequence[str], wake: str | None) -> Question:
    if not names:
        raise click.UsageError("--expect round needs --players, such as Ana,Ben,Mia.")
    try:
        return round_by_ear.question(language, names, wake)
    except Refusal as refusal:
        sentence = words.render(words.Phrase(f"refusals.{refusal.code}", refusal.details), "en")
        raise click.BadParameter(sentence, param_hint="--players") from None


def _templates_in(path: Path | None) -> tuple[str, ...]:
    if path is None:
        raise click.UsageError("--expect phrase needs --phrases FILE.")
    found = []
    for number, line in enumerate(_text_of(path).splitlines(), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if len(line) > _MOST_LINE_LENGTH:
            raise click.ClickException(f"Line {number} of {path} has over {_MOST_LINE_LENGTH:,} characters.")
        try:
            templates.parse(line)
        except templates.TemplateError as error:
            raise click.ClickException(f"Line {number} of {path} is no template: {error}.") from None
        found.append(f"({line.strip()}){_WORDING}")
    if not found:
        raise click.ClickException(f"{path} holds no phrases.")
    return tuple(found)


def _text_of(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(_MOST_CHARACTERS + 1)
    except OSError as error:
        raise click.ClickException(f"Cannot read {path}: {(error.strerror or str(error)).lower()}.") from None
    except UnicodeError:
        raise click.ClickException(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if len(text) > _MOST_CHARACTERS:
        raise click.ClickException(f"{path} has over {_MOST_CHARACTERS:,} characters.")
    return text
