"""Batch calls, which can succeed and still leave some of their entries undone."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import TypeVar

from kithly import clock
from kithly.store.calls import current_patience

E = TypeVar("E")


def until_done(send: Callable[[Sequence[E]], Sequence[E]], entries: Sequence[E]) -> None:
    """`send` makes one call, and returns the entries left. Raises Busy once out of patience."""
    waiting = current_patience()
    for attempt in count():
        began = clock.now()
        if not (entries := send(entries)):
            return
        waiting.back_off(attempt, began)
