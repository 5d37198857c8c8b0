"""Turns a finished utterance into a report: a command, an answer or free speech."""

from dataclasses import dataclass, replace
from math import inf

from voices.heard import SIGN, Dictation, LeadIn, Match, Said, weakest
from voices.hearing.audio.tape import Clip, seconds
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.phonetics import words
from voices.hearing.grammar.phrases import EXCLAIMED, Grammar, answers_of, commands_of
from voices.hearing.grammar.pieces import Word, pieces_of, place_after, text_of
from voices.hearing.grammar.templates import FREE_SLOTS
from voices.hearing.recogniser import Recogniser, Reviser, Spot, Transcript
from voices.hearing.turns.free_speech import dangles, end_of_lead_in, tidy
from voices.meaning.guessing import Guesser
from voices.messages import Question

#: How long an utterance may run on.
LONGEST = seconds(25)
_SHORT_ANSWER = seconds(5)
#: No utterance is over after a shorter pause.
SHORTEST_WAIT = seconds(0.45)

_AFTER_A_FEW_WORDS = seconds(0.72)
_AFTER_A_SENTENCE = seconds(1.1)
_FOR_THE_REST = seconds(2.3)
_FOR_THOUGHT = seconds(2.0)
_FEW_WORDS = 7
_SHORTEST_HUM = seconds(1.2)
_UNSURE_WORDS = 4
_LONG_FOR_A_WORD_SECONDS = 4.0
# In unread words: more than it costs to begin a phrase, and less than a stranger's name.
_NO_MORE = 0.5
_MOST_READINGS = 5


@dataclass(frozen=True)
class Reply:
    """What to report if the speaker says no more for `wait` samples."""

    heard: Said | Dictation | LeadIn | None = None
    wait: int = SHORTEST_WAIT
    #: All the words that were made out.
    text: str = ""
    #: How many of them fit no phrase, nor the beginning of one. Infinite where the last does not.
    unread: float = inf

    def goes_on_from(self, shorter: "Reply") -> bool:
        """Whether it has more words, and they all fit."""
        return len(words(self.text)) > len(words(shorter.text)) and self.unread < shorter.unread + _NO_MORE


def command(recogniser: Recogniser, clip: Clip, question: Question, after: Spot | None) -> Reply:
    grammar = commands_of(question)
    heard = recogniser.listen(clip, grammar, after)
    said = said_of(heard, question, called=True)
    # A stray word may be a cough or a neighbour, so the command is still awaited.
    stray = len(words(tidy(said.text, question))) < 2 and not said.matches
    if not said.only and (stray or (after and not after.followed)):
        return Reply(wait=_wait(heard, said, grammar, question))
    return Reply(said, _wait(heard, said, grammar, question), said.text, _unread(heard, said, grammar))


def answer(
    recogniser: Recogniser, clip: Clip, question: Question, *, near: bool, follows: bool, at_once: bool
) -> Reply:
    """Only what was said `near` is asked about: a "Sorry?" to the room's noise would talk over the answer.

    A word that comes `at_once` after the question is, whatever it sounded like.
    """
    grammar = answers_of(question)
    if not question.answers or len(clip.samples) > (LONGEST if grammar.open_ended else _SHORT_ANSWER):
        return Reply()
    heard = recogniser.listen(clip, grammar)
    # A model may write only the first word of a long sentence: "For" of "For many years...".
    if len(heard) == 1 and clip.without_pauses().duration > _LONG_FOR_A_WORD_SECONDS:
        heard = [replace(heard[0], sureness=weakest((heard[0].sureness, "near")))]
    said = said_of(heard, question, called=False)
    is_misheard = at_once and question.prompted and not _is_only_a_murmur(heard, said)
    said = replace(said, attempt=(said.attempt or is_misheard) and near)
    return Reply(
        said if said.matches or said.attempt or follows else None,
        _wait(heard, said, grammar, question),
        said.text,
        _unread(heard, said, grammar),
    )


def said_of(heard: list[Word], question: Question, *, called: bool) -> Said:
    pieces = pieces_of(heard, commands_of(question) if called else answers_of(question))
    tried = any(isinstance(piece, Match) and not piece.values(EXCLAIMED) for piece in pieces)
    attempt = called or (question.prompted and tried and len(heard) <= _UNSURE_WORDS)
    return Said(question.id, pieces, called, attempt)


def with_guesses(said: Said, question: Question, guesser: Guesser) -> Said:
    """A phrase with a free slot fits much that means something else."""
    is_clear = said.only and not any(said.only.values(role) for role in FREE_SLOTS)
    return replace(said, guesses=guesser.guess(question, said.text)) if said.called and not is_clear else said


def dictation(
    recogniser: Recogniser, clip: Clip, question: Question, after: Spot | None, sound: int
) -> Reply:
    """`sound` is for how long the speaker made any."""
    language = question.dictation_language or question.language
    transcript = Transcript()
    if question.revise and isinstance(recogniser, Reviser) and recogniser.revises(language):
        transcript = recogniser.glance(clip, language, after)
    # A glance may miss every word, and a clue with none is taken for a mimed one.
    revising = bool(transcript.text)
    transcript = transcript if revising else recogniser.transcribe(clip, language, after)
    heard = replace(_written(question, transcript), revising=revising)
    if not heard.text:
        return Reply(LeadIn(question.id)) if heard.announced else wordless(question, sound)
    if dangles(transcript.text, question):
        return Reply(heard, _FOR_THOUGHT, heard.text)
    brief = len(words(heard.text)) <= _FEW_WORDS and not transcript.trails_off
    return Reply(heard, _AFTER_A_FEW_WORDS if brief else _AFTER_A_SENTENCE, heard.text)


def revision(
    reviser: Reviser, clip: Clip, question: Question, after: Spot | None, first: Dictation
) -> Dictation:
    """Where the closer look finds no words, the first guess stands, as a doubtful one."""
    closer = _written(question, reviser.revise(clip, question.dictation_language or question.language, after))
    revised = replace(first, revising=False, confident=False)
    if not closer.text:
        return revised
    return replace(revised, text=closer.text, confident=closer.confident, readings=closer.readings)


def wordless(question: Question, sound: int) -> Reply:
    """A sound with no words is a clue only if it outlasts a cough or a chime."""
    if sound < _SHORTEST_HUM:
        return Reply(wait=_AFTER_A_FEW_WORDS)
    return Reply(Dictation(question.id, confident=False), _FOR_THOUGHT)


def _is_only_a_murmur(heard: list[Word], said: Said) -> bool:
    """An "um", or plainly an "oh" or a "wait"."""
    exclaimed = (
        isinstance(piece, Match) and piece.values(EXCLAIMED) and piece.is_plain for piece in said.pieces
    )
    return bool(heard) and all(exclaimed)


def _written(question: Question, transcript: Transcript) -> Dictation:
    readings: dict[str, str] = {}
    for guess, _ in transcript.readings:
        if text := tidy(guess, question):
            readings.setdefault(fold(text).replace(" ", ""), text)
    return Dictation(
        question.id,
        text=tidy(transcript.text, question),
        confident=transcript.confident,
        announced=end_of_lead_in(transcript.text, question) > 0,
        readings=tuple(readings.values())[:_MOST_READINGS],
    )


def _unread(heard: list[Word], said: Said, grammar: Grammar) -> float:
    place = place_after(heard, grammar)
    return place.cost if said.matches and (place.is_unfinished or isinstance(said.pieces[-1], Match)) else inf


def _wait(heard: list[Word], said: Said, grammar: Grammar, question: Question) -> int:
    # "For" alone is a four; "I voted for" is not.
    if len(heard) == 1 and said.only:
        return SHORTEST_WAIT
    # A model will round off a sentence that has stopped short, with a word for which there was no sound.
    rounded_off = (
        grammar.open_ended and bool(said.matches) and (heard[-1].sureness != "sure" or heard[-1].sign == ",")
    )
    # A list of new names with no "and" before the last is likely to go on.
    roles = [part.role for match in said.matches[-1:] for part in match.parts if part.role != SIGN]
    if said.called and roles[-2:] == ["word", "word"]:
        return _FOR_THE_REST
    if rounded_off or place_after(heard, grammar).is_unfinished or dangles(text_of(heard), question):
        return _FOR_THE_REST if said.called or grammar.open_ended else _AFTER_A_SENTENCE
    is_a_list = (
        grammar.open_ended and 1 < len(heard) <= _UNSURE_WORDS and all(word.sign for word in heard[:-1])
    )
    # One word that was not made out may be the first name of a report.
    if is_a_list or not (said.matches or said.called or (said.attempt and not grammar.open_ended)):
        return _AFTER_A_SENTENCE
    # Whoever says much takes a breath in the middle of it.
    is_long = len(heard) > _UNSURE_WORDS or (said.called and not said.only)
    return _AFTER_A_FEW_WORDS if is_long else SHORTEST_WAIT
