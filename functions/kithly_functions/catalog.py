"""Finds declarations by walking packages, so that adding one never means editing a list."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from types import ModuleType
from typing import TypeVar

from kithly.http.endpoint import Endpoint
from kithly.runtime.function import Function

T = TypeVar("T")
F = TypeVar("F", bound=Function)


def declared_in(package: str, kind: type[T]) -> list[T]:
    found = (value for module in _modules(package) for value in vars(module).values())
    return [value for value in found if isinstance(value, kind)]


def of_kind(kind: type[F], package: str = "kithly_functions") -> dict[str, F]:
    """By module name."""
    handlers = {module.__name__: vars(module).get("handler") for module in _modules(package)}
    return {name: each for name, each in handlers.items() if isinstance(each, kind)}


def functions() -> dict[str, Function]:
    return of_kind(Function)


def endpoints() -> dict[str, Endpoint]:
    return of_kind(Endpoint, "kithly_functions.api")


def _modules(package: str) -> Iterator[ModuleType]:
    for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
        yield import_module(module.name)
