"""An answer of one word, told by the probabilities of the first token alone."""

from collections import defaultdict

from voices.hearing.old_grammar import Grammar, Meaning
from voices.hearing.recogniser import Verdict
from voices.hearing.tape import Clip
from voices.hearing.whisper.model import Model

_SCOUTS_SAY = 1 / 3
# A word that is not on offer is this much less probable than one that is.
_OFF_OFFER = 0.3
# The share that the best word needs among those listed, and its own probability: to be taken, or asked about.
_SHARE, _CHANCE, _FAINT = 0.6, 0.011, 0.002


def weigh(model: Model, scout: Model | None, clip: Clip, grammar: Grammar, text: str) -> Verdict:
    """The two models err differently, so the small one has a say."""
    chances = _chances(model, clip, grammar)
    if scout:
        second = _chances(scout, clip, grammar)
        chances = {m: chance ** (1 - _SCOUTS_SAY) * second[m] ** _SCOUTS_SAY for m, chance in chances.items()}
    chances = {meaning: chance * (1 if meaning.key else _OFF_OFFER) for meaning, chance in chances.items()}
    best = max(chances, key=chances.__getitem__, default=None)
    if best is None or chances[best] < _FAINT:
        return Verdict(text)
    likely = chances[best] >= max(_CHANCE, _SHARE * sum(chances.values()))
    return Verdict(text, best, likely)


def _chances(model: Model, clip: Clip, grammar: Grammar) -> dict[Meaning, float]:
    openings = model.openings(clip, grammar.language, grammar.hint)
    chances: dict[Meaning, float] = defaultdict(float)
    for word, meaning in grammar.single_words.items():
        chances[meaning] += openings.of_word(word)
    return chances
