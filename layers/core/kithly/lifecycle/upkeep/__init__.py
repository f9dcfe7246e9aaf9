"""Comparing all that is derived with the facts, and repairing it."""
