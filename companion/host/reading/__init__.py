"""From an utterance's words to the round's sheet. Pure, and the same for every engine."""
