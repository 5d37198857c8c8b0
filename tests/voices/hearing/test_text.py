import pytest

from companion.languages import phrases
from voices.hearing.free_speech import tidy
from voices.hearing.grammar import answers_of, commands_of
from voices.hearing.whisper.captions import rounds, spoken

NAMES = ("Ana", "Ben", "Mia", "Zoë", "Jean-Luc")


@pytest.mark.parametrize(
    ("transcript", "clue"),
    [
        ('My clue is, um, "a long way home."', "A long way home"),
        ("Okay, my clue is... who's there?", "Who's there?"),
        ("I have no clue", "I have no clue"),
        ("My clue is hmm", ""),
    ],
)
def test_a_clue_loses_its_lead_in_and_hesitations(transcript, clue):
    assert tidy(transcript, phrases.question(0, "en", lead_in=True)) == clue


def test_captions_and_loops_are_not_speech():
    assert spoken("[Music] (coughs) ♪ the moon ♪") == "the moon"
    assert rounds("The moon. The moon. The")[0] == "The moon"
    assert rounds("To be or not to be") == ["To be or not to be"]


@pytest.mark.parametrize(
    ("heard", "name"), [("Anna", "Ana"), ("it's Zoey", "Zoë"), ("John Luke", "Jean-Luc")]
)
def test_a_name_is_matched_by_sound(heard, name):
    grammar = answers_of(phrases.question(0, "en", names=NAMES, answers=("name",)))
    assert grammar.read(heard)[0].meaning.name == name


@pytest.mark.parametrize("language", phrases.languages())
def test_every_example_on_the_card_is_read_as_its_own_command(language):
    grammar = commands_of(phrases.question(0, language, names=NAMES))
    examples = {key: said for key, said in phrases.examples(language).items() if key != "clue"}
    assert {key: grammar.read(said)[0].meaning.key for key, said in examples.items()} == {
        k: k for k in examples
    }


@pytest.mark.parametrize("language", phrases.languages())
def test_no_phrase_belongs_to_two_commands(language):
    said = [phrase.lower() for choice in phrases.question(0, language).commands for phrase in choice.phrases]
    assert sorted(said) == sorted(set(said))
