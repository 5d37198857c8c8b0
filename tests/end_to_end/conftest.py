import pytest

from tests.sound_card import SoundCard
from tests.voices.rig import installed


@pytest.fixture
def card():
    installed("whisper-base")
    with SoundCard() as card:
        # Other tests take the processor meanwhile.
        card.env["DIXIT_PATIENCE"] = "4"
        yield card
