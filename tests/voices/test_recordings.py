import io
import os
import threading

import numpy as np
import pytest
import soundfile

from voices.hearing import recordings

RATE = 16000
NOISE = np.random.default_rng(0).normal(0, 0.2, RATE)
#: Its first frame is a large one, from which the whole would be guessed to be short.
SOUND = np.concatenate([NOISE, np.zeros(4 * RATE), NOISE])
COVER_PICTURE = b"ID3\3\0\0\0\4\0\0" + bytes(1 << 16)


def encoded(format, **options):
    file = io.BytesIO()
    soundfile.write(file, SOUND, RATE, format=format, **options)
    return file.getvalue()


def assert_whole(path):
    samples = np.concatenate(list(recordings.blocks(path)))
    assert len(samples) == pytest.approx(len(SOUND), abs=RATE // 10)
    assert samples[-RATE:].std() > 0.1 and samples[2 * RATE : 4 * RATE].std() < 0.001


@pytest.mark.parametrize("tag", [b"", COVER_PICTURE], ids=["bare", "tagged"])
def test_a_variable_rate_mp3_with_no_header_is_read_to_its_end(tmp_path, tag):
    mp3 = encoded("MP3", bitrate_mode="VARIABLE", compression_level=0.2)
    second_frame = mp3.index(mp3[:2], mp3.index(b"Xing"))
    (path := tmp_path / "note.mp3").write_bytes(tag + mp3[second_frame:])
    assert_whole(path)


@pytest.mark.parametrize("format", ["WAV", "FLAC", "OGG", "MP3"])
def test_a_recording_can_come_through_a_pipe(tmp_path, format):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=(encoded(format),), daemon=True).start()
    assert_whole(pipe)
