"""Switching an author from push to pull, which is done once and for good.

While switching, posts are still pushed, and followers are told page by page to pull as well.
"""

from kithly.features.feeds.fanout import served_readers
from kithly.features.feeds.items import PULLED, PUSHED, SWITCHING, Outbox
from kithly.features.feeds.messages import AnnouncePull
from kithly.features.graph.items import Follower
from kithly.model import FeedState, Profile
from kithly.platform import clock, ids, store
from kithly.platform.parallel import each
from kithly.platform.runtime.messages import send
from kithly.settings import settings

FREQUENT_POSTS = 10
FREQUENT_WITHIN = 7 * clock.DAY
"""Pull is cheaper from about five posts a week. Use twice that, as the switch is permanent."""
_FEW_FOLLOWERS = 3
"""Below this, the saving is too small to be worth the hold-back's delay."""
_FOLLOWERS_PER_PAGE = 500


def switch_if_due(author: Profile, outbox: Outbox) -> Outbox:
    if outbox.mode == PUSHED and _is_cheaper_pulled(author, outbox):
        begin = Outbox.mode.set(Outbox.mode | SWITCHING), Outbox.version.add(1)
        outbox = store.apply(store.update(outbox.own_key, *begin, when=None))
    if outbox.mode == SWITCHING:
        send([AnnouncePull(author_id=author.id)])
    return outbox


def reconsider(author_id: str) -> None:
    if (author := store.get(Profile.key(author_id))) and not author.deleted:
        switch_if_due(author, store.get(Outbox.key(author_id)) or Outbox.key(author_id).new())


def announce(author_id: str) -> None:
    """Updates one page of followers. The outbox holds the cursor, so duplicates share the work."""
    outbox = store.get(Outbox.key(author_id))
    if outbox is None or outbox.mode != SWITCHING:
        return
    rows = store.query(Follower, author_id, past=outbox.announced_to, limit=_FOLLOWERS_PER_PAGE)
    pull = FeedState.pulled.add({author_id})
    each(
        lambda state: store.try_commit(store.update(state.own_key, pull, when=store.present())),
        served_readers(edge.follower_id for edge in rows.items),
    )
    advance = store.update(
        outbox.own_key,
        Outbox.announced_to.set(rows.stopped_at) if rows.stopped_at else Outbox.mode.set(PULLED),
        Outbox.version.add(1),
        when=(Outbox.mode == SWITCHING) & store.equal(Outbox.announced_to, outbox.announced_to),
    )
    try:
        store.commit(advance)
    except store.ConditionFailed as failure:
        if not failure.after_timeout:
            return  # Whoever moved it on sends the next message.
    if rows.stopped_at:
        send([AnnouncePull(author_id=author_id)])


def _is_cheaper_pulled(author: Profile, outbox: Outbox) -> bool:
    since = ids.time_prefix(clock.now() - FREQUENT_WITHIN)
    is_frequent = sum(entry > since for entry in outbox.entries) >= FREQUENT_POSTS
    is_celebrity = author.followers >= settings().celebrity_followers
    return is_celebrity or (is_frequent and author.followers >= _FEW_FOLLOWERS)
