"""Phrases as a graph of letters, which any spelling of a sentence can be walked through."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from voices.hearing.grammar.expressions import SPACE, Expression, either, repeat, text, then
from voices.hearing.grammar.letters import PLAIN_NAME, SYMBOLS, Filling, Speller
from voices.hearing.grammar.paths import ANY, STRANGE, Path, Slots, paths_through
from voices.hearing.grammar.templates import Tree


@dataclass(eq=False, slots=True)
class State:
    """Everywhere that the letters so far can have led."""

    rest: Expression
    between_words: bool
    following: dict[str, "State | None"] = field(default_factory=dict)
    #: The slots that may begin here: what fills each, and what follows it. Worked out when first needed.
    slots: list[tuple[Expression, Expression | None]] | None = None


class Graph:
    def __init__(
        self,
        tree: Tree,
        fillings: Mapping[str, Sequence[Filling]],
        speller: Speller,
        is_strange: Callable[[str], bool] = lambda word: False,
        hesitations: Collection[str] = (),
    ) -> None:
        """`is_strange` says whether a word may be the name of someone who is not listed."""
        self.is_strange = is_strange
        self._tree, self._speller, self._hesitations = (*tree, SPACE), speller, hesitations
        listed = {symbol: fillings.get(kind, ()) for kind, symbol in SYMBOLS.items()}
        # Where nobody's name is known, any word passes for a plain `{name}`.
        free = {"W": ANY, "T": ANY, "N": STRANGE, PLAIN_NAME: STRANGE if listed["N"] else ANY}
        self._slots = Slots(listed | {PLAIN_NAME: listed["N"]}, free)
        self._filled = {symbol: self._filling(symbol) for symbol in self._slots.listed}
        self._states: dict[tuple[Expression, bool], State] = {}
        self.paths = lru_cache(maxsize=64)(self._paths)
        self.start = self._state(speller.expression(self._tree) or text(ANY + STRANGE), between_words=True)

    @property
    def size(self) -> int:
        """How many states it has grown to."""
        return len(self._states)

    def is_hesitation(self, word: str) -> bool:
        """Those may stand anywhere, and are passed over."""
        return word.lower() in self._hesitations

    def walk(self, state: State, letters: str, free: str = "") -> State | None:
        """Where these folded letters lead, if anywhere. Only the `free` kinds of slot take just any."""
        for letter in letters:
            key = letter + free
            if key not in state.following:
                state.following[key] = self._step(state, letter, free)
            following = state.following[key]
            if following is None:
                return None
            state = following
        return state

    def may_end(self, state: State) -> bool:
        ended = self.walk(state, SPACE)
        return ended is not None and ended.rest.ends_between_words

    def _paths(self, sentence: str) -> list[Path]:
        """The cheapest ways to read all of it, in the order of their templates."""
        return paths_through(
            self._tree, sentence, self._slots, self._speller, self.is_strange, self.is_hesitation
        )

    def _filling(self, symbol: str) -> Expression | None:
        ways = [self._speller.expression(filling.words) for filling in self._slots.listed[symbol]]
        if symbol in self._slots.free:
            letter = text(self._slots.free[symbol])
            word = then(letter, repeat(letter))
            ways.append(then(word, repeat(then(text(SPACE), word))) if symbol == "T" else word)
        return either(ways)

    def _step(self, state: State, letter: str, free: str) -> State | None:
        rest, between = state.rest, state.between_words
        if letter == SPACE and between:
            return state
        if state.slots is None:
            filled = ((self._filled.get(symbol), symbol) for symbol in rest.first.intersection(self._filled))
            state.slots = [(filling, rest.after(symbol, between)) for filling, symbol in filled if filling]
        ways = []
        for taken in letter if letter == SPACE else letter + free:
            if taken in rest.first:
                ways.append(rest.after(taken, between))
            for filling, after in state.slots:
                if taken in filling.first and taken != SPACE:
                    ways.append(then(filling.after(taken, between), after))
        following = either(ways) if len(ways) > 1 else next(iter(ways), None)
        return self._state(following, letter == SPACE) if following else None

    def _state(self, rest: Expression, between_words: bool) -> State:
        key = rest, between_words
        return self._states.get(key) or self._states.setdefault(key, State(rest, between_words))
