"""How the sound system is to be set up."""

from dataclasses import dataclass
from pathlib import Path

from voices.models.choice import Engine, Voice
from voices.models.effort import Effort


@dataclass(frozen=True)
class SoundSetup:
    #: A device's name, or part of it; empty for the default, `None` for off.
    microphone: str | None = ""
    speaker: str | None = ""
    engine: Engine = "auto"
    voice: Voice = "auto"
    language: str = "en"
    #: Seconds of silence before a line, for a speaker that dozes off between lines.
    lead_in: float = 0.0
    #: Seconds to stay deaf after a line, for a speaker that plays later than it admits.
    echo: float = 0.0
    #: The model store, where it is not the usual one.
    models: Path | None = None
    #: Folders to use in place of the store's choice.
    recogniser_folder: Path | None = None
    voice_folder: Path | None = None
    #: Load the recogniser and a voice for `Sound.overhear`, whatever devices there are.
    overhear: bool = False
    #: Keep listening while it speaks, for a sound check.
    hear_itself: bool = False
    #: How much work hearing may do.
    effort: Effort = "auto"
