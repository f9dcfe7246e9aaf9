"""Queues, and the messages that name what changed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from kithly import aws
from kithly.parallel import chunks, each
from kithly.settings import resource
from kithly.store.calls import until_done

_BATCH_MESSAGES = 10
_ESCAPES = str.maketrans({"\ufffe": r"\ufffe", "\uffff": r"\uffff"})
"""SQS refuses these characters, which a name can hold and JSON leaves as they are."""


@dataclass(frozen=True)
class Queue:
    name: str
    batch_size: int = 10
    """More than 10 needs a window."""
    window_seconds: int = 0
    """How long a batch may take to fill. Any window can add 20 s on a quiet queue."""
    pack: int = 1
    """How many messages that are sent together may share one SQS message, a line each."""
    max_concurrency: int = 4
    """Caps the worker, so that it cannot starve the API."""
    max_receives: int = 8
    """Deliveries before a message goes to the dead-letter queue."""
    retry_seconds: tuple[int, ...] = ()
    """The pause after each failed delivery, in place of the queue's visibility timeout."""
    paged: bool = False
    """Its jobs go a page at a time, and each page sends the message for the next."""

    @property
    def resource(self) -> str:
        return f"queue-{self.name}"

    def pause_after(self, deliveries: int) -> int:
        return self.retry_seconds[min(deliveries, len(self.retry_seconds)) - 1]


BULK = Queue("bulk", batch_size=1, max_concurrency=2, paged=True)
"""Clean-up and recounts."""
AUDIENCES = Queue("audiences", batch_size=1, max_concurrency=10, paged=True)
"""Work that many people are waiting for, such as telling an account's subscribers."""


class Message(BaseModel):
    """Sent as `ClassName {json}`, so renaming a message class is a change of format."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    QUEUE: ClassVar[Queue]

    def to_line(self) -> str:
        fields = self.model_dump_json(exclude_defaults=True).translate(_ESCAPES)
        return f"{type(self).__name__} {fields}"


class FileArrived(Message):
    """S3 itself sends this, for each file that is written under `PREFIX`."""

    PREFIX: ClassVar[str]

    key: str


def send(messages: Iterable[Message], *, delay_seconds: int = 0) -> None:
    """Returns once SQS has accepted every message."""
    lines: dict[Queue, list[str]] = defaultdict(list)
    for message in dict.fromkeys(messages):
        lines[message.QUEUE].append(message.to_line())
    bodies = {queue: list(map("\n".join, chunks(lines[queue], queue.pack))) for queue in lines}
    batches = [
        (queue, batch) for queue in bodies for batch in chunks(bodies[queue], _BATCH_MESSAGES)
    ]
    each(lambda batch: _send_batch(*batch, delay_seconds), batches)


def _send_batch(queue: Queue, bodies: Sequence[str], delay_seconds: int) -> None:
    url = resource(queue.resource)
    delay = {"DelaySeconds": delay_seconds} if delay_seconds else {}

    def offer(unsent: Sequence[str]) -> Sequence[str]:
        entries = [
            {"Id": str(index), "MessageBody": body, **delay} for index, body in enumerate(unsent)
        ]
        response = aws.client("sqs").send_message_batch(QueueUrl=url, Entries=entries)
        return [unsent[int(failed["Id"])] for failed in response.get("Failed", ())]

    until_done(offer, bodies)
