"""Feeds. docs/architecture.md explains why the home feed never loses a post."""
