"""Tells which of a question's phrases was said, by weighing many guesses instead of trusting one."""

from collections import defaultdict
from math import exp

from voices.hearing.old_grammar import Grammar, Meaning
from voices.hearing.recogniser import Verdict
from voices.hearing.sounds import words
from voices.hearing.tape import Clip
from voices.hearing.whisper import one_word, scoring
from voices.hearing.whisper.captions import rounds, spoken
from voices.hearing.whisper.model import Model

_BEAMS = 5
_SUSPECT_LIKENESS = 0.65
# A guess counts for nothing when it sounds this little like a phrase, and in full when this much.
_UNLIKE, _ALIKE = 0.62, 0.86
# How sharply the closest reading of a guess outweighs the next.
_SHARPNESS = 25
# The probability that a meaning needs: to be asked about, to be taken when asked for, and when not.
_FAINT, _LIKELY, _PLAIN = 0.1, 0.55, 0.85
_ONE_WORD_SECONDS = 1.3


def suspects(scout: Model, clip: Clip, grammar: Grammar) -> bool:
    """Whether the clip is worth a closer look."""
    readings = grammar.read(_once(scout.guess(clip, grammar.language, hint=grammar.hint)[0].text))
    return any(reading.likeness >= _SUSPECT_LIKENESS and reading.meaning.key for reading in readings)


def choose(model: Model, scout: Model | None, clip: Clip, grammar: Grammar, opening: str) -> Verdict:
    guesses = model.guess(clip, grammar.language, hint=grammar.hint, opening=opening, most=_BEAMS)
    weights: dict[str, float] = defaultdict(float)
    for guess in guesses:
        weights[_once(guess.text)] += exp(guess.total - guesses[0].total)
    texts = sorted(weights, key=lambda text: -weights[text])
    verdict = _weigh(grammar, weights, texts[0])
    single = len(words(texts[0])) <= 1
    if not grammar.expected or (verdict.likely and (opening or not single)):
        return verdict
    # A hint can talk the model into any single word, so that needs more than a guess.
    guessed, verdict = verdict, Verdict(verdict.text, verdict.meaning)
    if not (grammar.amid_talk or grammar.wants_a_name) and (single or clip.duration <= _ONE_WORD_SECONDS):
        weighed = one_word.weigh(model, scout, clip, grammar, verdict.text)
        if weighed.meaning:
            # Where the two ways plainly hear different words, neither is to be trusted.
            return verdict if guessed.plain and guessed.meaning != weighed.meaning else weighed
    meaning = scoring.best_of(model, clip, grammar, opening, texts) if words(verdict.text) else None
    return Verdict(verdict.text, meaning, likely=True) if meaning else verdict


def _weigh(grammar: Grammar, weights: dict[str, float], text: str) -> Verdict:
    chances: dict[Meaning, float] = defaultdict(float)
    spellings: dict[Meaning, Meaning] = {}
    for guess, weight in weights.items():
        for meaning, fit in _fits(guess, grammar).items():
            chances[spellings.setdefault(meaning.gist, meaning)] += fit * weight / sum(weights.values())
    best = max(chances, key=chances.__getitem__, default=None)
    if best is None or chances[best] < _FAINT:
        return Verdict(text)
    return Verdict(text, best, chances[best] >= _LIKELY, chances[best] >= _PLAIN)


def _fits(text: str, grammar: Grammar) -> dict[Meaning, float]:
    """How far the text bears out each meaning. Together they come to one at most."""
    readings = scoring.readings_of(text, grammar)
    if not readings or readings[0].likeness <= _UNLIKE:
        return {}
    weights = {reading.meaning: exp(_SHARPNESS * (reading.likeness - reading.doubt)) for reading in readings}
    fit = min((readings[0].likeness - _UNLIKE) / (_ALIKE - _UNLIKE), 1)
    return {meaning: fit * weight / sum(weights.values()) for meaning, weight in weights.items()}


def _once(text: str) -> str:
    return rounds(spoken(text))[0]
