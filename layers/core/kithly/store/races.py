"""For code that reads, decides, and then writes on condition that nothing has moved."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import ParamSpec, TypeVar

from kithly.store.calls import ConditionFailed

P = ParamSpec("P")
R = TypeVar("R")

_ATTEMPTS = 4


def retried(attempt: Callable[P, R]) -> Callable[P, R]:
    """Starts again from the read when the write loses a race, so as to decide on what won."""

    @wraps(attempt)
    def run(*arguments: P.args, **options: P.kwargs) -> R:
        for _ in range(_ATTEMPTS - 1):
            with suppress(ConditionFailed):
                return attempt(*arguments, **options)
        return attempt(*arguments, **options)

    return run
