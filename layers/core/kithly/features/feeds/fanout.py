"""Pushing entries to the followers who hold a lease."""

from collections.abc import Iterable, Sequence

from kithly.features.feeds import leases
from kithly.features.feeds.items import PULLED, Delivery, Outbox
from kithly.features.feeds.messages import Deliver, PushOnward
from kithly.features.graph.items import Follower
from kithly.model import FeedState
from kithly.platform import clock, ids, store
from kithly.platform.metrics import Metric, record_lag
from kithly.platform.parallel import chunks
from kithly.platform.runtime.messages import send

CHUNK = 100
_FOLLOWERS_PER_PAGE = 1000
_BACKDATED_PAST = clock.HOUR
"""An older entry is taken to have a date of its own, which says nothing of our lag."""


def push(author_id: str, entries: Sequence[str], past: str | None = None) -> None:
    """To one page of followers. An author who is switching to pull may have any number."""
    if not entries:
        return
    rows = store.query(Follower, author_id, past=past, limit=_FOLLOWERS_PER_PAGE)
    followers = [edge.follower_id for edge in rows.items]
    if len(followers) <= CHUNK:
        deliver(entries, followers)
    else:
        send(
            Deliver(entry=entry, reader_ids=tuple(chunk))
            for entry in entries
            for chunk in chunks(followers, CHUNK)
        )
    if rows.stopped_at:
        send([PushOnward(author_id=author_id, entries=tuple(entries), past=rows.stopped_at)])


def push_onward(page: PushOnward) -> None:
    """Stops once every follower pulls."""
    outbox = store.get(Outbox.key(page.author_id))
    if outbox and outbox.mode != PULLED:
        push(page.author_id, page.entries, page.past)


def deliver(entries: Sequence[str], reader_ids: Iterable[str]) -> None:
    expires_at = clock.ttl_after(leases.DELIVERIES_KEPT)
    readers = served_readers(reader_ids)
    store.put_many(
        Delivery.key(state.reader_id, entry).new(expires_at=expires_at)
        for state in readers
        for entry in entries
    )
    ages = (clock.now() - ids.created_at(entry) for entry in entries)
    if readers and (lags := [age for age in ages if age < _BACKDATED_PAST]):
        record_lag(Metric.DeliveryLag, max(lags))


def served_readers(reader_ids: Iterable[str]) -> list[FeedState]:
    states = store.get_many(map(FeedState.key, reader_ids)).values()
    return [state for state in states if leases.is_served(state)]
