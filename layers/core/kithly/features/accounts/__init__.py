"""Accounts: profiles, passwords and sessions."""
