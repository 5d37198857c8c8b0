import pytest

from companion.languages import phrases
from voices.hearing.turns.free_speech import tidy
from voices.hearing.whisper.captions import rounds, spoken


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
