"""Writing to a terminal that must neither be misled by players' text nor hold up the game."""

import os
import queue
import sys
import threading
import unicodedata
from contextlib import suppress

from voices.heard import Dictation, Heard, NoDictation, Revision, Said

_BACKLOG = 500
#: The kind of answer that is listened for only so as to be ignored.
_TABLE_TALK = "wondering"
_JOINERS = "\u200c\u200d"


def inert(text: str) -> str:
    """Without the characters that move the cursor or turn the line around."""
    return "".join(c for c in text if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def line_for(heard: Heard) -> str | None:
    """What was taken as meant for the companion, or followed the wake phrase. Other talk is never shown."""
    match heard:
        case Dictation(text=text) | Revision(Dictation(text=text)):
            return f"[heard] clue: {inert(text) or 'no words'}"
        case NoDictation():
            return "[not understood] no clue followed"
        case Said():
            meant = [match for match in heard.matches if match.is_plain and match.key != _TABLE_TALK]
            if meant and (heard.called or heard.only or len(meant[0].text.split()) > 2):
                return "[heard] " + "; ".join(f"{match.key}: {inert(match.text)}" for match in meant)
            if heard.called and (heard.matches or heard.guesses):
                return f"[not sure] {inert(heard.text)}"
            if heard.called:
                return f"[not understood] {inert(heard.text) or 'nothing followed the wake phrase'}"
    return None


def _is_logged(service: bool) -> bool:
    """systemd names the journal's stream, and a desktop's terminals inherit that name, so it is compared."""
    try:
        stream = os.fstat(sys.stdout.fileno())
    except (OSError, ValueError):
        return False
    journal = os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"
    return journal or (service and not sys.stdout.isatty())


class Terminal:
    """Lines are written on a thread of their own, and dropped if nobody is reading them."""

    def __init__(self, service: bool = False) -> None:
        #: Whether the lines end up in a system's log, where deleting a game never reaches.
        self.logged = _is_logged(service)
        self._lines: queue.Queue[str | None] = queue.Queue(_BACKLOG)
        self._writer = threading.Thread(target=self._write, name="terminal", daemon=True)
        self._writer.start()

    def show(self, text: str) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(text)

    def confide(self, text: str) -> None:
        """For names, clues, votes, speech and the table code, which only a watcher may see."""
        if not self.logged:
            self.show(text)

    def close(self) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(None)
        self._writer.join(0.2)

    def _write(self) -> None:
        # Past the buffer of `sys.stdout`: a thread that is stuck in it would stop the program's exit.
        with suppress(OSError, ValueError):
            descriptor = os.dup(sys.stdout.fileno())
            with os.fdopen(descriptor, "w", encoding=sys.stdout.encoding, errors="replace") as stream:
                for line in iter(self._lines.get, None):
                    print(line, file=stream, flush=True)
