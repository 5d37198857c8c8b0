"""Vosk: decodes speech as it is spoken, with a small model for one language."""
