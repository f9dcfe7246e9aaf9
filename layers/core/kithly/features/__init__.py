"""A package for each feature. Its `lifecycle.py` tells the engines about it."""
