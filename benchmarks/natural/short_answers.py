"""The numbers from 1 to 12, each said alone."""

from dataclasses import dataclass

from benchmarks.natural import kokoro, speech
from voices.hearing.audio.tape import Samples

_NUMBERS = {
    "en": "one two three four five six seven eight nine ten eleven twelve",
    "fr": "un deux trois quatre cinq six sept huit neuf dix onze douze",
    "es": "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
}


@dataclass(frozen=True)
class Answer:
    language: str
    voice: str
    number: int
    said: str


def load(part: str) -> list[Answer]:
    return [
        Answer(language, voice, number, f"{word.capitalize()}.")
        for language, words in _NUMBERS.items()
        for voice in kokoro.VOICES[part][language][-4:]
        for number, word in enumerate(words.split(), 1)
    ]


def sound(answer: Answer) -> Samples:
    return speech.in_living_room(answer.said, answer.voice, answer.language)
