"""What a sentence that fits no phrase may mean. Plain data, safe to import anywhere."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Guess:
    """It goes by the sentence's likeness to `Question.samples`."""

    key: str
    #: About 1 for a sample's own words, and about 0 for no likeness.
    closeness: float
    #: The sentence's names and terms, and the sample's marks, as (role, value).
    parts: tuple[tuple[str, str], ...] = ()
    #: Which clause it is of, where a sentence asks for several things.
    clause: int = 0
