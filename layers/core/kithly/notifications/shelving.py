"""Moves a hidden flood out of a user's notifications, and back once it may show again.

Reads filter whatever is in the list, so this only keeps them short and their count exact.
"""

from collections import defaultdict
from collections.abc import Sequence

from kithly import store, visibility
from kithly.accounts.items import Profile
from kithly.graph.items import Pair
from kithly.http.request import Viewer
from kithly.notifications import causes, views
from kithly.notifications.items import Notification, Shelved, Topic
from kithly.notifications.messages import ShelveHidden, Unshelve
from kithly.parallel import chunks, each
from kithly.runtime.messages import send
from kithly.scene import Scene
from kithly.store import Item, Write

_PAGE = 250
_IN_ONE_TRANSACTION = 45


def is_clutter(scene: Scene, notification: Notification) -> bool:
    """Whether it is one person's, and hidden in a way that a stranger could bring about in bulk."""
    if notification.actor_count > 1 or notification.overflowed:
        return False
    if not visibility.hears_from(scene, notification.actor_ids[0]):
        return True
    if notification.kind in ("mention", "quote"):
        return not views.is_visible(scene, notification)
    return _is_gone(scene, notification)


def shelve(page: ShelveHidden) -> None:
    """One page. It goes on for as long as a tenth of each is clutter."""
    rows = store.query(Notification, page.user_id, high=page.start, descending=True, limit=_PAGE)
    scene = Scene(Viewer(page.user_id), fresh=True).load(users=[page.user_id])
    if not visibility.is_active(scene, page.user_id):
        return
    views.load(scene, (), rows.items)
    clutter = [one for one in rows.items if is_clutter(scene, one)]
    store.delete_many(one.own_key for one in clutter if _is_gone(scene, one))
    by_actor: dict[str, list[Notification]] = defaultdict(list)
    for notification in clutter:
        if not _is_gone(scene, notification):
            by_actor[notification.actor_ids[0]].append(notification)
    each(lambda actor_id: _shelve(scene, page.user_id, actor_id, by_actor[actor_id]), by_actor)
    if rows.stopped_at and len(clutter) * 10 >= len(rows.items):
        send([ShelveHidden(user_id=page.user_id, start=rows.stopped_at)])


def unshelve(page: Unshelve) -> None:
    """One page, which leaves the shelf either way. A deleted account's is dropped."""
    rows = store.query(Shelved, page.actor_id, prefix=page.user_id, limit=_PAGE, with_expired=True)
    if not rows.items:
        return
    actor = store.get(Profile.key(page.actor_id))
    if actor and not actor.deleted:
        each(_put_back, rows.items)
    else:
        store.delete_many(one.own_key for one in rows.items)
    if rows.stopped_at:
        send([page])


def _is_gone(scene: Scene, notification: Notification) -> bool:
    """For good."""
    actor = scene.profile(notification.actor_ids[0])
    if actor is None or actor.deleted:
        return True
    posts = map(scene.post, filter(None, [notification.post_id, notification.root_id]))
    return any(post is None or post.deleted for post in posts)


def _shelve(scene: Scene, user_id: str, actor_id: str, hidden: Sequence[Notification]) -> None:
    """Only while the actor stands as they were read: any later change finds these on the shelf."""
    pair, actor = scene.get(key := Pair.key(user_id, actor_id)), scene.profile(actor_id)
    assert actor
    as_read = (
        store.equal(Profile.suspended, actor.suspended)
        & store.equal(Profile.private, actor.private)
        & store.unset(Profile.deleted)
    )
    for some in chunks(hidden, _IN_ONE_TRANSACTION):
        writes: list[Write[Item]] = [
            store.check(key, store.unchanged(pair) if pair else store.absent()),
            store.check(actor.own_key, as_read),
            *(store.delete(one.own_key, store.unchanged(one)) for one in some),
            *(store.put(Shelved.of(one)) for one in some),
        ]
        store.try_commit(*writes)


def _put_back(shelved: Shelved) -> None:
    """Unless its topic has moved on meanwhile."""
    notification = shelved.notification
    notification.repeated = True
    stands = (Topic.notification_id == notification.id) & (Topic.actor_ids == shelved.actor_ids)
    leave = store.delete(shelved.own_key)
    if not store.try_commit(
        leave, store.put(notification), store.check(causes.topic_of(notification), stands)
    ):
        store.commit(leave)
