"""Finding cards, measured on generated scenes."""
