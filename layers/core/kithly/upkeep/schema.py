"""Every kind of item, whether or not anything else in the process has imported it."""

from functools import cache
from importlib import import_module
from pathlib import Path

import kithly
from kithly.store import Item
from kithly.store.model import MODELS

MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
"""What reading an item of the wrong shape can raise. No failure of the store is among them."""


@cache
def models() -> list[type[Item]]:
    for items in sorted(Path(kithly.__file__).parent.glob("*/items.py")):
        import_module(f"kithly.{items.parent.name}.items")
    import_module("kithly.store.boards")
    return list(MODELS.values())
