"""Comments, and the trees that they form."""
