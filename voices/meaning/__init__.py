"""What a sentence may mean where it fits no phrase, by its likeness to samples."""
