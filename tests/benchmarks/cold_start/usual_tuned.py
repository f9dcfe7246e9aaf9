"""The usual function, with Kithly's setting for the garbage collector."""

import gc

gc.set_threshold(400_000)

from usual import handler  # noqa: E402, F401
