"""Marking notifications as read.

An id is made before its notification is written, so a recent id may be yet to appear. A mark
therefore names each recent notification that it covers, and covers by range only the older ones.
"""

from kithly.features.notifications.items import Notification, ReadMark
from kithly.platform import clock, ids, store
from kithly.platform.parallel import together
from kithly.platform.store import races

_WRITTEN_WITHIN = 5 * clock.MINUTE
"""Longer than any function runs."""
_MAX_SEEN = 100
"""Keeps the mark within one write unit, and within the first read of a list."""
_LATEST = "g"


@races.retried
def advance(user_id: str, up_to: str | None) -> ReadMark:
    """Covers everything, or all up to an id. The mark only ever moves forward."""
    key, target = ReadMark.key(user_id), up_to or _LATEST
    settled = min(target, ids.time_prefix(clock.now() - _WRITTEN_WITHIN))
    before, recent = together(
        lambda: store.get(key),
        lambda: store.query(
            Notification, user_id, low=settled, high=target, descending=True, limit=_MAX_SEEN
        ),
    )
    earlier = before or key.new()
    floor = max(earlier.up_to, settled, recent.stopped_at or "")
    named = {*earlier.seen, *(each.id[: ids.ID_LENGTH] for each in recent.items)}
    seen = sorted(each for each in named if each + _LATEST > floor)
    mark = key.new(up_to=floor, seen=tuple(seen))
    store.commit(store.put(mark, store.unchanged(before) if before else store.absent()))
    return mark
