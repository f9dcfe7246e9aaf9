"""Events on the team's EventBridge bus."""

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

from kithly.features.events import outbound
from kithly.features.events.views import EventView
from kithly.platform import aws
from kithly.platform.logs import logger
from kithly.platform.parallel import chunks
from kithly.platform.runtime.access import Grant
from kithly.platform.runtime.messages import Message
from kithly.platform.runtime.worker import Unfinished
from kithly.settings import resource, settings

M = TypeVar("M", bound=Message)

GRANT = Grant(("events:PutEvents",), "event-bus", optional=True)
SOURCE = "kithly"
_BATCH_ENTRIES = 10


def is_wanted(event_type: str) -> bool:
    return any(fnmatchcase(event_type, pattern) for pattern in settings().bus_events)


def deliver(messages: Sequence[M], render: Callable[[M], EventView | None]) -> None:
    """PutEvents can succeed in part. Only the entries that fail are tried again."""
    if not settings().bus_events:  # The bus was taken away while these waited.
        return
    events = outbound.prepare(messages, render)
    batches = chunks(list(events.values()), _BATCH_ENTRIES)
    accepted = [done for batch in batches for done in _put(batch)]
    if not all(accepted):
        raise Unfinished(
            message for message, done in zip(events, accepted, strict=True) if not done
        )


def _put(events: Sequence[EventView]) -> list[bool]:
    entries = [
        {
            "EventBusName": resource(GRANT.resource),
            "Source": SOURCE,
            "DetailType": event.type,
            "Time": event.created_at,
            "Detail": event.model_dump_json(),
        }
        for event in events
    ]
    results = aws.client("events").put_events(Entries=entries)["Entries"]
    errors = [result.get("ErrorCode") for result in results]
    for event, error in zip(events, errors, strict=True):
        if error:
            logger.warning("bus event failed", event_id=event.id, cause=error)
    return [not error for error in errors]
