"""Tells which of the live phrases was said: one search, and a second look where that leaves a doubt."""

from voices.hearing.grammar import Grammar
from voices.hearing.phonetics import sentence
from voices.hearing.recogniser import Spot, Verdict
from voices.hearing.tape import Clip
from voices.hearing.whisper.confidence import Opinion, opinion_of, pooled, verdict_of
from voices.hearing.whisper.model import LAST_WORD, Models, WhisperModel
from voices.hearing.whisper.search import most_tokens, search

_A_WORD_SECONDS = 2.0
_SHORT_SECONDS = 3.5
_BEAMS_FOR_SHORT, _BEAMS_FOR_LONG = 8, 5
# The chance of no words at all with which a sound is not asked about, and is not searched.
_MAYBE_WORDLESS, _WORDLESS = 0.2, 0.45
# There is no second look where the first gives all that is on offer less than this chance.
_HOPELESS = 0.01
# The weights of the first opinion, and of the more trusted one.
_FIRST, _TRUSTED = 0.5, 0.8
_SOUND_ALIKES = 2


def choose(models: Models, clip: Clip, grammar: Grammar, after: Spot | None) -> Verdict:
    no_words = 0.0
    if after is None and clip.duration <= _A_WORD_SECONDS:
        # Asked with no hint, since a hint can talk a model into hearing "yes" in a clatter of plates.
        no_words = models.main.begin(clip, grammar.language).chance_of_no_words
    if no_words > _WORDLESS:
        return Verdict()
    sifter = models.scout if grammar.occasion == "unasked" else None
    if sifter and _opinion(sifter, clip, grammar, after).on_offer < _HOPELESS:
        return Verdict()
    opinion = _opinion(models.main, clip, grammar, after)
    hopeless = opinion.on_offer < _HOPELESS and grammar.occasion != "called"
    if not (hopeless or opinion.is_settled):
        opinion = _with_a_second_look(opinion, models, clip, grammar, after)
    verdict = verdict_of(opinion, grammar)
    # The room's noise is not worth a "Sorry?".
    return verdict if verdict.likely or no_words < _MAYBE_WORDLESS else Verdict()


def _with_a_second_look(
    opinion: Opinion, models: Models, clip: Clip, grammar: Grammar, after: Spot | None
) -> Opinion:
    if grammar.occasion == "called" and clip.duration <= _SHORT_SECONDS:
        # After the wake phrase we are surely spoken to, so the model is told just what to expect.
        candidates = opinion.candidates
        if models.scout and not candidates:
            candidates = _opinion(models.scout, clip, grammar, after).candidates
        alike = " ".join(f"{sentence(plain)}." for plain in grammar.nearest(opinion.free_text, _SOUND_ALIKES))
        expecting = _opinion(models.main, clip, grammar, after, f"{alike} {candidates} {LAST_WORD}")
        return pooled([(opinion, _FIRST), (expecting, _TRUSTED)])
    # Over a whole sentence the expert would keep the table waiting.
    if models.expert and grammar.occasion == "asked" and clip.duration <= _A_WORD_SECONDS:
        return pooled([(opinion, _FIRST), (_opinion(models.expert, clip, grammar, after), _TRUSTED)])
    # In other languages the scout is too poor to have a say.
    if models.scout and grammar.language == "en":
        return pooled([(_opinion(models.scout, clip, grammar, after), _FIRST), (opinion, _TRUSTED)])
    return opinion


def _opinion(
    model: WhisperModel, clip: Clip, grammar: Grammar, after: Spot | None, expected: str = ""
) -> Opinion:
    hint = f"{grammar.hint} {expected}".strip()
    decoding = model.begin(clip, grammar.language, hint=hint, opening=after.text if after else "")
    beams = _BEAMS_FOR_SHORT if clip.duration <= _SHORT_SECONDS else _BEAMS_FOR_LONG
    outcome = search(decoding, grammar.graph, beams=beams, limit=most_tokens(clip))
    return opinion_of(outcome, grammar, model.vocabulary)
