"""Uvicorn around the Flask app, with the limits on connections, streams and uploads."""
