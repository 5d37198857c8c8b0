"""Telling the table how to join, also when the network changes."""
