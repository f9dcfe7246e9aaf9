"""After an author posts or deletes: the outbox first, and then the followers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kithly.features.feeds import fanout, pulling
from kithly.features.feeds.items import PULLED, Arrival, Outbox
from kithly.features.feeds.outboxes import read_posts
from kithly.features.feeds.runs import NEWEST, Run, merge
from kithly.features.posts.entries import entry_for, own_id
from kithly.model import Post, Profile
from kithly.platform import clock, store
from kithly.platform.store import races

OUTBOX_SIZE = 40
"""Keeps the item within one write unit."""

_ARRIVALS_KEPT = 30 * clock.SECOND
"""Longer than any request lasts."""
_MAX_ATTEMPTS = 32


def publish(post_ids: Iterable[str]) -> None:
    by_author: dict[str, set[str]] = defaultdict(set)
    for post_id in post_ids:
        by_author[Post.key(post_id).owner].add(post_id)
    authors = store.get_many(map(Profile.key, by_author))
    for author in (each for each in authors.values() if not each.deleted):
        changed = by_author[author.id]
        outbox = pulling.switch_if_due(author, refresh_outbox(author.id, min(changed)))
        if outbox.mode != PULLED:
            fanout.push(author.id, _live_entries(outbox, changed))


def _live_entries(outbox: Outbox, post_ids: set[str]) -> list[str]:
    """Taken from the outbox as far as it reaches, so that nothing is pushed that it lacks."""
    older = store.get_many(Post.key(each) for each in sorted(post_ids) if each < outbox.floor)
    held = (entry for entry in outbox.entries if own_id(entry) in post_ids)
    return [*held, *(entry_for(post) for post in older.values() if not post.deleted)]


def refresh_outbox(author_id: str, since: str = "") -> Outbox:
    """Makes the outbox agree with the author's posts from the id `since` up."""
    key = Outbox.key(author_id)
    for attempt in range(_MAX_ATTEMPTS):
        outbox = store.get(key) or key.new()
        run, posts = _refreshed(outbox, since if outbox.top else "")
        is_right = (list(outbox.entries), outbox.floor) == (run.entries, run.floor)
        # A deletion always raises the version, so a slower worker's stale write fails.
        if is_right and not any(post.deleted for post in posts):
            return outbox
        as_read = store.equal(Outbox.version, outbox.version)
        outbox.arrivals = _arrivals(outbox, run)
        outbox.entries, outbox.floor = run
        outbox.top = max([outbox.top, *(post.id for post in posts)])
        outbox.version += 1
        if races.try_promptly(store.put(outbox, as_read), attempt):
            return outbox
    raise store.Busy


def _refreshed(outbox: Outbox, since: str) -> tuple[Run, Sequence[Post]]:
    newer, posts = read_posts(outbox.author_id, NEWEST, OUTBOX_SIZE - 2, since)
    if newer.floor > since:
        return newer, posts
    older = (entry for entry in outbox.entries if entry < since)
    whole = Run([*newer.entries, *older], min(since, outbox.floor))
    return merge([whole], NEWEST, OUTBOX_SIZE), posts


def _arrivals(outbox: Outbox, run: Run) -> list[Arrival]:
    now = clock.now()
    late = [
        entry
        for entry in run.entries
        if outbox.floor <= own_id(entry) <= outbox.top and entry not in outbox.entries
    ]
    earlier = (Arrival(*arrival) for arrival in outbox.arrivals)
    kept = [arrival for arrival in earlier if now - arrival.at < _ARRIVALS_KEPT]
    return [*kept, Arrival(now, outbox.top, late)]
