"""People round the test sound card. They let the narrator finish, and repeat a thing at most once."""

import time

import numpy as np

from tests.running import wait_for
from tests.speakers import spoken

_TRIES = 2
_REPLY_SECONDS = 20


class Talk:
    """`room` is the echo that their voices get."""

    def __init__(self, table, card, language="en", room=(1.0,)):
        self.table, self.card, self.language = table, card, language
        self._room = np.asarray(room, np.float32)
        table.until(lambda view: view["status"]["voiced"] and view["status"]["listening"] != "off", 120)

    def lull(self):
        """The view, once the narrator has been silent for a moment."""
        since = time.monotonic()

        def quiet():
            nonlocal since
            view = self.table.view()
            if view["status"]["line"] is not None or view["status"]["beat"]:
                since = time.monotonic()
            return view if time.monotonic() - since > 0.7 else None

        return wait_for(quiet, 90, "the narrator finish")

    def say(self, words, until):
        """`words` is a line, or a function from the number of the attempt to a line or to samples."""
        for attempt in range(_TRIES):
            if until(view := self.lull()):
                return view
            said = words(attempt) if callable(words) else words
            dry = spoken(said, self.language, attempt) if isinstance(said, str) else said
            wet = np.convolve(dry, self._room)
            self.card.play(0.4 * wet / np.abs(wet).max())
            deadline = time.monotonic() + _REPLY_SECONDS
            # Once the narrator speaks, it has either understood or is asking again.
            while time.monotonic() < deadline and view["status"]["line"] is None:
                if until(view := self.table.view()):
                    return view
                time.sleep(0.05)
        if until(view := self.lull()):
            return view
        raise AssertionError(
            f"{words} was never understood: {self.table.view()}\n{self.table.output[-2000:]}"
        )

    def answer(self, name, part, number, words):
        """Give a number when it is asked for. It must not be misheard."""
        seat = next(player["seat"] for player in self.table.view()["players"] if player["name"] == name)
        self.table.until(lambda view: view["open"]["missing"][:1] == [{"seat": seat, "part": part}])

        def given(view):
            entries = view["open"]["entries"] if view["open"] else view["last_round"]["results"]
            return next(entry[part] for entry in entries if entry["seat"] == seat)

        assert given(self.say(words, given)) == [number]
