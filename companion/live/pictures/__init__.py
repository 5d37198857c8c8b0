"""Photos on their way into the game."""
