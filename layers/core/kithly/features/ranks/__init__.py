"""Ranked and newest-first lists of posts: of the site, of communities and of one user."""
