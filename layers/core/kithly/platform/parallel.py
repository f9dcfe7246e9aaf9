"""Runs calls side by side, so that several cost one round trip."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any, TypeVar, overload

from kithly.platform.aws import MAX_PARALLEL_CALLS

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")

_THREADS = ThreadPoolExecutor(MAX_PARALLEL_CALLS)
executor: ContextVar[Executor] = ContextVar("executor", default=_THREADS)


def start(task: Callable[[], A]) -> Callable[[], A]:
    """Starts `task`, and returns the function that waits for its result."""
    return executor.get().submit(copy_context().run, task).result


@overload
def together(a: Callable[[], A], b: Callable[[], B], /) -> tuple[A, B]: ...
@overload
def together(a: Callable[[], A], b: Callable[[], B], c: Callable[[], C], /) -> tuple[A, B, C]: ...
@overload
def together(
    a: Callable[[], A], b: Callable[[], B], c: Callable[[], C], d: Callable[[], D], /
) -> tuple[A, B, C, D]: ...
@overload
def together(*tasks: Callable[[], Any]) -> tuple[Any, ...]: ...
def together(*tasks: Callable[[], Any]) -> tuple[Any, ...]:
    """Runs every task to its end, then returns the results or raises the first failure."""
    if len(tasks) == 1:
        return (tasks[0](),)
    pool = executor.get()
    futures = [pool.submit(copy_context().run, task) for task in tasks]
    results, failures = [], []
    for task, future in zip(tasks, futures, strict=True):
        try:
            # Taking over a task that no thread has begun keeps nested calls from deadlocking.
            results.append(task() if future.cancel() else future.result())
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise failures[0]
    return tuple(results)


def each(task: Callable[[A], B], values: Iterable[A]) -> list[B]:
    return list(together(*(partial(task, value) for value in values)))


def chunks(values: Sequence[A], size: int) -> Iterator[Sequence[A]]:
    return (values[start : start + size] for start in range(0, len(values), size))
