"""Finds the players whose names an engine has no word for."""

from voices.heard import UnknownNames
from voices.hearing.grammar.phonetics import words
from voices.hearing.recogniser import Recogniser
from voices.messages import Question


class NameCheck:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._told: list[str] = []

    def news(self, question: Question) -> list[UnknownNames]:
        """Each is told once while they sit at the table."""
        unknown = [name for name in question.names if not self._can_hear(name, question)]
        new = tuple(name for name in unknown if name not in self._told)
        self._told = unknown
        return [UnknownNames(question.id, new)] if new else []

    def _can_hear(self, name: str, question: Question) -> bool:
        """A player may be called by any one word of their name, or of how it is said."""
        said_as = (
            form for choice in question.pronunciations if choice.key == name for form in choice.phrases
        )
        said = words(" ".join([name, *said_as]))
        return not said or any(map(self._recogniser.knows, said))
