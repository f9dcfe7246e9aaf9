"""Emoji reactions. They are kept in the `Reaction` item, and so go when it does."""
