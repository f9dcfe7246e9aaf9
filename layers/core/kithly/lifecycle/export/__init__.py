"""Building the ZIP files of a user's data."""
