"""The pages of the game in play."""
