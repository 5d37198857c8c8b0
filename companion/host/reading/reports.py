"""Whether an utterance is a report at all."""

from companion.host.reading import asides
from companion.host.reading.clauses import BARE_KEYS, KEYS
from companion.host.reading.sheet import Sheet
from voices.heard import Match, OtherWords, Said

_FEW_WORDS = 4


def is_report(said: Said, sheet: Sheet, language: str) -> bool:
    """`sheet` is the report so far, to which a few words can be an afterthought."""
    if any(_tells_of_votes(match, said) for match in said.matches):
        return True
    takes_back = any(match.values("withdraw") or match.values("oops") for match in said.matches)
    # "..., bar Leo": a name in a few words may be an exception that was not made out.
    is_brief = len(said.text.split()) <= _FEW_WORDS and not said.called
    named = [piece for piece in said.pieces if isinstance(piece, OtherWords) and piece.names]
    objects = bool(named) and not said.called and asides.read(OtherWords(said.text), language).objects
    return (takes_back or objects or (is_brief and bool(named))) and said.follows and sheet.latest is not None


def _tells_of_votes(match: Match, said: Said) -> bool:
    """A scrap of a longer sentence does not."""
    if match.key not in KEYS or len(match.values("end")) <= len(
        match.values("withdraw") + match.values("aside")
    ):
        return False
    if match.key in BARE_KEYS:
        return not (match.open_start or match.open_end) and (len(said.pieces) == 1 or not said.called)
    return not (match.open_start or match.open_end) or 2 * len(match.text) >= len(said.text)
