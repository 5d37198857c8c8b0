"""One factor stretches every time limit, for an emulator or a very slow board."""

import os
from contextlib import suppress


def timeout(seconds: float) -> float:
    """`seconds` times `DIXIT_PATIENCE`, which is a number from 1 to 1000."""
    with suppress(ValueError):
        factor = float(os.environ.get("DIXIT_PATIENCE", "1"))
        if factor > 1:
            return seconds * min(factor, 1000)
    return seconds
