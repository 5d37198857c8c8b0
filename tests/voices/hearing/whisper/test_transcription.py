"""Free speech, written down by a smaller and a larger Whisper together."""

from benchmarks.hearing.word_errors import word_errors
from companion.cli.commands.expectations import expectation
from tests.speakers import recorded
from tests.voices.rig import installed
from voices.hearing import engines, recordings
from voices.models.choice import Pick


def test_the_smaller_model_does_not_overrule_the_larger_with_words_of_its_own(shared):
    whisper = engines.load(Pick("whisper", installed("whisper-base"), installed("whisper-tiny")))
    expected = expectation("clue", "es")
    heard = recordings.play(whisper, expected.question, [recorded(shared / "audio/abroad/es_00.flac")])
    said = "La mayoría de los municipios eran costeros o ribereños."
    assert word_errors([(said, expected.gist(heard))]) < 0.2
