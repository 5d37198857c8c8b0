"""The parts that a speech is played in: its chime, its sentences and the pauses between them."""

from voices.formats import clip_seconds, silent_clip
from voices.messages import Speech
from voices.speaking import chimes, duration, text
from voices.wire import Sentence

#: A clip that is ready, or a sentence that has yet to be synthesised.
SpeechPart = bytes | Sentence

_SLOWEST, _FASTEST = 0.5, 2.0
_SHORTEST_SECONDS = 0.5
_PAUSE_SECONDS = 0.16


def sentences(words: str, language: str, speed: float) -> list[Sentence]:
    """A long line is made piece by piece, so that it can begin before its end is ready."""
    speed = min(_FASTEST, max(_SLOWEST, speed))
    return [Sentence(piece, language, speed) for piece in text.split(text.plain(words))]


def parts_of(speech: Speech, remembered: bytes | None = None) -> list[SpeechPart]:
    parts: list[SpeechPart] = []
    if speech.chime:
        parts.append(chimes.clip(speech.chime))
    if speech.replay and remembered:
        return [*parts, remembered]
    for index, sentence in enumerate(sentences(speech.text, speech.language, speech.speed)):
        if index:
            parts.append(silent_clip(_PAUSE_SECONDS / sentence.speed))
        parts.append(sentence)
    return parts


def seconds_of(part: SpeechPart) -> float:
    if isinstance(part, bytes):
        return clip_seconds(part)
    return max(_SHORTEST_SECONDS, duration.seconds(part.text)) / part.speed
