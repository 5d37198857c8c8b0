import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.languages import phrases
from companion.languages.catalogue import languages
from tests.needs import program
from voices.heard import Match, OtherWords
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.phrases import Grammar, answers_of, commands_of
from voices.hearing.grammar.pieces import pieces_of, words_of
from voices.messages import Choice, Question

NAMES = ("Ana", "Ben", "Mia", "Zoë", "Siobhan", "Mary Ann")
WORDS = st.sampled_from(["a", "an", "and", "ban"])


def grammar(*templates, **fields):
    return Grammar((Choice("key", templates),), Question(0, **fields))


def read(live, text):
    """The one phrase that is all of the text."""
    pieces = pieces_of(words_of(text), live)
    return pieces[0] if len(pieces) == 1 and isinstance(pieces[0], Match) else None


def parts(match):
    return [(part.role, part.value) for part in match.parts if part.role != "sign"]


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
        assert bool(live.graph.paths(sentence)) == fits
        assert bool(state and live.graph.may_end(state)) == fits


def test_a_template_for_billions_of_sentences_is_not_written_out():
    live = grammar(" ".join(["(one|two|three|four)"] * 20))
    assert read(live, "two four " * 10) and not read(live, "two four " * 9)


def test_slots_and_marks_are_reported_in_the_order_spoken():
    live = grammar("({name:voter} [and])+ picked {verb=chose} {name:owner}'s", names=NAMES)
    match = read(live, "Ben, and Mia picked Ana's.")
    assert parts(match) == [("voter", "Ben"), ("voter", "Mia"), ("verb", "chose"), ("owner", "Ana")]


def test_a_sentence_is_given_in_its_templates_spelling():
    live = grammar("I'd like [a] twelve ounce café{wording=}", numerals=(Choice("12", ("twelve",)),))
    assert parts(read(live, "Id like 12-ounce cafe!")) == [("wording", "I'd like twelve ounce café")]


@pytest.mark.parametrize(
    ("heard", "name"), [("Anna", "Ana"), ("it's Zoey", "Zoë"), ("Shivawn", "Siobhan"), ("Mary", "Mary Ann")]
)
def test_a_name_is_matched_by_sound(heard, name):
    program("espeak-ng")
    live = answers_of(phrases.question(0, "en", names=NAMES, answers=("name",)))
    assert read(live, heard).value("name") == name


def test_a_sound_that_fits_two_players_is_neither_for_sure():
    program("espeak-ng")
    assert read(grammar("{name}", names=("Kate", "Cait")), "Kayt").sureness == "near"


def test_with_no_names_given_any_word_passes_for_one():
    match = read(commands_of(phrases.question(0, "en")), "Skip Bartholomew.")
    assert (match.key, match.value("name")) == ("skip", "Bartholomew")


def test_a_stranger_keeps_their_own_name_and_a_common_word_is_nobody():
    live = grammar("skip {name}", names=NAMES, callings=("grandma",))
    assert [read(live, f"skip {name}").value("name") for name in ("Jen", "grandma")] == ["Jen", "grandma"]
    assert read(live, "skip breakfast") is None


def test_a_swallowed_ending_is_given_back():
    live = grammar("an iced coffee{wording=}", "red")
    assert parts(read(live, "An ice coffee.")) == [("wording", "an iced coffee")]
    assert not read(live, "re")


def test_a_name_is_never_read_as_a_template():
    live = grammar("{name}", names=("(Al|Bo)+", "{text}", "🐇"))
    assert not read(live, "anything") and read(live, "Al Bo").value("name") == "(Al|Bo)+"


def test_a_free_word_keeps_its_spelling_unless_it_is_a_regulars_name():
    program("espeak-ng")
    live = grammar("we are ({word} [and])+", vocabulary=("Zoë",))
    assert parts(read(live, "We are Émile and Zoey.")) == [("word", "Émile"), ("word", "Zoë")]


def test_a_filler_does_not_swallow_a_name():
    live = grammar("({name} [et])+", names=("Ben", "Mia"), fillers=("ben", "et"))
    assert read(live, "Ben et Mia").values("name") == ["Ben", "Mia"]


def test_other_words_lie_between_the_phrases_with_the_names_in_them():
    program("espeak-ng")
    live = grammar("{name} found it", names=NAMES, hesitations=("um",))
    first, other, last = pieces_of(words_of("Ben, um, found it. Sit down, Zoey. I bet Mia found it"), live)
    assert other == OtherWords("Sit down, Zoey. I bet", ("Sit", "Zoë", "I"))
    assert (first.is_plain, last.open_start, last.value("name")) == (True, True, "Mia")


def test_a_short_phrase_in_mid_sentence_is_only_talk():
    live = answers_of(phrases.question(0, "en", answers=("number",)))
    assert pieces_of(words_of("I went to bed"), live) == (OtherWords("I went to bed"),)


def test_each_part_is_as_sure_as_its_own_words():
    live = grammar("{name:voter} picked {verb=chose} {name:owner}'s", names=NAMES)
    words = words_of("Ben picked Mia's")
    for index, word in enumerate(words):
        [match] = pieces_of([*words[:index], replace(word, sureness="near"), *words[index + 1 :]], live)
        assert [part.sureness == "near" for part in match.parts] == [place == index for place in range(3)]


@pytest.mark.parametrize("language", languages())
def test_every_example_on_the_card_is_read_as_its_own_command(language):
    live = commands_of(phrases.question(0, language, names=(*NAMES, "Leo", "Grandpa", "Maya")))
    examples = {key: said for key, said in phrases.examples(language).items() if key != "clue"}
    assert {key: read(live, said).key for key, said in examples.items()} == {key: key for key in examples}
