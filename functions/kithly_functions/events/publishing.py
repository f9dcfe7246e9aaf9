from collections.abc import Iterator
from typing import Any

from kithly.features.events import log, views, webhooks
from kithly.features.events.webhooks import SendEvent
from kithly.lifecycle import registry
from kithly.lifecycle.events import EventRecord, Events
from kithly.platform import bucket
from kithly.platform.runtime.access import write_files
from kithly.platform.runtime.router import Route
from kithly.platform.secret_settings import WEBHOOK_SECRET
from kithly_functions.jobs import Change, Message, job, route


def _publishing(declared: Events[Any]) -> Route:
    @route(declared.model, sends=[EventRecord, SendEvent], announces=True)
    def publish(change: Change[Any]) -> Iterator[Message]:
        for event in declared.of(change):
            yield event
            if not event.imported and webhooks.is_wanted(event.type):
                yield SendEvent(event=event)

    return publish


routes = [_publishing(each) for each in registry.declared().events]


@job(EventRecord, also=[write_files(bucket.EVENTS)])
def log_events(events: list[EventRecord]) -> None:
    log.append(events)


@job(SendEvent, also=[WEBHOOK_SECRET.grant])
def send_events(messages: list[SendEvent]) -> None:
    webhooks.deliver(messages, lambda message: views.render(message.event))
