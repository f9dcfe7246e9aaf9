"""The demo network that a new data folder starts with. It is made through the public API."""
