"""Reports of posts and users, and the queues where they wait for moderators."""
