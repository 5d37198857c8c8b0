"""The system's limit on open files, which every connection counts against."""

import sys
from contextlib import suppress

_WANTED = 4096


def allow_many_connections() -> None:
    """macOS starts with 256, which is fewer than the server's own limits add up to."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _WANTED:
            allowed = min(_WANTED, hard) if hard > 0 else _WANTED
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
