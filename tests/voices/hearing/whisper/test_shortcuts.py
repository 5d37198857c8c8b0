"""What saves time or memory must not change what is heard."""

import numpy as np
import pytest

from benchmarks.hearing import taken
from companion.cli.commands.expectations import expectation
from tests.speakers import silence, spoken
from tests.voices.rig import installed
from voices.hearing import engines, recordings
from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.phrases import commands_of
from voices.hearing.whisper import choosing
from voices.hearing.whisper.model import WhisperModel
from voices.hearing.whisper.weights import in_half_bytes
from voices.models import choice
from voices.models.store import ModelStore

ROUND = expectation("round", names=["Ana", "Ben", "Mia", "Leo"])
REPORT = "Ben and Mia both found it this time, and Leo picked Mia's."


@pytest.fixture(scope="module")
def low():
    for name in ("whisper-tiny.en", "whisper-base.en"):
        installed(name)
    return engines.load(choice.recognisers(ModelStore(), "en", "whisper", effort="low")[0])


@pytest.mark.parametrize("line", ["Give Leo minus one.", "The porcupine swallowed a harpsichord.", REPORT])
def test_a_skimmed_step_has_every_token_that_matters(line):
    model = WhisperModel(installed("whisper-tiny.en"), 1)
    expected = model.expect(commands_of(ROUND.question), "")
    decoding, skimmed = model.begin(Clip(np.pad(spoken(line), 4000)), "en"), 0
    while (token := int((whole := decoding.next[0]).argmax())) != model.vocabulary.end:
        decoding.skim(expected, [0])
        assert np.exp(decoding.next[0]) == pytest.approx(np.exp(whole), abs=0.15)
        skimmed += np.isinf(decoding.next).any()
        decoding.advance([0], [token])
    assert skimmed


@pytest.mark.parametrize("block", [64, 128])
def test_half_a_byte_keeps_a_weight_to_within_a_step(block):
    matrix = np.random.default_rng(1).normal(0, 30, (300, 256)).clip(-127, 127).astype(np.int8)
    matrix[7] = 0
    steps = np.linspace(0.01, 0.02, 300, dtype=np.float32)
    halves, scales = in_half_bytes(matrix, steps, block)
    levels = np.stack([halves & 15, halves >> 4], axis=3).reshape(300, -1, block) - 8.0
    errors = levels * scales[..., None] - (matrix * steps[:, None]).reshape(levels.shape)
    assert (
        np.abs(errors) <= 1.3 * np.abs(scales)[..., None]
    ).all() and errors.std() < 0.11 * 30 * steps.mean()


@pytest.mark.parametrize("gap", [0, 0.3])
@pytest.mark.parametrize(("words", "key"), [("undo", "undo"), ("what's the score?", "score")])
def test_a_wake_phrase_at_the_end_of_a_report_is_still_looked_for(low, words, key, gap):
    said = [silence(0.5), spoken(REPORT), silence(gap), spoken(f"Hey rabbit, {words}"), silence(2)]
    assert [
        match.key for match in taken.phrases(recordings.play(low, ROUND.question, said), called=True)
    ] == [key]


def test_at_low_effort_the_larger_model_hears_a_doubtful_short_answer_and_no_sentence(low, monkeypatch):
    weigh, models = choosing.weigh, set()
    monkeypatch.setattr(
        choosing, "weigh", lambda model, *rest, **more: models.add(model) or weigh(model, *rest, **more)
    )
    number = expectation("number").question
    for question, line in ((ROUND.question, "Well, Jen and Leah found it, I think."), (number, "Seven.")):
        recordings.play(low, question, [silence(0.5), spoken(line), silence(2)])
    assert len(models) == 1
    recordings.play(low, number, [silence(0.5), spoken("Banana."), silence(2)])
    assert len(models) == 2
