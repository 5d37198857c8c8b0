"""Finding the cards in a photo, and cutting them out.

Each call blocks while a process of its own does the work, and raises `PhotoError` for a photo that cannot be
used. The photo travels through a pipe, so it never reaches the disk.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from typing import TypeVar

from msgspec import msgpack

from companion.pictures import messages
from companion.pictures.messages import Corners, Crop, Found, PhotoError, Point

_LARGE_CROP_BYTES = 45_000
_ROUND_BYTES = 280_000
_WORKER = (sys.executable, "-P", "-m", "companion.pictures.vision")
#: Each of OpenBLAS's threads reserves memory, and the other cores are the game's.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_Answer = TypeVar("_Answer", Found, messages.Crops)


def find(photo: bytes, count: int | None = None) -> Found:
    """At most `count` cards; fewer, or none, where no more can be made out."""
    return _ask(messages.Find(photo, count), Found)


def find_at(photo: bytes, point: Point, known: Sequence[Corners] = ()) -> Corners:
    """The card under a point, or else a guess there that is shaped like the known cards."""
    return _ask(messages.FindAt(photo, point, list(known)), Found).cards[0]


def crop(photo: bytes, cards: Sequence[Corners]) -> list[Crop]:
    """The large crops share one budget of bytes."""
    share = _ROUND_BYTES // max(1, len(cards))
    return _ask(messages.Cut(photo, list(cards), min(_LARGE_CROP_BYTES, share)), messages.Crops).crops


def _ask(job: messages.Job, expected: type[_Answer]) -> _Answer:
    if len(job.photo) > messages.MOST_BYTES:
        raise PhotoError("photo_too_large", messages.MOST_BYTES // 1_000_000)
    try:
        finished = subprocess.run(
            _WORKER,
            input=msgpack.encode(job),
            capture_output=True,
            env=os.environ | _ONE_THREAD,
            timeout=messages.MOST_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise PhotoError("photo_failed") from error
    answer = msgpack.decode(finished.stdout, type=messages.Answer)
    if isinstance(answer, messages.Failure):
        raise PhotoError(answer.code, answer.limit)
    assert isinstance(answer, expected)
    return answer
