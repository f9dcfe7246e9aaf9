"""From uploaded bytes to a file that is safe to serve. Nothing here calls AWS."""
