"""The social graph: what is between people."""
