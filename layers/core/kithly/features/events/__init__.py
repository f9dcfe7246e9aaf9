"""What happened, as events: for the log in S3, and for the team's webhook and bus."""
