"""The wording of each question. They are short, because people answer before the end."""

from companion.game.state import Seat
from companion.host.state.dialogue import Ask, Pending
from companion.host.turn import Turn
from companion.languages.words import Name, Phrase
from voices.heard import Match


def words(turn: Turn, ask: Ask, length: str = "") -> tuple[Phrase, ...]:
    view = turn.view
    length = length or turn.length
    match ask.kind:
        case "confirm":
            return _confirm(turn)
        case "who" if view.clue or view.mimed:
            return (turn.phrase("clue.who"),)
        case "who":
            return (turn.phrase("ask.teller"),)
        case "dials" if turn.scene.hears and all(p.dial for p in view.players if p.playing):
            return (turn.phrase(f"ask.set_dials.{length}"),)
        case "whose":
            return (turn.phrase("ask.whose_card", names=_side(turn, ask.seat)),)
        case "nearly":
            return (_nearly(turn, ask),)
        case "all_nearly":
            return _all_nearly(turn, ask)
        case "stranger":
            return (turn.phrase("ask.stranger", name=turn.written(ask.name)),)
        case "number":
            return (_number(turn, ask, length),)
        case "review":
            return _read_back(turn)
    return (turn.phrase(f"ask.{ask.kind}"),)


def check(turn: Turn, nearly: Match) -> tuple[Phrase, ...]:
    if number := nearly.value("number"):
        return (turn.phrase("ask.was_that_number", number=int(number)),)
    return (turn.phrase("ask.was_that_name", name=turn.name(turn.seat_named(nearly.value("name")))),)


def once_more(turn: Turn, pending: Pending) -> tuple[Phrase, ...]:
    ask = pending.ask
    if pending.nearly:
        return (*check(turn, pending.nearly), turn.phrase("confirm.yes_or_no"))
    if ask.kind == "confirm":
        return (turn.phrase("confirm.yes_or_no"),)
    if ask.kind in ("review", "all_nearly"):
        return (turn.phrase("ask.right"),)
    return (turn.phrase("ask.unsure"), *words(turn, ask, "short"))


def _confirm(turn: Turn) -> tuple[Phrase, ...]:
    view = turn.view
    confirmation = turn.dialogue.confirmation
    assert confirmation is not None
    key: str = confirmation.kind
    if key == "undo" and view.phase in ("cards", "ballot", "check", "open"):
        key = "undo_begun"
    elif key in ("replay", "end") and turn.correcting:
        key = f"{key}_correcting"
    question = confirmation.words or (turn.phrase(f"confirm.{key}", number=view.round),)
    if view.settings.confirm == "tap":
        return (*question, turn.phrase("confirm.tap"))
    return question


def _nearly(turn: Turn, ask: Ask) -> Phrase:
    names = tuple(name for seat in ask.seats for name in _side(turn, seat))
    if ask.owners == (turn.view.storyteller,) or turn.view.rules.mutual:
        return turn.phrase("ask.nearly_found", names=names)
    return turn.phrase("ask.nearly", names=names, name=turn.names(ask.owners))


def _all_nearly(turn: Turn, ask: Ask) -> tuple[Phrase, ...]:
    votes = []
    for owner in dict.fromkeys(ask.owners):
        seats = (seat for seat, chosen in zip(ask.seats, ask.owners, strict=True) if chosen == owner)
        names = tuple(name for seat in seats for name in _side(turn, seat))
        key = "reveal.found_it" if owner == turn.view.storyteller else "reveal.picked"
        votes.append(turn.phrase(key, names=names, name=turn.name(owner)))
    return (turn.phrase("ask.checking"), *votes, turn.phrase("ask.right"))


def _number(turn: Turn, ask: Ask, length: str) -> Phrase:
    if ask.given and ask.part == "votes":
        return turn.phrase("ask.second_vote")
    if ask.given:
        return turn.phrase("ask.other_card")
    player = turn.view.player(ask.seat)
    if player and player.skipped and ask.part == "cards":
        return turn.phrase("ask.absent_card", name=turn.name(ask.seat))
    # The first of each kind is asked in full, since it is no longer the same question.
    last = turn.draft.last_numbers
    if last and last.part == ask.part:
        length = "short"
    return turn.phrase(f"ask.{ask.part}.{length}", names=_side(turn, ask.seat))


def _side(turn: Turn, seat: Seat | None) -> tuple[Name, ...]:
    """A pair answers as one, unless it is the storyteller's, in which both have a card."""
    view = turn.view
    player = view.player(seat)
    if not view.rules.pairs or player is None or player.partner is None:
        return (turn.name(seat),)
    if view.storyteller in (seat, player.partner):
        return (turn.name(seat),)
    return (turn.name(seat), turn.name(player.partner))


def _read_back(turn: Turn) -> tuple[Phrase, ...]:
    votes = tuple(
        turn.phrase("ask.vote_of", name=turn.name(entry.seat), votes=entry.votes)
        for entry in turn.entries
        if entry.votes and entry.seat not in turn.draft.echoed
    )
    if not votes:
        return ()
    return (turn.phrase("ask.read_back", votes=votes),)
