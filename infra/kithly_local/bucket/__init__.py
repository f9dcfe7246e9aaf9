"""The local bucket: its files, and the signed URLs that reach them."""
