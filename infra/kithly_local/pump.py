"""Moves work along, as Lambda's event source mappings do: stream, router, queue, worker."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from kithly.platform import clock
from kithly.platform.logs import logger
from kithly.platform.runtime.function import Event, Function
from kithly.platform.runtime.router import Router
from kithly.platform.runtime.worker import Worker
from kithly_local import events
from kithly_local.backlog import DEAD, STREAM, Backlog, QueuedMessage
from kithly_local.journal import Journal


class Consumer(NamedTuple):
    function: str
    batch_size: int
    max_receives: int


class Pump:
    def __init__(
        self,
        journal: Journal,
        backlog: Backlog,
        functions: Mapping[str, Function],
        invoke: Callable[[str, Event], Event],
    ) -> None:
        self.retry_delay = 0
        """Before the second delivery of a message that failed; it doubles with each one after."""
        self.consumers: dict[str, Consumer] = {}
        self._journal, self._backlog = journal, backlog
        self._invoke = invoke
        for name, function in functions.items():
            if isinstance(function, Router):
                self.consumers[STREAM] = Consumer(name, Router.BATCH_SIZE, Router.MAX_ATTEMPTS)
            elif isinstance(function, Worker):
                queue = function.queue
                self.consumers[queue.resource] = Consumer(
                    name, queue.batch_size, queue.max_receives
                )

    def drain(self, *queues: str) -> None:
        """Runs until nothing is due, in all queues or just in those named."""
        while self.step_all(*queues):
            pass

    def step_all(self, *queues: str) -> bool:
        """One batch from each queue, so that none waits for another to empty."""
        return sum(map(self.step, queues or self.consumers)) > 0

    def step(self, queue: str) -> bool:
        parcels = self._backlog.due(queue, self.consumers[queue].batch_size)
        if parcels:
            self.deliver(queue, parcels)
        return bool(parcels)

    def deliver(self, queue: str, parcels: Sequence[QueuedMessage]) -> None:
        """Raises DiskFault while the disk refuses writes, which counts against no message."""
        if fault := self._journal.check_disk():
            raise fault.with_traceback(None)
        for parcel in parcels:
            parcel.receives += 1
        began_at = clock.now()
        failed = self._failures(queue, parcels)
        if failed and self._journal.fault:
            for parcel in parcels:
                parcel.receives -= 1
            raise self._journal.fault.with_traceback(None)
        if queue == STREAM and failed:
            # A stream goes back to its first failure, and the records after it are not to blame.
            stop = parcels.index(failed[0])
            for parcel in parcels[stop + 1 :]:
                parcel.receives -= 1
            parcels, failed = parcels[: stop + 1], failed[:1]
        self._backlog.remove(parcel for parcel in parcels if parcel not in failed)
        for parcel in failed:
            if parcel.due_at <= began_at:  # Otherwise the worker has chosen when.
                parcel.due_at = clock.now() + (self.retry_delay << parcel.receives - 1)
            if parcel.receives >= self.consumers[queue].max_receives:
                self._backlog.move(parcel, queue + DEAD)

    def _failures(self, queue: str, parcels: Sequence[QueuedMessage]) -> list[QueuedMessage]:
        event = events.stream_event(parcels) if queue == STREAM else events.queue_event(parcels)
        try:
            result = self._invoke(self.consumers[queue].function, event)
        except Exception:
            logger.exception("invocation failed", queue=queue)
            return list(parcels)
        failed = {failure["itemIdentifier"] for failure in result["batchItemFailures"]}
        return [parcel for parcel in parcels if str(parcel.id) in failed]
