"""What speaks for each word of a transcript: its own sound, and what else could have stood in its place.

Nothing here depends on how well the rest of the sentence fits, or on which rivals a search happened to keep.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

import numpy as np

from voices.heard import Sureness
from voices.hearing.grammar.expressions import SPACE
from voices.hearing.grammar.letters import fold
from voices.hearing.grammar.phonetics import WORD
from voices.hearing.grammar.phrases import Grammar
from voices.hearing.grammar.pieces import Word, with_values, words_of
from voices.hearing.whisper.captions import blanked
from voices.hearing.whisper.projection import Floats
from voices.hearing.whisper.search import likeliest
from voices.hearing.whisper.thresholds import THRESHOLDS, Thresholds
from voices.hearing.whisper.vocabulary import Vocabulary

_RIVALS = 40
_NEGLIGIBLE = -14.0
_MOST_MADE_UP = 1.5
# A plain word that is this likely as it is spelt needs no look at its rivals.
_BEYOND_DOUBT = -1.5


@dataclass(frozen=True)
class Evidence:
    """Logarithms of probability, and of odds."""

    word: Word
    #: A `deciding` word is one on which the meaning turns, or one that is unlike what was freely heard.
    kind: Literal["name", "number", "deciding", "plain", "alone"]
    own_sound: float
    #: Against the likeliest word in its place, and against the likeliest name or deciding word there.
    any_word: float
    rival_word: float
    #: Against the likeliest reading that has another meaning, and other words here.
    rival_reading: float = inf
    #: For a question mark, where it has a full stop.
    question: float = -inf

    @property
    def is_weighty(self) -> bool:
        """Whether it is worth a second pass."""
        return self.kind in ("name", "number", "deciding")

    def sureness(self, least: Thresholds = THRESHOLDS) -> Sureness:
        if self.own_sound < least.any_sound:
            return "unsure"
        if self.kind == "alone":
            # A long lead makes up for a faint sound, such as any lone word has outside English.
            spare = self.rival_reading - least.rival_alone
            borne_out = spare >= 0 and self.own_sound + min(spare, _MOST_MADE_UP) >= least.alone
        elif self.kind == "plain":
            borne_out = self.rival_word >= least.own_sound and self.own_sound >= least.plain_sound
        else:
            needed = least.rival_name if self.kind == "name" else least.rival_word
            borne_out = self.own_sound >= least.own_sound and self.rival_word >= needed
            borne_out &= self.kind == "number" or self.any_word >= least.any_word
        return "sure" if borne_out and self.rival_reading >= least.rival_reading else "near"

    def beside(self, unled: "Evidence") -> "Evidence":
        """A hint draws a stranger's name towards a player's. So half the say goes to a pass with no hint."""
        question = (self.question + unled.question) / 2
        if not self.is_weighty:
            return replace(self, question=question)
        return replace(
            self,
            question=question,
            own_sound=(self.own_sound + unled.own_sound) / 2,
            any_word=(self.any_word + unled.any_word) / 2,
            rival_word=(self.rival_word + unled.rival_word) / 2,
        )

    @property
    def judged(self) -> Word:
        """What may well be a question is written as one."""
        after = "? " if self.question > THRESHOLDS.question else self.word.after
        return replace(self.word, after=after, sureness=self.sureness())


def evidence_for(
    tokens: Sequence[int], rows: Floats, vocabulary: Vocabulary, grammar: Grammar
) -> list[Evidence]:
    """`rows` has the log probabilities of all tokens, in the place of each of these."""
    text = blanked(vocabulary.text(tokens))
    ends = [len(vocabulary.text(tokens[: index + 1])) for index in range(len(tokens))]
    words = with_values(words_of(text), grammar)
    found = []
    for word, span in zip(words, WORD.finditer(text), strict=True):
        first = next(index for index, end in enumerate(ends) if end > span.start())
        last = next(index for index, end in enumerate(ends) if end >= span.end())
        own = slice(first, last + 2)
        evidence = _weighed(word, tokens[own], rows[own], vocabulary, grammar)
        if evidence.kind == "name" and tokens[first] not in vocabulary.names:
            text = _respelt(word, tokens[first : last + 1], rows[first], vocabulary, grammar)
            evidence = replace(evidence, word=replace(evidence.word, text=text))
        found.append(evidence)
    return found


def _weighed(
    word: Word, tokens: Sequence[int], rows: Floats, vocabulary: Vocabulary, grammar: Grammar
) -> Evidence:
    """The last of the tokens is the one after the word, in whose place the word might have gone on."""
    kind = _kind_of(word, grammar)
    asks = np.logaddexp.reduce(rows[-1][vocabulary.question_marks]) - rows[-1][vocabulary.full_stop]
    question = float(asks) if word.sign == "." else -inf
    as_spelt = float(rows[range(len(tokens)), tokens].sum())
    if kind == "plain" and as_spelt > _BEYOND_DOUBT:
        return Evidence(word, kind, as_spelt, as_spelt, as_spelt, question=question)
    spellings = grammar.spellings(word.value or word.text)
    own_sound, any_word, rival_word, letters = 0.0, inf, inf, ""
    for index, (token, row) in enumerate(zip(tokens, rows, strict=True)):
        is_over = letters == fold(word.text) and index > 0
        state = spellings.walk(spellings.start, letters)
        own, others, rivals = [float(row[token])], [_NEGLIGIBLE], [_NEGLIGIBLE]
        for other in likeliest(row[: vocabulary.end + 1], _NEGLIGIBLE, _RIVALS):
            more = vocabulary.letters[other] or SPACE
            if other == token or (more == SPACE and not index and other != vocabulary.end):
                continue
            # "Grand Par" is the sound of "Grandpa".
            is_split = kind == "name" and index > 0 and not is_over and more != SPACE
            reached = state and spellings.walk(state, more.lstrip(SPACE) if is_split else more)
            if (is_over and more.startswith(SPACE)) or (reached and spellings.may_end(reached)):
                own.append(float(row[other]))
            # The beginning of another spelling is neither. But "did" is not the beginning of "didn't".
            elif not reached or kind == "deciding":
                others.append(float(row[other]))
                if (
                    (index and kind != "plain")
                    or other in vocabulary.names
                    or more.strip() in grammar.deciding
                ):
                    rivals.append(float(row[other]))
        share = float(np.logaddexp.reduce(own))
        own_sound += 0 if is_over else share
        any_word, rival_word = min(any_word, share - max(others)), min(rival_word, share - max(rivals))
        letters += (vocabulary.letters[token] or "").strip()
    return Evidence(word, kind, own_sound, any_word, rival_word, question=question)


def _respelt(word: Word, tokens: Sequence[int], row: Floats, vocabulary: Vocabulary, grammar: Grammar) -> str:
    """For a name that the model has written with no token that begins one."""
    if word.value not in grammar.question.names:
        # A common word has a capital only for beginning a sentence, and is no stranger's name.
        return word.text.lower() if len(tokens) == 1 and tokens[0] in vocabulary.common else word.text
    # "Meers" is "Mia's", if that was all but written.
    own = vocabulary.tokens(word.value)
    is_by_sound = word.text[0].isupper() and not fold(word.text).startswith(fold(word.value))
    if is_by_sound and " " not in word.value and own and row[own[0]] > row[tokens[0]] + THRESHOLDS.own_sound:
        return word.value + "'s" * (word.text[-1] in "sz" and not word.value.endswith("s"))
    return word.text


def _kind_of(word: Word, grammar: Grammar) -> Literal["name", "number", "deciding", "plain"]:
    if word.value.isdecimal() or (not word.value and grammar.is_a_number(word.text)):
        return "number"
    if word.value:
        return "name"
    return "deciding" if fold(word.text) in grammar.deciding else "plain"
