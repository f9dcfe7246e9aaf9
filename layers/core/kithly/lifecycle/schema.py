"""Every kind of item, whether or not anything else in the process has imported it."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

import kithly.lifecycle.erase.items
import kithly.lifecycle.export.items
import kithly.lifecycle.upkeep.items
import kithly.model
import kithly.platform.http.items
import kithly.platform.store.boards
from kithly.platform.store import Item
from kithly.platform.store.model import MODELS

MALFORMED = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
"""What reading an item of the wrong shape can raise. No failure of the store is among them."""


@cache
def models() -> list[type[Item]]:
    feature_modules("items")
    return list(MODELS.values())


def feature_modules(name: str) -> list[ModuleType]:
    """Imports the module of this name from each feature that has one."""
    paths = sorted(Path(kithly.__file__).parent.glob(f"features/*/{name}.py"))
    return [import_module(f"kithly.features.{path.parent.name}.{name}") for path in paths]
