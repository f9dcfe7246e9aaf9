"""After an author posts or deletes: the outbox first, and then the followers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from kithly import clock, store
from kithly.accounts.items import Profile
from kithly.feeds import fanout, pulling
from kithly.feeds.items import PULLED, Arrival, Outbox
from kithly.feeds.outboxes import read_posts
from kithly.feeds.runs import NEWEST, Run, merge
from kithly.posts.entries import entry_for, own_id
from kithly.posts.items import Post

OUTBOX_SIZE = 40
"""Keeps the item within one write unit."""

_ARRIVALS_KEPT = 30 * clock.SECOND
"""Longer than any request lasts."""
_MAX_ATTEMPTS = 8


def publish(post_ids: Iterable[str]) -> None:
    by_author: dict[str, list[store.Key[Post]]] = defaultdict(list)
    for key in map(Post.key, post_ids):
        by_author[key.owner].append(key)
    authors = store.get_many(map(Profile.key, by_author))
    for author in (each for each in authors.values() if not each.deleted):
        # Read before the outbox is refreshed, so that nothing is pushed that it has not seen.
        posts = store.get_many(by_author[author.id]).values()
        since = min((post.id for post in posts), default="")
        outbox = pulling.switch_if_due(author, refresh_outbox(author.id, since))
        if outbox.mode != PULLED:
            fanout.push(author.id, [entry_for(post) for post in posts if not post.deleted])


def refresh_outbox(author_id: str, since: str = "") -> Outbox:
    """Makes the outbox agree with the author's posts from the id `since` up."""
    key = Outbox.key(author_id)
    for _ in range(_MAX_ATTEMPTS):
        outbox = store.get(key) or key.new()
        run, posts = _refreshed(outbox, since if outbox.top else "")
        if (list(outbox.entries), outbox.floor) == (run.entries, run.floor):
            return outbox
        as_read = store.equal(Outbox.version, outbox.version)
        outbox.arrivals = _arrivals(outbox, run)
        outbox.entries, outbox.floor = run
        outbox.top = max([outbox.top, *(post.id for post in posts)])
        outbox.version += 1
        if store.try_commit(store.put(outbox, as_read)):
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
