"""A user's list of notifications, and how many are unread.

The count is never stored: it is taken through the list's own filter, so the two cannot disagree.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kithly import clock, ids, store
from kithly.http import problems
from kithly.http.paging import Page
from kithly.http.request import Viewer
from kithly.notifications import ordering, views
from kithly.notifications.items import Notification, ReadMark
from kithly.parallel import together
from kithly.scene import Scene

MAX_UNREAD = 99
_COUNTED_AT_ONCE = 105
_MAX_COUNTING_ROUNDS = 3
_PAIRS_IN_ONE_QUERY = 400


class _Count(NamedTuple):
    unread: int
    floor: str = ""
    """Where counting gave up, among so many hidden items. Anything older is shown as read."""


def read_page(user_id: str, page: Page) -> views.NotificationList:
    scene = Scene(Viewer(user_id))  # With no admin's powers: blocks hold here.
    (listed, cursor), (mark, newest) = together(
        lambda: page.read(Notification, user_id, descending=True), lambda: _begin(scene, user_id)
    )
    count = _count(scene, user_id, mark, newest, also_load=listed)
    return views.NotificationList(
        items=[
            views.render(scene, each, read=each.id <= mark or each.id < count.floor)
            for each in listed
            if views.is_visible(scene, each)
        ],
        next_cursor=cursor,
        unread=count.unread,
    )


def mark_read(user_id: str, up_to: str | None) -> views.Unread:
    """The mark only ever moves forward."""
    if up_to is not None and not ordering.is_id_of(user_id, up_to):
        raise problems.not_found("notification")
    now = clock.now()
    mark = min(up_to, ids.time_prefix(now + clock.SECOND)) if up_to else ids.time_prefix(now)
    behind = store.absent() | (ReadMark.up_to < mark)
    store.try_commit(store.put(ReadMark.key(user_id).new(up_to=mark), behind))
    if up_to is None:
        return views.Unread(unread=0)
    scene = Scene(Viewer(user_id))
    return views.Unread(unread=_count(scene, user_id, *_begin(scene, user_id)).unread)


def _begin(scene: Scene, user_id: str) -> tuple[str, store.Rows[Notification]]:
    mark, newest, _ = together(
        lambda: store.get(ReadMark.key(user_id)),
        lambda: _rows(user_id, None),
        lambda: scene.load_every_pair(_PAIRS_IN_ONE_QUERY),
    )
    return mark.up_to if mark else "", newest


def _count(
    scene: Scene,
    user_id: str,
    mark: str,
    rows: store.Rows[Notification],
    also_load: Sequence[Notification] = (),
) -> _Count:
    count, rounds = 0, 1
    while True:
        unread = [each for each in rows.items if each.id > mark]
        views.load(scene, also_load, unread)
        count += sum(views.is_visible(scene, each) for each in unread)
        if count >= MAX_UNREAD or rows.stopped_at is None or rows.stopped_at <= mark:
            return _Count(min(count, MAX_UNREAD))
        if rounds == _MAX_COUNTING_ROUNDS:
            return _Count(count, rows.stopped_at)
        rows, rounds = _rows(user_id, rows.stopped_at), rounds + 1


def _rows(user_id: str, past: str | None) -> store.Rows[Notification]:
    return store.query(Notification, user_id, descending=True, past=past, limit=_COUNTED_AT_ONCE)
