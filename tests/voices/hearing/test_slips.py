"""Reports with pauses, corrections and strangers' names, from the outside test data."""

import csv
import json

import numpy as np
import pytest

from companion.cli.commands.expectations import expectation
from tests.conftest import SHARED
from tests.speakers import RATE, recorded, silence, spoken
from tests.voices.rig import installed
from voices.heard import Said
from voices.hearing import engines, recordings
from voices.hearing.pipeline import Hearing
from voices.models.choice import Pick

#: With the reader's voice over them, two names lose to "Mom" and "Vince". They are asked about.
PARTLY_CAUGHT = {"television.flac"}


def slips():
    index = SHARED / "audio/slips/index.tsv"
    if not index.exists():
        return [pytest.param({}, id="all")]
    rows = csv.DictReader(index.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [pytest.param(row, id=row["file"]) for row in rows if row["expect"] == "round"]


@pytest.fixture(scope="module")
def whisper():
    return engines.load(Pick("whisper", installed("whisper-base.en"), installed("whisper-tiny.en")))


@pytest.mark.parametrize("row", slips())
def test_a_slip_books_what_was_said_and_nothing_else(shared, whisper, row):
    expected = expectation("round", names=row["players"].split(","))
    heard = recordings.play(whisper, expected.question, [recorded(shared / "audio/slips" / row["file"])])
    taken, right = expected.gist(heard), json.loads(row["heard"])
    assert taken is None or all((right or {}).get(voter) == owners for voter, owners in taken.items())
    if row["file"] in PARTLY_CAUGHT and taken != right:
        pytest.xfail("some of its votes are asked about")
    assert taken == right


def test_a_television_does_not_keep_it_listening(shared, whisper):
    report = spoken("Hey rabbit, Ben and Mia found it, and Leo picked Mia's.")
    readers = sorted((shared / "audio/chatter").glob("read_*"))[:2]
    sound = np.concatenate([recorded(path) for path in readers])[: 20 * RATE]
    sound *= 10 ** (-10 / 20) * report.std() / sound.std()
    sound[RATE : RATE + len(report)] += report
    expected = expectation("round", names=["Ana", "Ben", "Mia", "Leo"])
    hearing = Hearing(whisper)
    hearing.ask(expected.question)
    heard = hearing.feed(sound[: len(report) + 5 * RATE])
    assert expected.gist(heard) == {"Ben": ["Ana"], "Mia": ["Ana"], "Leo": ["Mia"]}


def test_one_who_begins_with_a_shout_is_heard_to_the_end(whisper):
    rest = spoken("Ben picked Mia's, Mia picked Leo's, and Leo picked Ben's.") * 10 ** (-10 / 20)
    expected = expectation("round", names=["Ana", "Ben", "Mia", "Leo"])
    heard = recordings.play(whisper, expected.question, [silence(0.5), spoken("Nobody got it!"), rest])
    assert [type(report) for report in heard] == [Said]
    assert expected.gist(heard) == {"Ben": ["Mia"], "Mia": ["Leo"], "Leo": ["Ben"]}
