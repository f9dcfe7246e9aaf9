"""Pushing entries to the followers who hold a lease."""

from collections.abc import Iterable, Sequence

from kithly import clock, store
from kithly.feeds import leases
from kithly.feeds.items import Delivery, FeedState
from kithly.feeds.messages import Deliver
from kithly.graph.items import Follower
from kithly.parallel import chunks
from kithly.runtime.messages import send

CHUNK = 100


def push(author_id: str, entries: Sequence[str]) -> None:
    """Only authors below the celebrity threshold are pushed, which bounds the followers read."""
    if not entries:
        return
    followers = [edge.follower_id for edge in store.query_all(Follower, author_id)]
    if len(followers) <= CHUNK:
        deliver(entries, followers)
    else:
        send(
            Deliver(entry=entry, reader_ids=tuple(chunk))
            for entry in entries
            for chunk in chunks(followers, CHUNK)
        )


def deliver(entries: Sequence[str], reader_ids: Iterable[str]) -> None:
    expires_at = clock.ttl_after(leases.DELIVERIES_KEPT)
    store.put_many(
        Delivery.key(state.reader_id, entry).new(expires_at=expires_at)
        for state in served_readers(reader_ids)
        for entry in entries
    )


def served_readers(reader_ids: Iterable[str]) -> list[FeedState]:
    states = store.get_many(map(FeedState.key, reader_ids)).values()
    return [state for state in states if leases.is_served(state)]
