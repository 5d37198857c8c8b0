from collections.abc import Iterator
from pathlib import Path

import pytest

from tests.evening import Evening


@pytest.fixture
def evening(tmp_path: Path) -> Iterator[Evening]:
    """Four players, and a first round that has been scored."""
    with Evening(tmp_path, voiced=False, hears=False) as evening:
        evening.begin("Ana", "Ben", "Mia", "Leo")
        evening.act("Ana", "clue", text="Rain")
        evening.ballots(Ana=[1], Ben=[2, 1], Mia=[3, 2], Leo=[4, 2])
        yield evening
