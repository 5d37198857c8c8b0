"""Reads a transcript as one of a question's phrases, by sound."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import cycle, product

import numpy as np

from voices.hearing.sounds import ends_of_words, likeness, sentence, sound, words
from voices.messages import Choice, Question

_SLOT = re.compile(r"\{(name|number|text)\}")
# In a sound key a filled slot stands as a mark that no word can yield.
_MARKS = {"name": "@@", "number": "##", "text": ""}
_FAINT = 0.5
_FREE_WORD = 0.03
_MOST_WORDS = 24
_LONGEST_TEXT = 4


@dataclass(frozen=True)
class Meaning:
    """The key is empty for a reply that is not on offer; the text then holds it."""

    key: str
    name: str | None = None
    number: int | None = None
    text: str = ""

    @property
    def gist(self) -> "Meaning":
        """The same for every spelling of its free text."""
        return replace(self, text="") if self.key else self


@dataclass(frozen=True)
class Reading:
    """One way to take what was said: as `phrase`, which sounds this much like it."""

    meaning: Meaning
    phrase: str
    likeness: float = 1.0
    #: What the words left over take away from that.
    doubt: float = 0.0


@dataclass(frozen=True)
class _Filling:
    slot: str
    value: str
    spelling: str
    first: int
    after: int
    likeness: float


@dataclass(frozen=True)
class Grammar:
    """The phrases that are live, with the names and numbers that can fill them."""

    choices: tuple[Choice, ...]
    language: str = "en"
    #: With none, any word passes for a name.
    names: tuple[str, ...] = ()
    numbers: tuple[Choice, ...] = ()
    fillers: tuple[str, ...] = ()
    #: Whether other talk may come before or after the phrase.
    amid_talk: bool = False
    #: False where most of what is heard will be other talk.
    expected: bool = True

    @cached_property
    def hint(self) -> str:
        """A few phrases that show what to expect: one for each choice, and every name and number."""
        names = [name for name in self.names if sound(name)]
        numbers = [number.phrases[0] for number in self.numbers]
        fillings = {"name": cycle(names), "number": cycle(numbers), "text": cycle(names or [""])}
        firsts = [choice.phrases[0] for choice in self.choices if choice.key and choice.phrases]
        samples = [
            _SLOT.sub(lambda slot: next(fillings[slot[1]], ""), phrase).strip()
            for phrase in firsts
            if names or "{name}" not in phrase
        ]
        if "{number}" in firsts:
            # Or "card two" would be pressed into one word.
            longer = next(choice.phrases[1:3] for choice in self.choices if choice.phrases[0] == "{number}")
            samples += numbers + [phrase.replace("{number}", next(fillings["number"])) for phrase in longer]
        samples += names if any("{name}" in phrase for phrase in firsts) else []
        samples += [phrase for choice in self.choices if not choice.key for phrase in choice.phrases]
        # In their own order, numbers would have a model count on.
        return " ".join(f"{sentence(sample)}." for sample in sorted(set(samples)) if sample)

    @property
    def wants_a_name(self) -> bool:
        return any("{name}" in choice.phrases for choice in self.choices)

    @cached_property
    def single_words(self) -> dict[str, Meaning]:
        """Each phrase of one word, in lower case and in every spelling, with what it means."""
        found: dict[str, Meaning] = {}
        numbers = {number.phrases[0]: (number.key, *number.phrases) for number in self.numbers}
        for reading in self.sentences():
            if len(words(reading.phrase)) == 1:
                for spelling in numbers.get(reading.phrase, [reading.phrase.lower()]):
                    found.setdefault(spelling, reading.meaning)
        return found

    def sentences(self) -> Iterator[Reading]:
        """Everything that can be said, phrases with free text aside."""
        spellings = {
            "name": [(name, name) for name in self.names if sound(name)],
            "number": [(number.key, phrase) for number in self.numbers for phrase in number.phrases[:1]],
            "text": [],
        }
        for choice in self.choices:
            for phrase in choice.phrases:
                slots = _SLOT.findall(phrase)
                for picks in product(*(spellings[slot] for slot in slots)):
                    yield _fill(choice.key, phrase, dict(zip(slots, picks, strict=True)))

    def read(self, transcript: str, most: int = 4) -> list[Reading]:
        """The closest reading for each of the closest meanings, best first."""
        said = words(transcript)[:_MOST_WORDS]
        names, numbers = self._names_in(said), self._numbers_in(said)
        best: dict[Meaning, tuple[float, Reading]] = {}
        for first, after, doubt in self._spans(transcript, said):
            inside = [
                [f for f in found if first <= f.first and f.after <= after] for found in (names, numbers)
            ]
            rest = [
                _Filling("text", text := " ".join(said[cut:after]), text, cut, after, 0.95)
                for cut in range(max(first + 1, after - _LONGEST_TEXT), after)
            ]
            for picks in product([None, *inside[0]], [None, *inside[1]], [None, *rest]):
                fillings = sorted((pick for pick in picks if pick), key=lambda filling: filling.first)
                for reading in self._closest(said, first, after, fillings):
                    # Free text fits anything, so it gets only the words that the phrase leaves over.
                    rank = (
                        reading.likeness - doubt - _FREE_WORD * sum(f.after - f.first for f in picks[2:] if f)
                    )
                    if rank > best.get(reading.meaning.gist, (_FAINT,))[0]:
                        best[reading.meaning.gist] = rank, replace(reading, doubt=doubt)
        return [reading for _, reading in sorted(best.values(), key=lambda pair: -pair[0])[:most]]

    @cached_property
    def _shapes(self) -> dict[tuple[str, ...], tuple[list[str], list[tuple[str, str]]]]:
        """For each order of slots: its phrases' sound keys, and each phrase with its choice's key."""
        shapes: dict[tuple[str, ...], tuple[list[str], list[tuple[str, str]]]] = defaultdict(lambda: ([], []))
        for choice in self.choices:
            for phrase in choice.phrases:
                parts = _SLOT.split(phrase)
                keys, phrases = shapes[tuple(parts[1::2])]
                keys.append("".join(_MARKS[part] if i % 2 else sound(part) for i, part in enumerate(parts)))
                phrases.append((choice.key, phrase))
        return dict(shapes)

    def _closest(
        self, said: list[str], first: int, after: int, fillings: list[_Filling]
    ) -> Iterator[Reading]:
        shape = self._shapes.get(tuple(filling.slot for filling in fillings))
        key, position = "", first
        for filling in fillings:
            if filling.first < position:
                return
            key += sound(" ".join(said[position : filling.first])) + _MARKS[filling.slot]
            position = filling.after
        if shape is None:
            return
        scores = likeness([key + sound(" ".join(said[position:after]))], shape[0])[0]
        fit = float(np.prod([filling.likeness for filling in fillings]))
        values = {filling.slot: (filling.value, filling.spelling) for filling in fillings}
        for index in np.argsort(-scores, kind="stable")[:4]:
            reading = _fill(shape[1][index][0], shape[1][index][1], values)
            yield replace(reading, likeness=float(scores[index]) * fit)

    def _spans(self, transcript: str, said: list[str]) -> Iterator[tuple[int, int, float]]:
        """Where a phrase may lie, each with the doubt that the words left over cast on it."""
        starts, ends = {0: 0.0}, {len(said): 0.0}
        fillers = {sound(filler) for filler in self.fillers}
        padding = [
            (index, size)
            for index, size in product(range(len(said)), (1, 2, 3))
            if sound(" ".join(said[index : index + size])) in fillers
        ]
        for index, size in sorted(padding):
            if index in starts:
                starts[index + size] = 0.01
        for index, size in sorted(padding, reverse=True):
            if index + size in ends:
                ends[index] = 0.01
        if self.amid_talk:
            for index, end in enumerate(ends_of_words(transcript)[: len(said)], 1):
                if transcript[end : end + 1] in tuple(".?!,"):
                    starts.setdefault(index, 0.1)
                    ends.setdefault(index, 0.06)
                elif index >= min(starts) + 3:
                    ends.setdefault(index, 0.12)
        for (first, early), (after, late) in product(starts.items(), ends.items()):
            if 0 < after - first <= 12:
                yield first, after, early + late

    def _names_in(self, said: list[str]) -> list[_Filling]:
        if not self.names:
            return [_Filling("name", word, word, i, i + 1, 0.9) for i, word in enumerate(said)]
        # A player with two names may be called by either.
        forms = [(name, form) for name in self.names for form in dict.fromkeys([name, *words(name)])]
        return _find("name", forms, said, longest=3)

    def _numbers_in(self, said: list[str]) -> list[_Filling]:
        forms = [(number.key, form) for number in self.numbers for form in (*number.phrases, number.key)]
        spelling = {number.key: (*number.phrases, number.key)[0] for number in self.numbers}
        return [
            replace(found, spelling=spelling[found.value])
            for found in _find("number", forms, said, longest=1)
            # 11 is no more like 1 than any other number is.
            if not said[found.first].isdigit() or said[found.first] == found.value
        ]


def _find(slot: str, forms: Sequence[tuple[str, str]], said: list[str], longest: int) -> list[_Filling]:
    spans = [(a, b) for a in range(len(said)) for b in range(a + 1, min(a + longest, len(said)) + 1)]
    if not spans or not forms:
        return []
    scores = likeness([sound(" ".join(said[a:b])) for a, b in spans], [sound(form) for _, form in forms])
    found = [
        _Filling(slot, value, spelling, first, after, float(score))
        for (first, after), row in zip(spans, scores, strict=True)
        for (value, spelling), score in zip(forms, row, strict=True)
        if score > _FAINT
    ]
    return sorted(found, key=lambda filling: -filling.likeness)[:6]


def _fill(key: str, phrase: str, values: dict[str, tuple[str, str]]) -> Reading:
    """`values` holds each slot's value and its spelling."""
    value = {slot: pair[0] for slot, pair in values.items()}
    number = int(value["number"]) if "number" in value else None
    meaning = Meaning(key, value.get("name"), number, value.get("text", "") if key else phrase)
    return Reading(meaning, _SLOT.sub(lambda match: values[match[1]][1], phrase))


@lru_cache(maxsize=16)
def _plain(choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
    def expand(template: str) -> list[str]:
        group = re.search(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]", template)
        if group is None:
            return [" ".join(template.split())]
        options = group[1].split("|") if group[1] is not None else ["", *group[2].split("|")]
        return [p for o in options for p in expand(template[: group.start()] + o + template[group.end() :])]

    def simple(template: str) -> bool:
        return len(template) < 160 and not re.search(r"[+*:=]|\{word", template)

    return tuple(Choice(c.key, tuple(p for t in c.phrases if simple(t) for p in expand(t))) for c in choices)


_shared = lru_cache(maxsize=16)(Grammar)


def commands_of(question: Question) -> Grammar:
    return _shared(
        _plain(question.commands), question.language, question.names, question.numbers, question.fillers, True
    )


def answers_of(question: Question) -> Grammar:
    choices = (*_plain(question.answers), Choice("", question.wrong_answers + question.interjections))
    return _shared(
        choices,
        question.language,
        question.names,
        question.numbers,
        question.fillers,
        False,
        question.prompted,
    )
