"""Pictures of the real cards, from one photo."""
