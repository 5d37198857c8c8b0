"""Changes to the system that need root, each with the commands that take it back."""

import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

_SECONDS = 120


class ServiceError(Exception):
    """The service could not be set up or taken down. The message names the cause."""


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    #: For its standard input, which other users cannot read as they can its words.
    feed: str = ""
    root: bool = True

    @property
    def line(self) -> tuple[str, ...]:
        if self.root and os.geteuid() != 0:
            return ("sudo", *self.words)
        return self.words

    def run(self) -> None:
        # A login through `su` has no runtime folder set, and systemctl then finds no user manager.
        environment = {"XDG_RUNTIME_DIR": f"/run/user/{os.getuid()}", **os.environ}
        try:
            result = subprocess.run(
                self.line, input=self.feed.encode(), capture_output=True, env=environment, timeout=_SECONDS
            )
        except OSError as error:
            raise ServiceError(f"`{self.line[0]}` cannot be run ({error.strerror})") from error
        except subprocess.TimeoutExpired as error:
            raise ServiceError(f"`{self}` did not finish") from error
        if result.returncode:
            cause = " ".join(result.stderr.decode(errors="replace").split()).rstrip(".")
            raise ServiceError(f"`{self}` failed ({cause or f'status {result.returncode}'})")

    def __str__(self) -> str:
        return shlex.join(self.line)


@dataclass(frozen=True)
class Step:
    #: What it is recorded as, once it is done.
    name: str
    #: Finishes the sentence "The companion can now ...".
    gain: str
    do: tuple[Command, ...]
    undo: tuple[Command, ...]


def write(path: Path, text: str, mode: str) -> Command:
    return Command(("install", "-D", "-m", mode, "/dev/stdin", str(path)), text)


def delete(path: Path) -> Command:
    return Command(("rm", "-f", str(path)))
