"""For code that reads, decides, and then writes on condition that nothing has moved."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from kithly.platform import clock
from kithly.platform.store.calls import (
    Busy,
    ConditionFailed,
    RetryBudget,
    current_retry_budget,
    retry_budget,
)
from kithly.platform.store.model import Item
from kithly.platform.store.writes import Write, try_commit

P = ParamSpec("P")
R = TypeVar("R")

_ATTEMPTS = 8


def retried(attempt: Callable[P, R]) -> Callable[P, R]:
    """Retries the whole function, reads included, when its conditional write fails."""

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
    began, waiting = clock.now(), current_retry_budget()
    token = retry_budget.set(RetryBudget(0))
    try:
        return try_commit(write)
    except Busy:
        waiting.back_off(attempt, began)
        return False
    finally:
        retry_budget.reset(token)
