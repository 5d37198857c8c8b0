"""The pages of past games, and the keepsake."""
