"""What can be said to the companion, from each language's `listening/`.

voices/hearing/grammar/templates.py explains the templates. `<name>` stands for a rule of that name.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from companion.languages import samples
from companion.languages.catalogue import catalogue, languages
from voices.hearing.grammar.templates import every_sentence, parse
from voices.messages import Choice, Question

_Data = dict[str, Any]

_RULE = re.compile(r"<(\w+)>")
# These may come at any time, with no question asked, so nobody is to be asked again.
_UNPROMPTED = {"correction", "cards_down"}
_RIVALS = ("yes", "no")


def question(
    id: int,
    language: str,
    *,
    wake: str | None = None,
    names: Sequence[str] = (),
    answers: Sequence[str] = (),
    highest: int = 12,
    lead_in: bool = False,
    dictation: bool = False,
    dictation_language: str | None = None,
    aliases: Sequence[Choice] = (),
    pronunciations: Sequence[Choice] = (),
    vocabulary: Sequence[str] = (),
    without: Iterable[str] = (),
    prompted: bool | None = None,
    revise: bool = False,
    edition: str = "",
) -> Question:
    """Everything to listen for: the commands, the `answers` named, and a clue if one may come.

    `wake` is the language's own wake phrase when None; when empty, there are no commands.
    Numbers in answers run from 1 to `highest`. The commands named in `without` are left out.
    `prompted` says whether the answers were asked for, where their kinds do not show it.
    An `edition` may have words of its own.
    """
    wake = default_wake(language) if wake is None else wake.strip()
    clue_language = dictation_language or language
    edition = edition if edition in _data(language)["editions"] else ""
    clue = clue_language if lead_in or dictation else None
    base = _question(language, edition, wake, tuple(answers), highest, clue)
    left_out = set(without)
    return replace(
        base,
        id=id,
        commands=tuple(command for command in base.commands if command.key not in left_out),
        names=tuple(names),
        dictation=dictation,
        prompted=base.prompted if prompted is None else prompted,
        aliases=tuple(aliases),
        pronunciations=tuple(pronunciations),
        vocabulary=tuple(vocabulary),
        revise=revise,
    )


def default_wake(language: str) -> str:
    return str(_data(language)["wake"])


def rule(language: str, name: str) -> str:
    """The template that `<name>` stands for."""
    return _with_rules(_data(language), f"<{name}>")


def examples(language: str) -> dict[str, str]:
    """One way to give each command, without the wake phrase, and under "clue" one way to give a clue."""
    data = _data(language)
    return {"clue": data["clue"]["example"]} | {key: c["example"] for key, c in data["commands"].items()}


@lru_cache(maxsize=128)
def _question(
    language: str, edition: str, wake: str, answers: tuple[str, ...], highest: int, clue: str | None
) -> Question:
    data = _data(language, edition)
    if unknown := set(answers) - set(data["answers"]):
        raise ValueError(f"There is no such kind of answer as {', '.join(sorted(unknown))}.")
    numbers = [Choice(key, tuple(forms)) for key, forms in data["numbers"].items()]
    replies = data["answers"] | {"no": data["answers"]["no"] + data["refusals"]}
    too_high = "|".join(number.phrases[0] for number in numbers[highest:]) or "{number}"
    wrong = [f"[{'|'.join(data['number_words'])}] ({too_high}|{{number}})", *data["rivals"]]
    wrong += [template for key in _RIVALS if key not in answers for template in replies[key]]
    commands = (_choice(data, key, command["say"]) for key, command in data["commands"].items())
    spoken = [data, _data(clue)] if clue else [data]
    common = _phrases(*spoken[-1]["clue"]["common_lead_ins"])
    return Question(
        id=0,
        language=language,
        wake=wake,
        commands=tuple(commands) if wake else (),
        answers=tuple(_choice(data, key, replies[key]) for key in answers),
        lead_ins=_phrases(*spoken[-1]["clue"]["lead_ins"]) + common if clue else (),
        common_lead_ins=common if clue else (),
        dictation_language=None if clue == language else clue,
        numbers=tuple(numbers[:highest]),
        near_misses=_gather(spoken, "near_misses"),
        wrong_answers=_templates(data, wrong) if answers else (),
        interjections=_gather([data], "interjections") if answers else (),
        prompted=not _UNPROMPTED.issuperset(answers),
        fillers=_gather([data], "fillers") + _gather([data], "hesitations"),
        hesitations=_gather(spoken[-1:], "hesitations"),
        dangling=_gather(spoken, "dangling"),
        numerals=tuple(numbers),
        samples=samples.of(language) if wake else (),
        terms=samples.terms(language) if wake else (),
        deciding=(*data["deciding"].split(), *data["negations"].split()),
        negations=tuple(data["negations"].split()),
        callings=tuple(data["callings"].split()),
    )


def _choice(data: _Data, key: str, templates: Iterable[str]) -> Choice:
    return Choice(key, _templates(data, templates), data["hints"].get(key, ""))


def _templates(data: _Data, templates: Iterable[str]) -> tuple[str, ...]:
    return tuple(_with_rules(data, template) for template in templates)


def _with_rules(data: _Data, template: str) -> str:
    """A rule is a template, or a list of templates to choose from."""

    def written_out(use: re.Match[str]) -> str:
        body = data["rules"][use[1]]
        options = [body] if isinstance(body, str) else body
        return f"({'|'.join(_templates(data, options))})"

    return _RULE.sub(written_out, template)


def _gather(languages: Iterable[_Data], key: str) -> tuple[str, ...]:
    return _phrases(*(template for data in languages for template in data[key]))


@cache
def _phrases(*templates: str) -> tuple[str, ...]:
    sentences = (sentence for template in templates for sentence in every_sentence(parse(template)))
    return tuple(dict.fromkeys(" ".join(sentence.split()) for sentence in sentences))


@cache
def _data(language: str, edition: str = "") -> _Data:
    if language not in languages():
        raise ValueError(f"The companion cannot listen in the language {language!r}.")
    data = catalogue(language, "listening")
    return data | {table: data[table] | own for table, own in data["editions"].get(edition, {}).items()}
