"""Requests in people's own words, put to a whole game."""
