"""Where `voices.engines` looks for Vosk."""

from voices.hearing.vosk.engine import load

__all__ = ["load"]
