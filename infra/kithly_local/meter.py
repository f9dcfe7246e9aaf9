"""Counts the calls, capacity and round trips of one invocation."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from typing import Any

from kithly_local.calls import Call


@dataclass
class Usage:
    function: str
    calls: list[Call] = field(default_factory=list)
    round_trips: int = 0
    """The longest chain of calls that each had to wait for the one before."""

    @property
    def read_units(self) -> float:
        return sum(call.read_units for call in self.calls)

    @property
    def write_units(self) -> float:
        return sum(call.write_units for call in self.calls)


class Meter(Executor):
    """Stands in for the thread pool. It runs each task at once, so that runs are repeatable, and
    keeps track of how deep in round trips the task would have been had it run beside the others.
    """

    def __init__(self, function: str) -> None:
        self.usage = Usage(function)
        self.depth = 0

    def record(self, call: Call) -> None:
        self.usage.calls.append(call)
        if call.service != "secretsmanager":  # Read once in a container's life.
            self.depth = call.round_trip = self.depth + 1
            self.usage.round_trips = max(self.usage.round_trips, self.depth)

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        began_at, future = self.depth, _Finished(self)
        try:
            future.set_result(task(*args, **kwargs))
        except Exception as failure:
            future.set_exception(failure)
        future.depth, self.depth = self.depth, began_at
        return future


class _Finished(Future[Any]):
    def __init__(self, meter: Meter) -> None:
        super().__init__()
        self._meter = meter
        self.depth = 0

    def result(self, timeout: float | None = None) -> Any:
        self._meter.depth = max(self._meter.depth, self.depth)
        return super().result()
