"""The few numbers that decide what was heard. `python -m benchmarks.hearing.fit` fits them."""

from dataclasses import dataclass


@dataclass
class Thresholds:
    """All are logarithms of probability."""

    #: How much less likely a word is for being no part of a live phrase.
    unread_word: float = 4.5
    #: The least that a name or a deciding word needs of its own sound, to be sure.
    own_sound: float = -4.0
    #: The least that another word needs to be sure, and that any needs to be worth a question.
    plain_sound: float = -6.0
    any_sound: float = -8.5
    #: The odds that a name needs against another in its place, and a number or a deciding word against one.
    rival_name: float = 0.5
    rival_word: float = 0.0
    #: The odds that a name or a deciding word needs against any word at all.
    any_word: float = -2.0
    #: The odds that a reading needs against one with another meaning.
    rival_reading: float = 1.0
    #: The odds of a question mark against a full stop with which a sentence is a question.
    question: float = -1.5
    #: What an answer of one word needs: of its own sound, and in odds against another.
    alone: float = -5.5
    rival_alone: float = 1.2
    #: How much more of those odds it needs against a number, in any language but English.
    more_abroad: float = 1.0
    #: In English, how much more a yes needs against a no: a short "no" can sound like "yeah".
    more_for_a_yes: float = 2.0


THRESHOLDS = Thresholds()
