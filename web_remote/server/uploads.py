"""The memory that photos take on their way, shared out so that no client can keep the others from it."""

import ctypes
import io
import platform
from collections.abc import Callable
from dataclasses import dataclass, field

from web_remote import limits

_M_MMAP_THRESHOLD = -3


@dataclass(eq=False)
class Upload:
    client: str
    #: Stops it. `None` once all of it has arrived.
    give_up: Callable[[], None] | None = None
    body: io.BytesIO = field(default_factory=io.BytesIO)
    size: int = 0


class Uploads:
    def __init__(self) -> None:
        self._held: dict[Upload, None] = {}

    def grown(self, upload: Upload) -> None:
        """A client may hold half the memory. Whoever holds too much loses their oldest unfinished upload."""
        self._held[upload] = None
        while self._bytes(upload.client) > limits.MOST_UPLOADED_BYTES // 2:
            self._drop_oldest(upload.client)
        while self._bytes() > limits.MOST_UPLOADED_BYTES:
            self._drop_oldest(max((one.client for one in self._held if one.give_up), key=self._bytes))

    def release(self, upload: Upload) -> None:
        self._held.pop(upload, None)
        upload.body.close()

    def _bytes(self, client: str | None = None) -> int:
        return sum(upload.size for upload in self._held if client in (None, upload.client))

    def _drop_oldest(self, client: str) -> None:
        oldest, give_up = next(
            (one, one.give_up) for one in self._held if one.give_up and one.client == client
        )
        self.release(oldest)
        give_up()


def give_large_blocks_back() -> None:
    """Once glibc has seen a large block freed, it keeps such blocks, for each thread, until the exit."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 256 * 1024)
