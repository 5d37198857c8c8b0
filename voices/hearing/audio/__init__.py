"""The sound itself: its tape, its level, voice activity, and taking the narrator out of it."""
