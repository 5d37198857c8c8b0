import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.languages import phrases
from companion.languages.catalogue import languages
from voices.hearing.grammar.nodes import fold
from voices.hearing.grammar.phrases import Grammar, answers_of, commands_of
from voices.messages import Choice, Question

NAMES = ("Ana", "Ben", "Mia", "Zoë", "Siobhan", "Mary Ann")
WORDS = st.sampled_from(["a", "an", "and", "ban"])


def grammar(*templates, **fields):
    return Grammar((Choice("key", templates),), Question(0, **fields))


def nested(inner):
    """Each template with the regular expression that stands for the same sentences."""
    pairs = st.tuples(inner, inner)
    return st.one_of(
        pairs.map(lambda two: (f"{two[0][0]} {two[1][0]}", f"{two[0][1]}{two[1][1]}")),
        pairs.map(lambda two: (f"({two[0][0]}|{two[1][0]})", f"(?:{two[0][1]}|{two[1][1]})")),
        inner.map(lambda one: (f"[{one[0]}]", f"(?:{one[1]})?")),
        inner.map(lambda one: (f"({one[0]})+", f"(?:{one[1]})+")),
    )


TEMPLATES = st.recursive(WORDS.map(lambda word: (word, f"{word} ")), nested, max_leaves=6)


@given(TEMPLATES, st.lists(st.lists(WORDS, min_size=1, max_size=4), min_size=10, max_size=10))
def test_the_graph_holds_just_the_sentences_of_its_template(template, sentences):
    live = grammar(template[0])
    for sentence in map(" ".join, sentences):
        fits = bool(re.fullmatch(template[1], f"{sentence} "))
        state = live.graph.walk(live.graph.start, fold(sentence))
        assert bool(live.read(sentence)) == fits
        assert bool(state and live.graph.may_end(state)) == fits


def test_a_template_for_billions_of_sentences_is_not_written_out():
    live = grammar(" ".join(["(one|two|three|four)"] * 20))
    assert live.read("two four " * 10) and not live.read("two four " * 9)


def test_slots_and_marks_are_reported_in_the_order_spoken():
    live = grammar("({name:voter} [and])+ picked {verb=chose} {name:owner}'s", names=NAMES)
    [meaning] = live.read("Ben, and Mia picked Ana's.")
    assert meaning.parts == (("voter", "Ben"), ("voter", "Mia"), ("verb", "chose"), ("owner", "Ana"))


def test_a_sentence_is_given_in_its_templates_spelling():
    numerals = (Choice("12", ("twelve",)),)
    [meaning] = grammar("I'd like [a] twelve ounce café{wording=}", numerals=numerals).read(
        "Id like 12-ounce cafe!"
    )
    assert meaning.parts == (("wording", "I'd like twelve ounce café"),)


@pytest.mark.parametrize(
    ("heard", "name"), [("Anna", "Ana"), ("it's Zoey", "Zoë"), ("Shivawn", "Siobhan"), ("Mary", "Mary Ann")]
)
def test_a_name_is_matched_by_sound(heard, name):
    assert answers_of(phrases.question(0, "en", names=NAMES, answers=("name",))).read(heard)[0].name == name


def test_a_sound_that_fits_two_players_is_both():
    assert {meaning.name for meaning in grammar("{name}", names=("Kate", "Cait")).read("Kayt")} == {
        "Kate",
        "Cait",
    }


def test_with_no_names_given_any_word_passes_for_one():
    [meaning] = commands_of(phrases.question(0, "en")).read("Skip Bartholomew.")
    assert (meaning.key, meaning.name) == ("skip", "Bartholomew")


def test_a_swallowed_ending_is_given_back():
    live = grammar("an iced coffee{wording=}", "red")
    assert live.read("An ice coffee.")[0].parts == (("wording", "an iced coffee"),)
    assert not live.read("re")


def test_a_name_is_never_read_as_a_template():
    live = grammar("{name}", names=("(Al|Bo)+", "{text}", "🐇"))
    assert not live.read("anything") and live.read("Al Bo")[0].name == "(Al|Bo)+"


def test_a_free_word_keeps_its_spelling_unless_it_is_a_regulars_name():
    live = grammar("we are ({word} [and])+", vocabulary=("Zoë",))
    assert live.read("We are Émile and Zoey.")[0].parts == (("word", "Émile"), ("word", "Zoë"))


def test_a_filler_does_not_swallow_a_name():
    [meaning] = grammar("({name} [et])+", names=("Ben", "Mia"), fillers=("ben", "et")).read("Ben et Mia")
    assert meaning.parts == (("name", "Ben"), ("name", "Mia"))


@pytest.mark.parametrize("language", languages())
def test_every_example_on_the_card_is_read_as_its_own_command(language):
    live = commands_of(phrases.question(0, language, names=(*NAMES, "Leo", "Grandpa", "Maya")))
    examples = {key: said for key, said in phrases.examples(language).items() if key != "clue"}
    read = {key: [meaning.key for meaning in live.read(said)][:1] for key, said in examples.items()}
    assert read == {key: [key] for key in examples}
