"""For each kind of `hear --expect`: what a game would listen for, and the one value that it would take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import click

from companion.game.refusal import Refusal
from companion.host.commands import dispatch, understanding
from companion.host.reading.reports import is_report
from companion.host.reading.sheet import Sheet
from companion.host.state.request import Request
from companion.host.votes import numbering, round_by_ear
from companion.languages import phrases, words
from voices.heard import Dictation, Heard, Match, Revision, Said, Woken
from voices.hearing.grammar import phonetics, templates
from voices.messages import Choice, Question

KINDS = ("clue", "number", "yes-no", "wake", "command", "phrase", "round")

_MOST_CHARACTERS = 1_000_000
_MOST_LINE_LENGTH = 10_000
_WORDS_IN_AN_ASIDE = 3
#: In `voices.hearing.grammar.phrases`, this mark reports the sentence as its template spells it.
_WORDING = "{wording=}"


@dataclass(frozen=True)
class Expectation:
    question: Question
    gist: Callable[[Sequence[Heard]], object]
    #: For a command: the one that a game would ask about first.
    asks: Callable[[Sequence[Heard]], str | None] | None = None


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
            command = partial(_command, understanding.Setting(language, names))
            question = phrases.question(0, language, wake=wake, names=names)
            return Expectation(question, partial(command, _is_obeyed), partial(command, _is_asked_about))
        case "number":
            return Expectation(
                phrases.question(0, language, wake="", answers=("number", "correction")), _answer
            )
        case "yes-no":
            return Expectation(phrases.question(0, language, wake="", answers=("yes", "no")), _answer)
        case "phrase":
            answers = (Choice("phrase", _templates_in(phrase_file)),)
            question = replace(
                phrases.question(0, language, wake=""), answers=answers, fillers=(), prompted=True
            )
            return Expectation(question, partial(_phrase, set(_words(" ".join(answers[0].phrases)))))
        case "round":
            return Expectation(_round_question(language, names, wake), partial(_round, language, names))
    return Expectation(phrases.question(0, language, wake="", dictation=True, revise=True), _clue)


def _wakes(reports: Sequence[Heard]) -> int:
    return sum(isinstance(heard, Woken) for heard in reports)


def _said(reports: Sequence[Heard]) -> list[Said]:
    return [heard for heard in reports if isinstance(heard, Said)]


def _command(
    setting: understanding.Setting, is_wanted: Callable[[Request], bool], reports: Sequence[Heard]
) -> str | None:
    called = (said for said in _said(reports) if said.called)
    requests = (request for said in called for request in _requests(said, setting))
    return next((request.key for request in requests if is_wanted(request)), None)


def _requests(said: Said, setting: understanding.Setting) -> Sequence[Request]:
    """Votes come first, as they do in a game."""
    if is_report(said, Sheet(), setting.language):
        return [Request("report")]
    if numbers := numbering.last_word(said):
        return [Request(numbers.key, sure=numbers.sureness == "sure")]
    return understanding.requests(said, setting)


def _is_obeyed(request: Request) -> bool:
    return (request.sure or request.key in dispatch.ANSWERS) and not understanding.lacking(request)


def _is_asked_about(request: Request) -> bool:
    return request.key in dispatch.CHANGES and not _is_obeyed(request)


def _clue(reports: Sequence[Heard]) -> str | None:
    written = (heard.dictation if isinstance(heard, Revision) else heard for heard in reports)
    pieces = [
        heard for heard in written if isinstance(heard, Dictation) and heard.text and not heard.revising
    ]
    announced = [heard for heard in pieces if heard.announced]
    return " ".join(heard.text for heard in announced[-1:] or pieces) or None


def _answer(reports: Sequence[Heard]) -> int | bool | None:
    """A later answer counts only as a correction; two that merely differ leave it open."""
    values: set[int | bool] = set()
    for said in _said(reports):
        answer = numbering.last_word(said) or said.only
        if answer and answer.key == "correction":
            values.clear()
        if answer and answer.sureness == "sure" and (answer.key in ("yes", "no") or "?" not in answer.text):
            values.add(
                answer.key == "yes" if answer.key in ("yes", "no") else int(answer.values("number")[-1])
            )
    return values.pop() if len(values) == 1 else None


def _phrase(known: set[str], reports: Sequence[Heard]) -> str | None:
    """Words that run into it might be more of it, unless they are a whole aside that begins afresh."""

    def is_an_aside(words: list[str]) -> bool:
        return not words or (len(words) >= _WORDS_IN_AN_ASIDE and known.isdisjoint(words[:1]))

    for said in _said(reports):
        for index, match in enumerate(said.pieces):
            if isinstance(match, Match) and match.key and match.sureness == "sure":
                before = _words(said.pieces[index - 1].text)[::-1] if match.open_start and index else []
                after = [word for piece in said.pieces[index + 1 :] for word in _words(piece.text)]
                if is_an_aside(before) and is_an_aside(after if match.open_end else []):
                    return match.parts[-1].value
    return None


def _words(text: str) -> list[str]:
    return phonetics.words(text.casefold())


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
