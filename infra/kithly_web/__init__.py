"""The web client: static files that call the public API."""
