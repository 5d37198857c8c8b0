"""People round the test sound card. They let the narrator finish, and say each thing once.

Asked "Was that 2?" of what they did say, they say yes. Any other question fails the test.
"""

import time

import numpy as np

from companion.languages.words import Phrase, render
from tests.running import wait_for
from tests.speakers import kept, silence, spoken

_REPLY_SECONDS = 40


class Talk:
    """`echo` is what the room does to their voices."""

    def __init__(self, table, card, language="en", echo=(1.0,)):
        self.table, self.card, self.language = table, card, language
        self._echo = np.asarray(echo, np.float32)
        table.until(lambda view: view["status"]["voiced"] and view["status"]["listening"] != "off", 120)
        # The greeting may come in pieces as the parts of the sound start, and nobody talks into those.
        self.lull(2)

    def lull(self, seconds=0.7):
        """The view, once the narrator has been silent for a moment."""
        since = time.monotonic()

        def quiet():
            nonlocal since
            view = self.table.view()
            if view["status"]["line"] is not None or view["status"]["beat"]:
                since = time.monotonic()
            return view if time.monotonic() - since > seconds else None

        return wait_for(quiet, 90, "the narrator finish")

    def say(self, *parts, until):
        """Each part is words, or the seconds of a pause. Returns the first view of which `until` is true."""
        sounds = [self._voiced(part) if isinstance(part, str) else silence(part) for part in parts]
        wet = np.convolve(np.concatenate(sounds), self._echo)
        assert not until(self.lull()), f"there was no need to say {parts}"
        self.card.play(0.4 * wet / np.abs(wet).max())
        return self.table.until(until, _REPLY_SECONDS)

    def reply(self, words, *, until, **meant):
        """To a question. `meant` is the `name` or the `number` in the words."""
        [kind] = meant
        check = render(Phrase(f"narration.ask.was_that_{kind}", meant), self.language)
        view = self.say(words, until=lambda view: until(view) or view["status"]["question"] == check)
        return (
            view if until(view) else self.say(f"{render(Phrase('pages.yes'), self.language)}.", until=until)
        )

    def answer(self, name, part, number, words):
        """Give a number when it is asked for. It must not be misheard."""
        seat = next(player["seat"] for player in self.table.view()["players"] if player["name"] == name)
        self.table.until(lambda view: view["open"]["missing"][:1] == [{"seat": seat, "part": part}])

        def given(view):
            entries = view["open"]["entries"] if view["open"] else view["last_round"]["results"]
            return next(entry[part] for entry in entries if entry["seat"] == seat)

        assert given(self.reply(words, number=number, until=given)) == [number]

    def _voiced(self, words):
        return spoken(words) if self.language == "en" else kept(words, self.language)
