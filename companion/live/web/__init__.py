"""The session as the web side knows it."""
