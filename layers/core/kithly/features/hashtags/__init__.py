"""The hashtag feed and trending hashtags."""
