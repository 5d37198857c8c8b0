"""Making the most of an utterance that may have been several things."""

from collections.abc import Collection

from voices.messages import Heard, Reading


def readings_of(heard: Heard) -> tuple[Reading, ...]:
    if heard.readings or heard.kind not in ("command", "answer"):
        return heard.readings
    return (Reading(1.0, heard.key, heard.parts, heard.text),)


def chance_of(heard: Heard, keys: Collection[str]) -> float:
    """That it was any of these, whatever its names and numbers."""
    return sum(reading.chance for reading in readings_of(heard) if reading.key in keys)


def best_of(heard: Heard, keys: Collection[str]) -> Reading:
    matching = [reading for reading in readings_of(heard) if reading.key in keys]
    return max(matching, key=lambda reading: reading.chance)


def values(heard: Heard | Reading, role: str) -> list[str]:
    return [value for part, value in heard.parts if part == role]
