"""A number or a name that was nearly caught is put to the table for a yes: "Was that four?"."""

from dataclasses import replace

from companion.host.conversation import asking, listening
from companion.host.state.dialogue import Pending
from companion.host.turn import Turn
from voices.heard import SIGN, Match, Part, Said

#: For each kind of question, the answers that are worth a check.
_KEYS = {"number": ("number", "numbers", "correction")} | dict.fromkeys(
    ("who", "stranger", "speaker", "wrong"), ("name",)
)
_MOST_CHECKS = 2


def as_meant(turn: Turn, said: Said) -> Said:
    """A "yes" to that question stands for what was nearly caught, and "no, three" for a three."""
    pending = _answered(turn, said)
    if pending is None or pending.nearly is None or not said.matches:
        return said
    offered, first = pending.nearly, said.matches[0]
    is_bare = first is said.pieces[0] and first.is_plain and first.key in ("yes", "no")
    rest = said.pieces[is_bare:]
    agrees = all(isinstance(piece, Match) and _values(piece) in ([], _values(offered)) for piece in rest)
    if is_bare and first.key == "yes" and agrees and "no" not in (match.key for match in said.matches):
        rest = (replace(offered, sureness="sure", parts=tuple(map(_sure, offered.parts))),)
    elif len(rest) == 1 and isinstance(rest[0], Match) and _corrects(rest[0]) and offered.key != "name":
        # It corrects the guess, and not the number that was taken down before it.
        [number] = (part for part in rest[0].parts if part.role == "number")
        parts = tuple(number if part.role == "number" else _sure(part) for part in offered.parts)
        rest = (replace(rest[0], key=offered.key, parts=parts),)
    elif not (rest and first.key == "no"):
        return said
    return replace(said, pieces=rest)


def checks(turn: Turn, said: Said) -> bool:
    """Whether it has been dealt with, by that question or by a "no" to it."""
    pending = _answered(turn, said)
    if pending is None or pending.resting:
        return False
    if pending.nearly and said.only:
        asking.end_check(turn)
        return said.only.key == "no"
    if not len(said.pieces) == len(said.matches) == 1 or pending.checks >= _MOST_CHECKS:
        return False
    match = said.matches[0]
    keys = _KEYS.get(pending.ask.kind, ())
    is_whole = not (match.open_start or match.open_end or "?" in match.values(SIGN))
    if not (match.key in keys and match.sureness == "near" and is_whole and len(_values(match)) == 1):
        return False
    # The question says only the number, so whose it is and what for must not be in doubt.
    if any(part.sureness != "sure" for part in match.parts if part.role in ("voter", "part")):
        return False
    if match.key == "name" and turn.seat_named(match.value("name")) is None:
        return False
    asking.check(turn, match)
    return True


def _answered(turn: Turn, said: Said) -> Pending | None:
    return turn.dialogue.pending if listening.answers_the_question(turn, said) else None


def _corrects(match: Match) -> bool:
    return match.key == "correction" and "?" not in match.values(SIGN)


def _values(match: Match) -> list[str]:
    return match.values("number") + match.values("name")


def _sure(part: Part) -> Part:
    return replace(part, sureness="sure")
