from collections.abc import Iterator
from typing import Any

from kithly.features.events import bus, log, outbound, webhooks
from kithly.features.events.messages import PutEvent, SendEvent
from kithly.lifecycle import registry
from kithly.lifecycle.events import EventRecord, Events
from kithly.model import Profile
from kithly.platform import bucket
from kithly.platform.runtime.access import write_files
from kithly.platform.runtime.router import Route
from kithly.platform.secret_settings import WEBHOOK_SECRET
from kithly_functions.jobs import Change, Message, job, route


def _erased_id(change: Change[Any]) -> str | None:
    """A deletion takes the external id out of the table, so the message must carry it."""
    is_deletion = isinstance(change.new, Profile) and change.new.deleted
    return change.old.external_id if is_deletion else None


def _publishing(declared: Events[Any]) -> Route:
    @route(declared.model, sends=[EventRecord, SendEvent, PutEvent], announces=True)
    def publish(change: Change[Any]) -> Iterator[Message]:
        for event in declared.of(change):
            yield event
            if event.imported:
                continue
            if webhooks.is_wanted(event.type):
                yield SendEvent(event=event, user_external_id=_erased_id(change))
            if bus.is_wanted(event.type):
                yield PutEvent(event=event, user_external_id=_erased_id(change))

    return publish


routes = [_publishing(each) for each in registry.declared().events]


@job(EventRecord, also=[write_files(bucket.EVENTS)])
def log_events(events: list[EventRecord]) -> None:
    log.append(events)


@job(SendEvent, also=[WEBHOOK_SECRET.grant])
def send_events(messages: list[SendEvent]) -> None:
    webhooks.deliver(messages, outbound.render)


@job(PutEvent, also=[bus.GRANT])
def put_events(messages: list[PutEvent]) -> None:
    bus.deliver(messages, outbound.render)
