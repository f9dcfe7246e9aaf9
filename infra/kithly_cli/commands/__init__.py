"""Each module adds its command to `app`, and imports what it needs only when run."""
