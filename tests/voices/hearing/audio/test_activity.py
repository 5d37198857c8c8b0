"""The real voice detector, in a room where nobody has spoken for a while."""

import numpy as np
import pytest

from benchmarks.hearing import corpus
from tests.speakers import RATE, recorded, spoken
from voices.hearing.audio.activity import FRAME, Activity

LULL = 15 * RATE
NOISES = ["cafe_restaurant", "kitchen_dishes", "music_jazz_vibe_ace", "music_strings_hungarian_dance"]


@pytest.mark.parametrize("name", NOISES)
def test_a_long_lull_does_not_deafen_it(shared, name):
    words = ["Three.", "Hey rabbit.", "No.", "Six.", "Ben.", "Five."]
    turns = []
    for word in words:
        sound = corpus.with_echo(spoken(word))[:RATE]
        turns.append(np.pad(sound * 0.04 / sound.std(), (LULL, RATE - len(sound))))
    talk = np.concatenate(turns)
    noise = recorded(shared / f"audio/noise/{name}.flac")
    room = talk + np.resize(noise, len(talk)) * 0.01 / noise.std()

    activity = Activity()
    speech = [activity.judge(frame).speech for frame in room.astype(np.float32).reshape(-1, FRAME)]
    by_turn = np.reshape(speech, (len(words), -1))
    assert [
        word for word, frames in zip(words, by_turn, strict=True) if not frames[LULL // FRAME :].any()
    ] == []
