"""`kithly estimate`: the bill, and the limits, for a number of daily users."""
