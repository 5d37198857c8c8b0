"""Which stretches of a sentence fit the graph: the reading that leaves the fewest words unread.

It goes a word at a time, so a search can ask what each next word would cost. Costs are in unread words.
"""

from functools import cached_property
from math import inf
from typing import NamedTuple

from voices.hearing.grammar.expressions import SPACE
from voices.hearing.grammar.graph import Graph, State
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.paths import ANY, STRANGE

# Free slots are there for names, and a name has a capital: "add two points" adds no player.
_FREE_NAME, _FREE_WORD = 0.4, 1.5
_STRANGER = 0.75
# For a phrase that begins or ends with no break. So "to" in mid-sentence is not a two.
_RUN_ON = 1.0
# Of two readings of the same words, the one in fewer pieces wins.
_PHRASE = 0.1
_HOPELESS = 3.0
_INITIALS = 3


class Route(NamedTuple):
    cost: float
    #: Each phrase so far, as its first word and the one after its last.
    spans: tuple[tuple[int, int], ...] = ()
    #: Where the phrase in hand began.
    first: int = 0


_NONE = Route(inf)


class Place:
    """Between two words: every way to have read those before."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.words = 0
        self._inside: dict[State, Route] = {}
        #: The best routes whose last word was unread, and ended a phrase.
        self._outside, self._closed = Route(0), _NONE
        self._at_a_break = True
        self._next: dict[str, Place] = {}

    @property
    def best(self) -> Route:
        """If the sentence ends here."""
        return min(self._closed, self._outside)

    @cached_property
    def cost(self) -> float:
        """At the least, however it goes on."""
        return min([self.best, *self._inside.values()]).cost

    @property
    def is_unfinished(self) -> bool:
        """Whether the last words are best read as the beginning of a phrase."""
        return self.cost < self.best.cost

    @cached_property
    def after_a_break(self) -> "Place":
        return self._paused(self._copy(self.words), at_a_break=True)

    def cost_within(self, letters: str) -> float:
        """If the next word begins with these folded letters, and is some phrase's own."""
        return next((route.cost for state, route in self._entries if self._graph.walk(state, letters)), inf)

    def after(self, word: str) -> "Place":
        if word not in self._next:
            self._next[word] = self._read(word)
        return self._next[word]

    def _read(self, word: str) -> "Place":
        graph, place = self._graph, self._copy(self.words + 1)
        if graph.is_hesitation(word):
            return self._paused(place, self._at_a_break)
        letters = fold(word) + SPACE
        ways = [("", 0.0), (ANY, _FREE_WORD if word.islower() or _is_shouted(word) else _FREE_NAME)]
        ways += [(STRANGE, _STRANGER)] * graph.is_strange(word)
        for state, route in self._entries:
            for free, cost in ways:
                reached = graph.walk(state, letters, free)
                if reached and route.cost + cost < place._inside.get(reached, _NONE).cost:
                    place._inside[reached] = route._replace(cost=route.cost + cost)
        left = min(self._outside, self._closed._replace(cost=self._closed.cost + self._edge))
        place._outside = Route(left.cost + 1, left.spans)
        ended = (route for state, route in place._inside.items() if graph.may_end(state))
        closed = min(ended, default=_NONE)
        place._closed = Route(closed.cost, (*closed.spans, (closed.first, place.words)))
        place._at_a_break = False
        return place

    @property
    def _edge(self) -> float:
        return 0 if self._at_a_break else _RUN_ON

    @cached_property
    def _entries(self) -> list[tuple[State, Route]]:
        """The ways to go on inside a phrase, the cheapest first."""
        begun = Route(self.best.cost + self._edge + _PHRASE, self.best.spans, self.words)
        entries = sorted([*self._inside.items(), (self._graph.start, begun)], key=lambda entry: entry[1])
        return [entry for entry in entries if entry[1].cost <= self.cost + _HOPELESS or entry[1] is begun]

    def _paused(self, place: "Place", at_a_break: bool) -> "Place":
        place._inside, place._outside, place._closed = self._inside, self._outside, self._closed
        place._at_a_break = at_a_break
        return place

    def _copy(self, words: int) -> "Place":
        place = Place(self._graph)
        place.words = words
        return place


def _is_shouted(word: str) -> bool:
    """Initials, such as TJ, are shorter."""
    return word.isupper() and len(word) > _INITIALS
