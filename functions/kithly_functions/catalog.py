"""Finds declarations by walking packages, so that adding one never means editing a list."""

import pkgutil
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TypeVar

from kithly.platform.http.endpoint import Endpoint
from kithly.platform.runtime.function import Function
from kithly.platform.runtime.router import Route

F = TypeVar("F", bound=Function)

_ROOT = "kithly_functions"
_WITHOUT_ROUTES = {"api", "sockets", "upkeep", "workers"}


def routes() -> list[Route]:
    """Those in the features' own modules, alone or in lists."""
    names = (name for name in _module_names(_ROOT) if not _WITHOUT_ROUTES & set(name.split(".")))
    values = (value for name in names for value in vars(import_module(name)).values())
    found = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return [each for each in found if isinstance(each, Route)]


def of_kind(kind: type[F], package: str = _ROOT) -> dict[str, F]:
    """By module name."""
    return _handlers(kind, _module_names(package))


def functions() -> dict[str, Function]:
    return of_kind(Function)


def endpoints() -> dict[str, Endpoint]:
    """Those in any package named `api`. An endpoint that asks lacks the workers' libraries."""
    return _handlers(Endpoint, (name for name in _module_names(_ROOT) if ".api." in name))


def _handlers(kind: type[F], modules: Iterable[str]) -> dict[str, F]:
    handlers = {name: vars(import_module(name)).get("handler") for name in modules}
    return {name: each for name, each in handlers.items() if isinstance(each, kind)}


def _module_names(package: str) -> Iterator[str]:
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        yield module.name
