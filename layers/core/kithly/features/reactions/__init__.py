"""Likes, downvotes, reposts and bookmarks."""
