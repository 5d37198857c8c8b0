"""Whatever a language lacks, beside English, is named here."""

import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from companion.game.duties import Part
from companion.game.editions import EDITIONS
from companion.game.finale import MomentKind
from companion.game.remarks import RemarkKind
from companion.game.reveal import WhyNothing
from companion.game.state import COLOURS, Reason
from companion.languages import phrases, words
from companion.languages.catalogue import catalogue, languages
from voices import messages
from voices.hearing.grammar.phrases import commands_of

ROOT = Path(__file__).parents[2]
OTHERS = [language for language in languages() if language != "en"]


def entries(table, path=""):
    """Each key's parameters. Variants and plural forms are one entry."""
    if isinstance(table, dict) and "other" not in table:
        return {
            key: names
            for name, item in table.items()
            for key, names in entries(item, f"{path}.{name}").items()
        }
    return {path: set(re.findall(r"\{(\w+)\}", str(table)))}


def plural_tables(table):
    if isinstance(table, dict) and "other" in table:
        yield table
    elif isinstance(table, dict | list):
        for item in table.values() if isinstance(table, dict) else table:
            yield from plural_tables(item)


@pytest.mark.parametrize("file", ["narration", "pages", "refusals"])
@pytest.mark.parametrize("language", OTHERS)
def test_a_language_has_every_key_with_the_same_parameters(language, file):
    english, own = (entries(catalogue(code, file)) for code in ("en", language))
    assert sorted(own.keys() ^ english.keys()) == []
    assert {key: own[key] for key in english if own[key] != english[key]} == {}


@pytest.mark.parametrize("language", OTHERS)
def test_a_language_hears_every_command_answer_and_rule_question(language):
    english, own = (catalogue(code, "listening") for code in ("en", language))
    for table in ("names", "answers", "commands"):
        assert own[table].keys() == english[table].keys()
    assert topics(language) == topics("en")


def topics(language):
    return set(re.findall(r"\{topic=(\w+)\}", str(catalogue(language, "listening"))))


@pytest.mark.parametrize("language", ["en", *OTHERS])
def test_each_example_means_its_command(language):
    question = phrases.question(0, language, names=("Ana", "Ben", "Mia", "Leo", "Maya"))
    meant = {
        key: [path.key for path in commands_of(question).graph.paths(example)][:1]
        for key, example in phrases.examples(language).items()
        if key != "clue"
    }
    assert {key: keys for key, keys in meant.items() if keys != [key]} == {}


def host_sources():
    return [path.read_text(encoding="utf-8") for path in (ROOT / "companion/host").rglob("*.py")]


def narration_keys():
    return {key.lstrip(".") for key in entries(catalogue("en", "narration"))}


def keys_in(source):
    """Each string that begins with a section of the narration, with any `{computed}` parts."""
    sections = "|".join(key for key, entry in catalogue("en", "narration").items() if isinstance(entry, dict))
    return set(re.findall(rf'"(?:narration\.)?((?:{sections})\.(?:[\w.]|\{{[^{{}}"]*\}})+)"', source))


def test_every_key_that_the_narrator_asks_for_exists():
    known = "\n".join(narration_keys())
    asked = {key for source in host_sources() for key in keys_in(source)}
    asked |= {f"lesson.{key}" for source in host_sources() for key in re.findall(r'page\("(\w+)"', source)}
    patterns = {key: r"\w*".join(map(re.escape, re.split(r"\{.*?\}", key))) for key in asked}
    assert len(asked) > 150
    assert [key for key, pattern in patterns.items() if not re.search(rf"(?m)^{pattern}$", known)] == []


def values_of(name):
    """Those of the `Literal` of that name, wherever it is defined."""
    sources = (path.read_text(encoding="utf-8") for path in (ROOT / "companion").rglob("*.py"))
    bodies = (body for source in sources for body in re.findall(rf"(?m)^{name} = Literal\[([^]]*)", source))
    return re.findall(r'"(\w+)"', " ".join(bodies))


@pytest.mark.parametrize(
    ("start", "values"),
    [
        ("answer.why_", get_args(WhyNothing)),
        ("ask.", values_of("AskKind")),
        ("colour.", COLOURS),
        ("confirm.", values_of("ConfirmationKind")),
        ("edition.", EDITIONS),
        ("fault.", get_args(messages.Worker)),
        ("languages.", languages()),
        ("mend.", get_args(Part)),
        ("reason.", get_args(get_type_hints(Reason)["kind"])),
        ("remark.", get_args(RemarkKind)),
        ("report.", values_of("FlawKind")),
    ],
)
def test_a_key_that_is_computed_exists_for_every_value(start, values):
    """A value needs no key if a file that computes such keys names it, or it brings its own words."""
    computing = " ".join(source for source in host_sources() if f'f"{start}{{' in source)
    own_words = {"request"} if start == "confirm." else set()
    keyed = {value for value in values if f'"{value}"' not in computing} - own_words
    assert values and {start + value for value in keyed} - narration_keys() == set()


def test_every_moment_of_the_finale_has_a_sentence():
    assert set(get_args(MomentKind)) - catalogue("en", "pages")["finale"].keys() == set()


def test_french_says_vous_throughout():
    said = " ".join(str(catalogue("fr", kind)) for kind in ("narration", "pages", "refusals"))
    assert re.findall(r"(?i)\b(?:tu|toi|ton|ta|tes)\b.{0,30}", said) == []


def test_right_to_left_names_cannot_reorder_a_caption():
    words_ = words.Phrase(
        "narration.reveal.fooled", {"name": words.Name("דנה"), "names": (words.Name("\u202eBen"),)}
    )
    assert words.render(words_, "en") == "\u2068דנה\u2069 fooled Ben."


@pytest.mark.parametrize("language", ["en", *OTHERS])
def test_every_plural_has_a_singular(language):
    tables = [
        t for file in ("narration", "pages", "refusals") for t in plural_tables(catalogue(language, file))
    ]
    assert tables and [table for table in tables if "one" not in table] == []


def test_every_refusal_in_the_code_has_a_sentence():
    sources = [path for package in ("companion", "web_remote") for path in (ROOT / package).rglob("*.py")]
    raised = r'(?:Refusal|Forbidden|Malformed|Unsaved|Refused)\((?:\d+, )?"(\w+)"'
    codes = {code for path in sources for code in re.findall(raised, path.read_text(encoding="utf-8"))}
    assert len(codes) > 50 and codes - catalogue("en", "refusals").keys() == set()


def test_plurals_and_lists_follow_the_language():
    def score(language, *names):
        return words.render(words.Phrase("narration.answer.score", {"names": names, "number": 5}), language)

    assert score("en", "Ana") == "Ana has 5."
    assert score("en", "Ana", "Ben", "{names}") == "Ana, Ben and {names} have 5."
    assert score("de", "Ana", "Ben").startswith("Ana und Ben haben")


def test_the_manual_has_every_command():
    manual = (ROOT / "docs/what-you-can-say.md").read_text(encoding="utf-8")
    commands = catalogue("en", "listening")["commands"].values()
    assert [command["example"] for command in commands if f'"{command["example"]}"' not in manual] == []
