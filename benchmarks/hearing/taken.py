"""What a game would take from all that was heard."""

from collections.abc import Iterable

from voices.heard import Dictation, Heard, Match, OtherWords, Revision, Said


def phrases(reports: Iterable[Heard], *, called: bool) -> list[Match]:
    """The commands, or the answers, that would be acted on at once."""
    return [said.only for said in reports if isinstance(said, Said) and said.called == called and said.only]


def checked(reports: Iterable[Heard]) -> list[int]:
    """The numbers of which the table would be asked "Was that ...?"."""
    alone = (said.pieces[0] for said in reports if isinstance(said, Said) and len(said.pieces) == 1)
    near = (piece for piece in alone if isinstance(piece, Match) and piece.key and piece.sureness == "near")
    return [int(number) for match in near for number in match.values("number")]


def clues(reports: Iterable[Heard]) -> list[Dictation]:
    """In their final wording."""
    written = (heard.dictation if isinstance(heard, Revision) else heard for heard in reports)
    return [heard for heard in written if isinstance(heard, Dictation) and not heard.revising]


def in_short(heard: Heard) -> str:
    """Other words stand in brackets, and a doubtful part is followed by how doubtful it is."""
    if not isinstance(heard, Said):
        return f"{type(heard).__name__} {getattr(heard, 'text', '')}".strip()
    return " ".join(map(_piece, heard.pieces)) or "nothing"


def _piece(piece: Match | OtherWords) -> str:
    if isinstance(piece, OtherWords):
        return f"[{piece.text}]"
    doubts = [f"{part.value} {part.sureness}" for part in piece.parts if part.sureness != "sure"]
    return f"{piece.key}<{piece.text}>" + (
        f"({', '.join(doubts) or piece.sureness})" * (piece.sureness != "sure")
    )
