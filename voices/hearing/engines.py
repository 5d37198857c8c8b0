"""Loads a speech engine. Only the one that is asked for is imported."""

import gc
from importlib import import_module

from voices.engines import ENGINES
from voices.hearing.recogniser import ModelError, Recogniser
from voices.models.choice import Pick

# A search makes many small objects, and the graphs that it leaves are slow to look through for garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def load(pick: Pick) -> Recogniser:
    """Raises `ModelError` if its folder holds no model."""
    if not pick.folder.is_dir():
        raise ModelError(f"There is no model folder at {pick.folder}.")
    engine = ENGINES[pick.engine]
    try:
        module = import_module(engine.module)
    except OSError as error:
        remedy = f" It needs the system's {engine.needs}." if engine.needs else ""
        raise ModelError(f"{pick.engine.title()} will not start ({error}).{remedy}") from error
    recogniser: Recogniser = module.load(pick)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    return recogniser
