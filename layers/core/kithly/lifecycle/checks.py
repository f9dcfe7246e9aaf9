"""How `verify` checks one family of derived items, and how `rebuild` repairs it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from kithly.platform import store
from kithly.platform.runtime.messages import Message
from kithly.platform.store import Item, Key, Write
from kithly.platform.store.edges import Tally
from kithly.platform.store.model import Wire

S = TypeVar("S")
T = TypeVar("T", bound=Item)


class Difference(NamedTuple, Generic[S]):
    key: Key[Item]
    what: str
    subject: S
    """What the check's `repair` needs to be told."""
    is_upgrade: bool = False
    """Valid in an earlier release's format: `verify` accepts it, and `rebuild` upgrades it."""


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


class Miscount(NamedTuple):
    key: Key[Item]
    what: str
    version: str
    correction: Write[Item]
    """Conditional on that version."""


class Recount(NamedTuple):
    """For an item that holds totals in a form of its own, and not as `count()` attributes."""

    model: type[Item]
    tallies: Callable[[Item], Iterable[Tally]]
    """What any item of a Scan adds to such totals."""
    miscounts: Callable[[Any, Mapping[str, int]], Iterable[Miscount]]


class Replay(NamedTuple):
    """Work for the last pass of a rebuild, which no check or stream route would do."""

    run: Callable[[Sequence[Wire]], Iterable[Message] | None]
    writes: Sequence[type[Item]]
    sends: Sequence[type[Message]] = ()
