"""One busy user, and a tour of every endpoint made as them."""
