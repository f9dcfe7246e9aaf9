"""Deleting an account: it is hidden at once, and then erased."""
