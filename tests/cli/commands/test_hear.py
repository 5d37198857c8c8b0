import csv
import json
import re
import subprocess

import numpy as np
import pytest
import soundfile
import soxr
from click.testing import CliRunner

from benchmarks.hearing import corpus
from benchmarks.hearing.word_errors import word_errors
from companion.cli.commands.hear import hear
from tests.running import COMMAND
from tests.speakers import RATE, silence, spoken
from tests.voices.rig import installed


def run(*arguments):
    installed("whisper-base")
    return subprocess.run([*COMMAND, "hear", *map(str, arguments)], capture_output=True, text=True)


def heard(files, *options):
    lines = [json.loads(line) for line in run(*options, *files).stdout.splitlines()]
    assert [line["file"] for line in lines] == list(map(str, files))
    return [line["heard"] for line in lines]


def test_real_sentences_have_at_most_15_percent_word_errors(shared):
    sentences = corpus.recorded("phrases", prefix="ls_")
    texts = heard([shared / "audio/phrases" / sentence.name for sentence in sentences], "--effort", "low")
    assert word_errors((s.transcript, text or "") for s, text in zip(sentences, texts, strict=True)) <= 0.15


@pytest.mark.parametrize(
    ("options", "pattern", "expected"),
    [
        (("--expect", "number"), "digits/sc_seven_*", 7),
        (("--expect", "yes-no"), "digits/sc_yes_*", True),
        (("--expect", "yes-no"), "digits/sc_no_*", False),
        (("--expect", "wake", "--wake", "computer"), "wake/computer_*", 1),
    ],
)
def test_real_answers_and_wake_phrases(shared, options, pattern, expected):
    assert heard(sorted((shared / "audio").glob(pattern))[:4], *options) == [expected] * 4


def test_a_command_in_a_recording_of_any_rate_and_channels(tmp_path):
    samples = soxr.resample(np.pad(spoken("Hey rabbit, whose turn is it?"), 8000), RATE, 44100)
    soundfile.write(stereo := tmp_path / "stereo.wav", np.stack([samples, samples], 1), 44100)
    soundfile.write(quiet := tmp_path / "quiet.wav", silence(2), RATE)
    assert heard([stereo, quiet], "--expect", "command") == ["whose_turn", None]


def test_an_unreadable_recording_is_named_and_the_others_are_still_heard(tmp_path):
    (broken := tmp_path / "broken.wav").write_text("not sound")
    soundfile.write(clue := tmp_path / "clue.flac", spoken("My clue is Monday morning."), RATE)
    result = run(broken, tmp_path / "absent.wav", clue)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    assert "broken.wav: it is not a whole" in result.stderr and "absent.wav: no such file" in result.stderr
    assert [json.loads(line)["heard"] for line in result.stdout.splitlines()] == [
        None,
        None,
        "Monday morning",
    ]


@pytest.mark.parametrize("expect", ["yes-no", "number", "clue"])
def test_every_recording_that_was_once_misheard(shared, expect):
    with (shared / "audio/faults/index.tsv").open(encoding="utf-8") as index:
        faults = [row for row in csv.DictReader(index, delimiter="\t") if row["expect"] == expect]
    results = heard([shared / "audio/faults" / fault["file"] for fault in faults], "--expect", expect)
    as_listed = [result.lower() if expect == "clue" else json.dumps(result) for result in results]
    assert as_listed == [fault["heard"].lower() for fault in faults]


def test_real_orders_are_given_in_the_files_own_spelling_and_other_talk_is_not(shared):
    orders = corpus.recorded("orders", prefix="order_00")[:4]
    files = [shared / "audio/orders" / order.name for order in orders]
    files += sorted((shared / "audio/phrases").glob("ls_*"))[:3]
    options = ("--expect", "phrase", "--phrases", shared / "audio/orders/phrases.txt", "--effort", "low")
    sentences = heard(files, *options)
    for order, sentence in zip(orders, sentences, strict=False):
        assert all(part in sentence for part in order.transcript.split("; "))
    assert sentences[4:] == [None] * 3


def test_a_phrase_is_listened_for_as_an_answer_is_and_not_sifted_as_table_talk(shared):
    folder = shared / "audio/french"
    options = (
        "--expect",
        "phrase",
        "--phrases",
        folder / "phrases.txt",
        "--lang",
        "fr",
        "--effort",
        "medium",
    )
    assert heard([folder / "french_14.flac"], *options) == ["ouvre les volets"]


def test_a_round_is_heard_with_or_without_the_wake_phrase(tmp_path):
    report = "Ben and Mia found it, Grandpa picked Mia's, and white went for Ben's."
    lines = (f"Hey rabbit, {report}", report, "Could you pass the crisps?")
    files = [tmp_path / f"{number}.wav" for number in range(3)]
    for file, line in zip(files, lines, strict=True):
        soundfile.write(file, np.pad(spoken(line), 8000), RATE)
    votes = {"Ben": ["Ana"], "Mia": ["Ana"], "Grandpa": ["Mia"], "Leo": ["Ben"]}
    assert heard(files, "--expect", "round", "--players", "Ana,Ben,Mia,Grandpa,Leo") == [votes, votes, None]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"fine\n(a|b", "Line 2 of .* a \\) is missing"),
        (b"a {colour}", "no slot called {colour}"),
        (b"\n# only a comment\n", "holds no phrases"),
        (b"caf\xe9", "not UTF-8"),
        (b"(" * 60 + b"a" + b")" * 60, "nested more than 50"),
        (b"a" * 10_001, "over 10,000 characters"),
    ],
    ids=range(6),
)
def test_a_bad_file_of_phrases_is_explained(tmp_path, content, cause):
    (file := tmp_path / "phrases.txt").write_bytes(content)
    result = CliRunner().invoke(hear, ["--expect", "phrase", "--phrases", str(file), "any.wav"])
    assert result.exit_code == 1 and re.search(cause, result.stderr)


@pytest.mark.parametrize(
    ("options", "cause"),
    [("phrase", "needs --phrases"), ("round", "needs --players"), ("round --players Ana,Ben", "--players")],
)
def test_a_missing_option_is_named(options, cause):
    result = CliRunner().invoke(hear, ["--expect", *options.split(), "any.wav"])
    assert result.exit_code == 2 and cause in result.stderr


def test_slips_of_the_tongue_change_nothing_that_was_not_asked_for(shared):
    with (shared / "audio/slips/index.tsv").open(encoding="utf-8") as index:
        rows = csv.reader(index, delimiter="\t", quoting=csv.QUOTE_NONE)
        slips = [row for row in rows if row[1] == "command"]
    files = [shared / "audio/slips" / row[0] for row in slips]
    printed = run("--expect", "command", "--players", slips[0][2], "--effort", "medium", *files).stdout
    lines = [json.loads(line) for line in printed.splitlines()]
    meant = [json.loads(row[3]) for row in slips]
    assert [line["heard"] for line in lines] == meant
