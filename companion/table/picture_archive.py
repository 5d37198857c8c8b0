"""Reading stored pictures, also while another process plays."""

from pathlib import Path

from companion.table import pictures
from companion.table.archive import Archive


class PictureArchive:
    def __init__(self, folder: Path) -> None:
        self._archive = Archive(folder)

    def sets(self, game: int) -> dict[int, str]:
        with self._archive.reading() as db:
            return pictures.index(db, game) if db else {}

    def picture(self, set_id: str, slot: int, size: pictures.Size) -> bytes | None:
        with self._archive.reading() as db:
            return pictures.read(db, set_id, slot, size) if db else None
