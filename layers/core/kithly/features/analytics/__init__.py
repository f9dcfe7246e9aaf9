"""Daily totals of what happens in each community."""
