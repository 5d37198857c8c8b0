"""A second opinion where no guess spells a phrase: how probable is each likely phrase, as it stands?"""

from math import inf

from voices.hearing.old_grammar import Grammar, Meaning, Reading
from voices.hearing.sounds import sentence, words
from voices.hearing.tape import Clip
from voices.hearing.whisper.model import Model

_MOST_PHRASES = 5
_MOST_SINGLE_WORDS = 2
# In logarithms of probability. After a wake phrase it is known that we are spoken to; an answer may be talk.
_LEAST_FOR_A_COMMAND, _LEAST_FOR_AN_ANSWER = -16.0, -11.0
_LEAD = 2.5


def best_of(model: Model, clip: Clip, grammar: Grammar, opening: str, guesses: list[str]) -> Meaning | None:
    """Each phrase is scored twice: by a model that expects it, and by one that does not."""
    readings = _shortlist(model, clip, grammar, opening, guesses)
    hint = " ".join(sorted(f"{sentence(reading.phrase)}." for reading in readings))
    least = _LEAST_FOR_A_COMMAND if grammar.amid_talk else _LEAST_FOR_AN_ANSWER
    scores = {}
    for reading in readings:
        parts = [opening, _written(reading, opening)]
        if (unhinted := model.place(clip, grammar.language, parts)[1].total) > least - _LEAD:
            scores[reading.meaning] = unhinted + model.place(clip, grammar.language, parts, hint)[1].total
    best, second, *_ = [*sorted(scores.values(), reverse=True), -inf, -inf]
    return max(scores, key=scores.__getitem__) if best >= max(least, second + _LEAD) else None


def readings_of(guess: str, grammar: Grammar) -> list[Reading]:
    """Free text is a name, and Whisper gives a name a capital: "add two points" adds no player."""
    return [r for r in grammar.read(guess) if not (r.meaning.key and r.meaning.text[:1].islower())]


def _shortlist(model: Model, clip: Clip, grammar: Grammar, opening: str, guesses: list[str]) -> list[Reading]:
    """What sounds like a guess, and the single words that the model came nearest to beginning."""
    alike = [reading for guess in guesses for reading in readings_of(guess, grammar)]
    alike.sort(key=lambda reading: reading.doubt - reading.likeness)
    closest: dict[Meaning, Reading] = {}
    for reading in alike:
        closest.setdefault(reading.meaning.gist, reading)
    shortlist = list(closest.values())[:_MOST_PHRASES]
    if len(words(guesses[0])) <= 2:
        openings = model.openings(clip, grammar.language, opening=opening)
        singles = sorted(grammar.single_words, key=lambda word: -openings.of_any([word]))
        shortlist += [Reading(grammar.single_words[word], word, 0.0) for word in singles[:_MOST_SINGLE_WORDS]]
    return list({reading.meaning: reading for reading in reversed(shortlist)}.values())


def _written(reading: Reading, opening: str) -> str:
    return f"{reading.phrase if opening.endswith(',') else sentence(reading.phrase)}."
