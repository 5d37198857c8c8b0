"""Reports with pauses, corrections and strangers' names, from the outside test data."""

import csv
import json

import pytest

from companion.cli.expectations import expectation
from tests.conftest import SHARED
from tests.speakers import recorded
from tests.voices.rig import installed
from voices.hearing import engines, recordings
from voices.models.choice import Pick

INDEX = SHARED / "audio/slips/index.tsv"
ROWS = (
    list(csv.DictReader(INDEX.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))
    if INDEX.exists()
    else [{"file": "absent", "expect": "round"}]
)


@pytest.fixture(scope="module")
def whisper():
    return engines.load_pick(Pick("whisper", installed("whisper-base.en"), installed("whisper-tiny.en")))


@pytest.mark.parametrize(
    "row", [row for row in ROWS if row["expect"] == "round"], ids=lambda row: row["file"]
)
def test_a_slip_books_what_was_said_and_nothing_else(shared, whisper, row):
    expected = expectation("round", names=row["players"].split(","))
    heard = recordings.play(whisper, expected.question, [recorded(shared / "audio/slips" / row["file"])])
    assert expected.gist(heard) == json.loads(row["heard"]), heard
