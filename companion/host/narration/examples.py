"""Examples of what can be said, with the names at this table."""

import re

from companion.host.turn import Turn
from companion.languages import phrases

#: The names in every language's examples.
_NAMES = re.compile(r"\b(?:Ana|Ben|Mia|Maya|L[eé]o|Noah)(?=s?\b)")
#: These are about people who are not seated yet, or about a name's own letters.
_AS_WRITTEN = ("introduce", "add_player", "spell")


def at_this_table(turn: Turn, key: str) -> str:
    """The storyteller comes last, since most examples are about a voter."""
    example = phrases.examples(turn.language)[key]
    players = sorted(turn.view.players, key=lambda p: (p.away, p.seat == turn.view.storyteller))
    written = list(dict.fromkeys(_NAMES.findall(example)))
    if key in _AS_WRITTEN or len(players) < len(written):
        return example
    return _NAMES.sub(lambda name: players[written.index(name[0])].name, example)
