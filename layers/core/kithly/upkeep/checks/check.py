"""What it takes to keep one family of derived items honest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from kithly import store
from kithly.store import Item, Key

S = TypeVar("S")
T = TypeVar("T", bound=Item)


class Difference(NamedTuple, Generic[S]):
    key: Key[Item]
    what: str
    subject: S
    """What the check's `repair` needs to be told."""
    is_upgrade: bool = False
    """As an earlier release rightly left it: `rebuild` renews it, and `verify` passes it."""


@dataclass(frozen=True)
class Check(Generic[S]):
    """`inspect` is given each page of a Scan. It sees that the facts there have their derived
    items, and that the derived items there agree with their facts.

    The page may be out of date, so `repair` must read the facts for itself, as a worker does.
    """

    covers: Sequence[type[Item]]
    inspect: Callable[[Sequence[Item]], Iterable[Difference[S]]]
    repair: Callable[[list[S]], None]


def among(page: Iterable[Item], model: type[T]) -> list[T]:
    return [item for item in page if isinstance(item, model)]


def absent(keys: Iterable[Key[Any]]) -> Iterator[Key[Any]]:
    wanted = list(dict.fromkeys(keys))
    found = store.get_many(wanted)
    return (key for key in wanted if key not in found)


def compared(held: Iterable[str], expected: Iterable[str]) -> str:
    """Empty where the two hold the same ids."""
    held, expected = set(held), set(expected)
    parts = {"lacks": sorted(expected - held), "should not hold": sorted(held - expected)}
    return ", and ".join(f"{verb} {_few(wrong)}" for verb, wrong in parts.items() if wrong)


def _few(ids: list[str]) -> str:
    return ids[0] + (f" and {len(ids) - 1:,} more" if ids[1:] else "")
