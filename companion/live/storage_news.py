"""Saying what has befallen the file of games."""

from companion.languages.words import Phrase, Value
from companion.table.salvage import Salvage


def damage_report(salvaged: Salvage) -> Phrase:
    lost = []
    if salvaged.games:
        lost.append(_phrase("games", count=len(salvaged.games), games=salvaged.games))
    if salvaged.pictures:
        lost.append(_phrase("pictures", count=salvaged.pictures))
    if salvaged.seats:
        lost.append(_phrase("seats"))
    if salvaged.people:
        lost.append(_phrase("people"))
    if not salvaged.kept:
        return _phrase("nothing_saved")
    saved = _phrase("salvaged", count=salvaged.kept)
    return _phrase("lost", saved=saved, lost=tuple(lost)) if lost else saved


def _phrase(key: str, **params: Value) -> Phrase:
    return Phrase(f"narration.storage.{key}", params)
