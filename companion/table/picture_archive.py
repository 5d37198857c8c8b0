"""Reading stored pictures, also while another process plays."""

from collections.abc import Callable
from pathlib import Path

from companion.table import pictures
from companion.table.archive import Archive


class PictureArchive:
    def __init__(self, folder: Path, on_damage: Callable[[], None] = lambda: None) -> None:
        self._archive = Archive(folder, on_damage)

    def sets(self, game: int) -> dict[int, str]:
        with self._archive.reading() as db:
            if db is None:
                return {}
            return pictures.index(db, game)

    def picture(self, set_id: str, slot: int, size: pictures.Size) -> bytes | None:
        with self._archive.reading() as db:
            if db is None:
                return None
            return pictures.read(db, set_id, slot, size)
