"""A one-second cache in each container, so that a hot item does not exhaust its key."""

from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

from kithly.platform import clock
from kithly.platform.store.model import Item, Key
from kithly.platform.store.reads import get_many, get_runs

T = TypeVar("T", bound=Item)
R = TypeVar("R")
Entries = dict[Hashable, tuple[int, Any]]

LIFETIME = clock.SECOND
MAX_STALENESS = LIFETIME + clock.SECOND
"""A lagging replica adds up to a second."""

_CONTAINER: Entries = {}
entries: ContextVar[Entries] = ContextVar("cache", default=_CONTAINER)


def get_recent(keys: Iterable[Key[T]], *, in_runs: bool = False) -> dict[Key[T], T]:
    """Items as they were up to MAX_STALENESS ago. Absence is never cached. Do not change them."""
    cached, now = entries.get(), clock.now()
    _drop_expired(cached, now)
    wanted = list(keys)
    found = {key: hit[1] for key in wanted if (hit := cached.get(key))}
    missing = [key for key in wanted if key not in found]
    read = get_runs(missing) if in_runs else get_many(missing, consistent=False)
    cached.update((key, (now, item)) for key, item in read.items())
    return found | read


def recent_result(question: Hashable, read: Callable[[], R]) -> R:
    """What `read` gave for this question up to MAX_STALENESS ago. Do not change it."""
    cached, now = entries.get(), clock.now()
    _drop_expired(cached, now)
    if (hit := cached.get(question)) is None:
        hit = cached[question] = now, read()
    return hit[1]


def remember(key: Key[T], item: T, *, until: int) -> None:
    """Keeps a value that is never stored, in this container alone."""
    _drop_expired(entries.get(), clock.now())
    entries.get()[key] = (until - LIFETIME, item)


def recall(key: Key[T]) -> T | None:
    kept_from, item = entries.get().get(key, (0, None))
    if clock.now() - kept_from < LIFETIME:
        return item
    return None


def _drop_expired(cached: Entries, now: int) -> None:
    for key, (read_at, _) in list(cached.items()):
        if now - read_at >= LIFETIME:
            cached.pop(key, None)
