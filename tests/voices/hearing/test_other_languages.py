"""Answers in French, German and Spanish, from real people and from eSpeak."""

import numpy as np
import pytest

from companion.cli.commands.expectations import expectation
from companion.languages import phrases
from tests.speakers import recorded, spoken
from tests.voices.rig import installed
from voices.hearing import engines, recordings
from voices.models.choice import Pick


def known(*values, fault):
    """Not strict: these lie so near a threshold that the least noise tips them."""
    return pytest.param(*values, marks=pytest.mark.xfail(reason=fault, raises=AssertionError, strict=False))


@pytest.fixture(scope="module")
def hear():
    whisper = engines.load(Pick("whisper", installed("whisper-base"), installed("whisper-tiny")))

    def hear(kind, language, samples):
        expected = expectation(kind, language=language)
        return expected.gist(recordings.play(whisper, expected.question, [np.pad(samples, 8000)]))

    return hear


@pytest.mark.parametrize(
    ("language", "number"),
    [("fr", 1), ("fr", 2), ("de", 1), ("de", 2), known("es", 1, fault="it is on the edge"), ("es", 2)],
)
def test_a_real_persons_number_is_understood(shared, hear, language, number):
    assert hear("number", language, recorded(shared / f"audio/answers/{language}_{number}.flac")) == number


@pytest.mark.parametrize(
    ("language", "line", "number"),
    [
        ("de", "Ich habe Karte zwei.", 2),
        known("fr", "C'est la carte un.", 1, fault="eSpeak's is taken for 2"),
        known("es", "El número dos.", 2, fault="eSpeak's can be taken for 1"),
        known("es", "Es el número dos.", 2, fault="eSpeak's is taken for 4"),
    ],
)
def test_a_number_in_a_sentence_is_never_taken_for_another(hear, language, line, number):
    assert hear("number", language, spoken(line, language)) in (number, None)


@pytest.mark.parametrize(
    ("language", "word", "number"),
    [
        known(*case, fault="eSpeak's is often asked for again")
        for case in (
            ("fr", "Deux.", 2),
            ("fr", "Quatre.", 4),
            ("de", "Zwei.", 2),
            ("de", "Vier.", 4),
            ("es", "Tres.", 3),
        )
    ],
)
def test_a_number_alone_is_understood(hear, language, word, number):
    assert hear("number", language, spoken(word, language)) == number


@pytest.mark.parametrize(
    ("language", "words"),
    [
        known(*case, fault="eSpeak's is not heard every time")
        for case in (("fr", "les cartes sont sur la table"), ("es", "las cartas están en la mesa"))
    ],
)
def test_a_command_is_understood(hear, language, words):
    line = f"{phrases.default_wake(language)}, {words}."
    assert hear("command", language, spoken(line, language)) == "cards_down"
