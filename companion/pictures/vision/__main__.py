"""The photo process: one job on standard input, one answer on standard output."""

import os
import sys

import cv2
import numpy as np
from msgspec import msgpack

from companion.pictures import messages
from companion.pictures.vision import cropping, decoding, finding

#: The longest side that a photo is shrunk to before cards are cut from it.
_SIDE_FOR_CROPS = 3000


def _answer(job: messages.Job) -> messages.Answer:
    if isinstance(job, messages.Cut):
        photo = decoding.decode(job.photo, _SIDE_FOR_CROPS)
        cards = [photo.to_pixels(corners) for corners in job.cards]
        return messages.Crops([cropping.crop(photo.pixels, card, job.most_bytes) for card in cards])
    photo = decoding.decode(job.photo, finding.FINE_SIDE)
    if isinstance(job, messages.Find):
        cards = finding.find(photo.pixels, job.count)
    else:
        known = [photo.to_pixels(corners) for corners in job.known]
        point = np.clip(job.point, 0, (photo.width, photo.height))
        cards = [finding.find_at(photo.pixels, photo.to_pixels(point), known)]
    return messages.Found(photo.width, photo.height, [photo.to_corners(card) for card in cards])


def _confine() -> None:
    """Cap the memory, forbid any file or core dump, and let the game go first."""
    cv2.setNumThreads(0)
    if sys.platform != "win32":
        import resource

        os.nice(5)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
        # macOS refuses a cap this low. There and on Windows the limits on pixels bound the memory.
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (messages.MOST_MEMORY, messages.MOST_MEMORY))


def main() -> None:
    sys.dont_write_bytecode = True
    _confine()
    job = msgpack.decode(sys.stdin.buffer.read(), type=messages.Job)
    try:
        answer = _answer(job)
    except messages.PhotoError as error:
        answer = messages.Failure(error.code, error.limit)
    sys.stdout.buffer.write(msgpack.encode(answer))


if __name__ == "__main__":
    main()
