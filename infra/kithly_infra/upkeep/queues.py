"""Waiting for the workers, wherever they run."""

import time

from kithly import aws, clock
from kithly.parallel import each
from kithly.runtime.messages import Queue
from kithly.runtime.worker import Worker
from kithly.settings import resource
from kithly_functions import catalog
from kithly_infra.cli.target import Target

_BACKLOG = ["ApproximateNumberOfMessages", "ApproximateNumberOfMessagesNotVisible"]
_QUIET_LOOKS = 3
"""SQS counts roughly, and a change that is still in the stream is in no queue."""
_PATIENCE = clock.MINUTE


def every_queue() -> list[Queue]:
    workers = catalog.of_kind(Worker, "kithly_functions.workers").values()
    return [worker.queue for worker in workers]


def settle(target: Target) -> None:
    """Until the queues are empty or, under live traffic, have stopped shrinking."""
    if target.runtime:
        target.catch_up()
        return
    # A queue that pauses between deliveries, or fills its batches, derives nothing.
    queues = [one for one in every_queue() if not (one.retry_seconds or one.window_seconds)]
    quiet, least, least_at = 0, None, clock.now()
    while quiet < _QUIET_LOOKS and clock.now() - least_at < _PATIENCE:
        time.sleep(0.5)
        backlog = sum(each(_backlog, queues))
        quiet = 0 if backlog else quiet + 1
        if least is None or backlog < least:
            least, least_at = backlog, clock.now()


def _backlog(queue: Queue) -> int:
    found = aws.client("sqs").get_queue_attributes(
        QueueUrl=resource(queue.resource), AttributeNames=_BACKLOG
    )
    return sum(map(int, found["Attributes"].values()))
