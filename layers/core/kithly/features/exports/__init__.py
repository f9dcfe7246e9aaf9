"""Exporting all of a user's data."""
