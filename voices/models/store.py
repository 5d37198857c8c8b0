"""The folder of installed models. A model is there whole, or not at all."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_dir

from voices.engines import ENGINES
from voices.models import archives, layouts
from voices.models.catalogue import CATALOGUE, SENTENCE_MODEL, Model, StoreError

#: Told the bytes fetched so far, and about how many there will be.
Progress = Callable[[int, int], None]

_NAME = re.compile(rf"({'|'.join(ENGINES)}|piper|meaning)-[\w-][\w.-]{{0,79}}")
_LOCK_SECONDS = 1800


class ModelStore:
    """Each model is a folder under `root`, named for its engine: `whisper-base`, `vosk-fr`, `piper-VOICE`.

    What goes wrong is a `StoreError`.
    """

    def __init__(self, root: Path | None = None, catalogue: Iterable[Model] = CATALOGUE) -> None:
        default = os.environ.get("DIXIT_MODELS") or Path(user_data_dir("dixit-companion")) / "models"
        self.root = Path(root or default).expanduser().absolute()
        self.catalogue = {model.name: model for model in catalogue}

    def path(self, name: str) -> Path | None:
        """Where the model is, if it is installed."""
        named = _NAME.fullmatch(name)
        return self.root / name if named and layouts.kind_of(self.root / name) == named[1] else None

    def installed(self) -> list[str]:
        try:
            return sorted(folder.name for folder in self.root.iterdir() if self.path(folder.name))
        except OSError:
            return []

    def get(self, name: str, progress: Progress | None = None) -> Path:
        """Where the model is, after downloading it if need be."""
        if found := self.path(name):
            return found
        if name not in self.catalogue:
            raise StoreError(f"There is no model called {name!r}. There are: {', '.join(self.catalogue)}.")
        with self._working(name, "downloaded") as work:
            # Another process may have fetched it while this one waited.
            if self.path(name) is None:
                model, downloads = self.catalogue[name], self.root / ".downloads" / name
                _fetch(model, downloads, progress or (lambda done, total: None))
                first = downloads / model.files[0].name
                source = first if first.suffix == ".zip" else downloads
                self._install(_prepare(source, work), name, work)
                shutil.rmtree(downloads)
        return self.root / name

    def add(self, source: Path, name: str | None = None) -> str:
        """Install the model in a zip or a folder, in place of any of that name. Returns the name."""
        if not source.exists():
            raise StoreError(f"There is no file or folder at {source}.")
        with self._working("import", "imported", source.name) as work:
            ready = _prepare(source, work)
            name = name or _name_for(source, ready)
            self._install(ready, name, work)
        return name

    def remove(self, name: str) -> None:
        """Delete a model, and any unfinished download of it."""
        folders = (self.root / name, self.root / ".downloads" / name)
        if not _NAME.fullmatch(name) or not any(os.path.lexists(folder) for folder in folders):
            raise StoreError(f"No model called {name!r} is installed.")
        with self._working(name, "removed") as work:
            for index, folder in enumerate(folders):
                if os.path.lexists(folder):
                    folder.rename(work / str(index))

    def _install(self, ready: Path, name: str, work: Path) -> None:
        kind, named = layouts.kind_of(ready), _NAME.fullmatch(name)
        if not named or named[1] != kind:
            raise StoreError(f"its name must be {kind}- and then letters or digits, which {name!r} is not")
        for path in filter(Path.is_file, ready.rglob("*")):
            # A Pi is switched off at the wall: the rename must not reach the disk before the bytes.
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        if os.path.lexists(self.root / name):
            (self.root / name).rename(work / "replaced")
        ready.rename(self.root / name)

    @contextmanager
    def _working(self, task: str, verb: str, subject: str = "") -> Iterator[Path]:
        """An empty folder on the store's own disk, which no other process uses meanwhile."""
        from filelock import FileLock  # Slow to import, and most runs only read the store.

        work = self.root / ".work" / task
        try:
            work.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{work}.lock", timeout=_LOCK_SECONDS):
                shutil.rmtree(work, ignore_errors=True)
                work.mkdir()
                try:
                    yield work
                finally:
                    shutil.rmtree(work, ignore_errors=True)
        except (OSError, StoreError) as error:
            raise StoreError(f"{subject or task} could not be {verb}: {error}.") from error


def _fetch(model: Model, folder: Path, progress: Progress) -> None:
    from voices.models.download import download  # As slow to import.

    folder.mkdir(parents=True, exist_ok=True)
    total, done = model.megabytes * 10**6, 0

    def report(size: int) -> None:
        progress(done + size, max(total, done + size))

    for file in model.files:
        download(file, folder, 2 * total, report)
        done += (folder / file.name).stat().st_size
    progress(done, done)


def _prepare(source: Path, work: Path) -> Path:
    """A folder under `work` with the model of `source` in it, ready to load."""
    ready, unpacked = work / "ready", work / "unpacked"
    if not source.is_dir():
        archives.unpack(source, unpacked)
    found = layouts.find(source if source.is_dir() else unpacked)
    if found is None:
        raise StoreError("it holds no Whisper, Vosk or Piper model")
    if layouts.needs_conversion(found):
        command = [sys.executable, "-P", "-m", "voices.models._convert", str(found), str(ready)]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if result.returncode:
            cause = result.stderr.strip().rpartition("\n")[2] or "it was stopped, perhaps for lack of memory"
            raise StoreError(f"the conversion failed ({cause})")
    elif source.is_dir():
        archives.copy(found, ready)
    else:
        return found
    return ready


def _name_for(source: Path, ready: Path) -> str:
    label = f"{source.resolve().name} {ready.name}".lower()
    kind = layouts.kind_of(ready)
    weights = layouts.piper_weights(ready) if kind == "piper" else None
    if weights:
        return f"piper-{weights.stem}"
    if kind == "meaning":
        return SENTENCE_MODEL
    engine = ENGINES[kind or ""]
    known = re.search(engine.naming, label)
    if known is None:
        raise StoreError(f"its name does not say which model it is, so give it one, such as {engine.example}")
    if layouts.knows_only_english(ready):
        return f"{kind}-{known[1].removesuffix('.en')}.en"
    return f"{kind}-{known[1]}"
