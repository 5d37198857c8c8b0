"""Orders sentences from the voice, one at a time and the urgent ones first, and remembers the results."""

from collections import OrderedDict, deque
from collections.abc import Callable, Iterable

from voices.wire import Piece, Sentence, Spoken

#: About three minutes of speech.
_CACHE_BYTES = 8 * 10**6
_AHEAD = 64


class Synthesis:
    def __init__(self, order: Callable[[Sentence], None]) -> None:
        self._order = order
        self._made: OrderedDict[Sentence, bytes] = OrderedDict()
        self._failed: set[Sentence] = set()
        self._urgent: deque[Sentence] = deque()
        self._ahead: deque[Sentence] = deque(maxlen=_AHEAD)
        self._making: Sentence | None = None
        self._so_far = b""
        self._voiced = False
        self._voice: str | None = None

    def get(self, sentence: Sentence) -> bytes | None:
        if sentence in self._made:
            self._made.move_to_end(sentence)
        return self._made.get(sentence)

    def so_far(self, sentence: Sentence) -> bytes:
        """As much of it as has been made."""
        return self._so_far if sentence == self._making else self.get(sentence) or b""

    def is_settled(self, sentence: Sentence) -> bool:
        """Whether it has been made, or could not be."""
        return sentence in self._made or sentence in self._failed

    def need(self, sentences: Iterable[Sentence]) -> None:
        """These come before all else, and in place of what was needed before."""
        self._urgent = deque(sentences)
        self._failed.clear()
        self._order_next()

    def prepare(self, sentences: Iterable[Sentence]) -> None:
        self._ahead.extend([new for new in sentences if new not in self._made and new not in self._ahead])
        self._order_next()

    def hurry(self, sentence: Sentence) -> None:
        """Prepare this before the others."""
        if sentence != self._making:
            self._ahead.appendleft(sentence)
            self._order_next()

    def add(self, piece: Piece) -> None:
        self._so_far += piece.clip

    def take(self, spoken: Spoken) -> None:
        self._making = None
        if spoken.failed:
            self._failed.add(spoken.sentence)
        else:
            self._made[spoken.sentence] = self._so_far
            while sum(map(len, self._made.values())) > _CACHE_BYTES:
                self._made.popitem(last=False)
        self._order_next()

    def voiced(self, voice: str | None) -> None:
        """The voice of that name has come, or it has gone. The sentence that it died on is not retried."""
        if voice is None and self._making:
            self._failed.add(self._making)
            self._making = None
        if voice not in (None, self._voice):
            self._voice = voice
            self._made.clear()
        self._voiced = voice is not None
        self._order_next()

    def _order_next(self) -> None:
        while self._voiced and self._making is None:
            waiting = self._urgent or self._ahead
            if not waiting:
                return
            sentence = waiting.popleft()
            if self.get(sentence) is None and sentence not in self._failed:
                self._making, self._so_far = sentence, b""
                self._order(sentence)
