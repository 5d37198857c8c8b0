"""Tells which of the live phrases was said: one search, and further looks where that leaves a doubt."""

from functools import cache

from voices.hearing.audio.tape import Clip
from voices.hearing.grammar.phonetics import sentence
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.recogniser import Spot, Verdict
from voices.hearing.whisper.agreement import FreeText, bears_out
from voices.hearing.whisper.confidence import Opinion, opinion_of, pooled, verdict_of
from voices.hearing.whisper.model import LAST_WORD, Models, WhisperModel
from voices.hearing.whisper.search import most_tokens, search

# A few bars of music can pass for a word too.
_A_SOUND_SECONDS = 4.0
_SHORT_SECONDS = 3.5
_BEAMS_FOR_SHORT, _BEAMS_FOR_LONG = 8, 5
# The chance of no words at all with which a sound is not asked about, and is not searched.
_MAYBE_WORDLESS, _WORDLESS = 0.2, 0.45
# There is no second look where the first gives all that is on offer less than this chance.
_HOPELESS = 0.01
# Talk that nobody asked for gets past the scout with this chance.
_SIFTED_OUT = 0.0001
# The weights of the first opinion, and of the more trusted one.
_FIRST, _TRUSTED = 0.5, 0.8
_BESIDE_THE_EXPERT, _EXPERT = 0.4, 0.9
_SOUND_ALIKES = 2


def choose(models: Models, clip: Clip, grammar: Grammar, after: Spot | None) -> Verdict:
    no_words = 0.0
    if after is None and clip.duration <= _A_SOUND_SECONDS:
        # Asked with no hint, since a hint can talk a model into hearing "yes" in a clatter of plates.
        no_words = models.main.begin(clip, grammar.language).chance_of_no_words
    if no_words > _WORDLESS:
        return Verdict()
    opinion = _considered(models, clip, grammar, after)
    verdict = verdict_of(opinion, grammar) if opinion else Verdict()
    # The room's noise is not worth a "Sorry?".
    return verdict if verdict.likely or no_words < _MAYBE_WORDLESS else Verdict()


def _considered(models: Models, clip: Clip, grammar: Grammar, after: Spot | None) -> Opinion | None:
    """Nothing, where the scout takes it for other talk."""
    scout, main, expert = models

    @cache
    def ask(model: WhisperModel) -> Opinion:
        return _opinion(model, clip, grammar, after)

    hope = 0.0
    if scout and grammar.occasion == "unasked":
        hope = ask(scout).on_offer
        if hope < _SIFTED_OUT:
            return None
    first = ask(main)
    spoken_to = grammar.occasion == "called"
    hopeless = max(hope, first.on_offer) < _HOPELESS and not (spoken_to and first.free.text)
    if hopeless or first.is_settled:
        return first
    if spoken_to and clip.duration <= _SHORT_SECONDS:
        # We are surely meant, so the model is told just what to expect.
        adviser = first if first.is_sure else ask(expert or main)
        expecting = _opinion(main, clip, grammar, after, _expected(grammar, first, adviser), first.free)
        # A model finds what it is told to expect. That may mend a word, but not make another sentence.
        grounded = adviser.is_sure or bears_out(first.free, expecting.likeliest, grammar)
        both = pooled([(first, _FIRST), (expecting, _TRUSTED)]) if grounded else first
        if both.is_sure or not expert:
            return both
        return pooled([(both, _BESIDE_THE_EXPERT), (ask(expert), _EXPERT)])
    # The expert is slow, but quicker than saying it all again.
    if expert:
        return pooled([(first, _BESIDE_THE_EXPERT), (ask(expert), _EXPERT)])
    # In other languages the scout is too poor to have a say.
    if scout and grammar.language == "en":
        return pooled([(ask(scout), _FIRST), (first, _TRUSTED)])
    return first


def _expected(grammar: Grammar, first: Opinion, adviser: Opinion) -> str:
    alike = " ".join(f"{sentence(plain)}." for plain in grammar.nearest(first.free.text, _SOUND_ALIKES))
    return f"{alike} {adviser.candidates} {LAST_WORD}"


def _opinion(
    model: WhisperModel,
    clip: Clip,
    grammar: Grammar,
    after: Spot | None,
    expected: str = "",
    unled: FreeText | None = None,
) -> Opinion:
    hint = f"{grammar.hint} {expected}".strip()
    decoding = model.begin(clip, grammar.language, hint=hint, opening=after.text if after else "")
    beams = _BEAMS_FOR_SHORT if clip.duration <= _SHORT_SECONDS else _BEAMS_FOR_LONG
    outcome = search(decoding, grammar.graph, beams=beams, limit=most_tokens(clip))
    return opinion_of(outcome, grammar, model.vocabulary, unled)
