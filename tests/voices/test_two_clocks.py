"""The echo's removal, with no recogniser: a microphone and a loudspeaker that each keep their own time."""

import numpy as np
import pytest
import soxr

from tests.speakers import RATE, spoken
from voices.hearing.audio.activity import FRAME
from voices.hearing.audio.echo import EchoControl

LINES = (
    "Welcome, everyone. Deal six cards each.",
    "Mia, which card did you vote for?",
    "Ben and Leo found it.",
)


def evening(ppm, slip=0):
    """What is played, and its echo. The last line comes after a minute, and `slip` samples later."""
    lines = [spoken(line) for line in LINES]
    played = np.concatenate([np.pad(line, (RATE, 0)) for line in lines * 2] + [np.zeros(60 * RATE), lines[0]])
    played = np.pad(played, (0, RATE + -(len(played) + RATE) % FRAME)).astype(np.float32)
    sounded = soxr.resample(played, 1e6, 1e6 + ppm, "VHQ")
    sounded = np.pad(np.insert(sounded, len(played) - 30 * RATE, np.zeros(slip)), (0, RATE))[: len(played)]
    return played, np.roll(sounded, 1600) + np.roll(sounded, 2300) / 3


@pytest.mark.parametrize(("ppm", "slip"), [(0, 0), (20, 0), (150, 0), (-150, 0), (50, 1024)])
def test_a_player_comes_through_and_the_narrator_does_not(ppm, slip):
    played, echo = evening(ppm, slip)
    player, stop = np.zeros_like(played), spoken("Hey rabbit, stop.", attempt=1)
    stop = np.trim_zeros(stop * (np.abs(stop) > 1e-3))
    last_line = len(played) - 10 * RATE + np.flatnonzero(played[-10 * RATE :])[0]
    begins = last_line + round(1.3 * RATE)
    player[begins : begins + len(stop)] = stop
    heard = echo + player + np.random.default_rng(0).normal(0, 0.002, len(played))

    control = EchoControl()
    frames = zip(heard.astype(np.float32).reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True)
    cleaned = np.concatenate([control.clean(*frame).samples for frame in frames])
    assert cleaned[last_line:begins].std() < echo[last_line:begins].std() / 10
    assert (cleaned - player)[begins : begins + len(stop)].std() < stop.std() / 4


@pytest.mark.parametrize("first", ["Welcome to Dixit. Scan the code to join.", "Start with: my clue is."])
def test_no_scrap_of_the_narrator_comes_through_a_card_that_garbles_the_highest_notes(first):
    """Resamplers do, and the "s" of "set" that was left has been taken for a "yes"."""
    lines = [first, "Time to vote.", "Are the dials set?", "Six cards each."]
    played = np.concatenate([np.pad(spoken(line), RATE // 2) for line in lines])
    played = played[: len(played) // FRAME * FRAME]
    spectrum = np.fft.rfft(played)
    highest = np.fft.irfft(spectrum * (np.fft.rfftfreq(len(played), 1 / RATE) > 6000))
    echo = np.roll(played - highest + highest * np.cos(np.arange(len(played)) / 50), 1500).astype(np.float32)

    control = EchoControl()
    frames = zip(echo.reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True)
    cleaned = [control.clean(*frame) for frame in frames]
    assert [index for index, frame in enumerate(cleaned) if frame.narrated and not frame.only_echo] == []


@pytest.mark.parametrize("slip", [300, 700, -500])
def test_after_a_slip_no_sound_is_heard_that_the_microphone_did_not_get(slip):
    """A wrong prediction that rang on after the narrator's "Four" has been taken for a player's "one"."""
    lines = ["Hey rabbit, undo.", "My clue is the moon.", "Four.", "Time to vote.", "Six."]
    played = np.concatenate([np.pad(spoken(line), (0, RATE // 2)) for line in lines])
    played = played[: len(played) // FRAME * FRAME]
    for slips_at in range(RATE, 5 * RATE, RATE):
        echo = np.concatenate([np.roll(played, 1500)[:slips_at], np.roll(played, 1500 + slip)[slips_at:]])
        control = EchoControl()
        frames = zip(echo.reshape(-1, FRAME), played.reshape(-1, FRAME), strict=True)
        cleaned = np.array([control.clean(*frame).samples for frame in frames])
        assert np.abs(cleaned[~echo.reshape(-1, FRAME).any(axis=1)]).max() < 1e-4
