"""Erasure and export of notifications."""

from collections.abc import Iterator, Sequence

from kithly.features.notifications import views as inbox
from kithly.features.notifications.items import (
    Notification,
    ReadMark,
    Subscriber,
    Subscription,
    Ticket,
    Topic,
)
from kithly.lifecycle.erase.stages import erasing
from kithly.lifecycle.export.records import Record, fields_of, iso_time, section, user_record
from kithly.lifecycle.registry import Lifecycle
from kithly.reading import ViewerLoader, visibility


def subscriptions(_: ViewerLoader, page: Sequence[Subscription]) -> Iterator[Record]:
    for each in page:
        yield {"kind": each.kind, "id": each.target_id, "created_at": iso_time(each.since)}


def notifications(loader: ViewerLoader, page: Sequence[Notification]) -> Iterator[Record]:
    inbox.load(loader, page)
    for each in page:
        if inbox.is_visible(loader, each):
            heard = (one for one in each.actor_ids if visibility.is_notified_by(loader, one))
            yield {
                **fields_of(each, "id kind post_id"),
                "actors": [user_record(loader, actor_id) for actor_id in heard],
                "created_at": iso_time(each.created_at),
            }


LIFECYCLE = Lifecycle(
    account_stages=[
        *(erasing(model) for model in (Subscription, Subscriber, Ticket)),
        # Workers change a notification by its topic, so that goes first.
        *(erasing(model, after_facts=True) for model in (Topic, Notification, ReadMark)),
    ],
    sections=[
        section("subscriptions", Subscription, subscriptions),
        section("notifications", Notification, notifications),
    ],
)
