"""For code that reads, decides, and then writes on condition that nothing has moved."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from kithly import clock
from kithly.store.calls import Busy, ConditionFailed, Patience, current_patience, patience
from kithly.store.model import Item
from kithly.store.writes import Write, try_commit

P = ParamSpec("P")
R = TypeVar("R")

_ATTEMPTS = 8


def retried(attempt: Callable[P, R]) -> Callable[P, R]:
    """Starts again from the read when the write loses a race, so as to decide on what won."""

    @wraps(attempt)
    def run(*arguments: P.args, **options: P.kwargs) -> R:
        for _ in range(_ATTEMPTS):
            with suppress(ConditionFailed):
                return attempt(*arguments, **options)
        raise Busy

    return run


def try_promptly(write: Write[Item], attempt: int) -> bool:
    """`try_commit`, for a write that records when it lands, and so must never be sent twice.

    Where the store is busy, it pauses and returns False, for the caller to make the write anew.
    """
    began, waiting = clock.now(), current_patience()
    token = patience.set(Patience(0))
    try:
        return try_commit(write)
    except Busy:
        waiting.back_off(attempt, began)
        return False
    finally:
        patience.reset(token)
