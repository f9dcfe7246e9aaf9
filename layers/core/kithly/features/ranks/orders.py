"""The orders that posts come in."""

from typing import Annotated, Literal

from pydantic import Field

from kithly.features.ranks import scores
from kithly.platform import clock, ids
from kithly.platform.store.rankings import NEWEST_FIRST, Order

Window = Annotated[
    Literal["day", "week", "month", "all"],
    Field(description="How old a post may be, where the sort is `top` or `controversial`."),
]

HOT = Order("hot", lambda post_id, up, down: scores.hot(up, down, ids.created_at(post_id)))
TOP = Order("top", lambda _, up, down: scores.top(up, down))
BEST = Order("best", lambda _, up, down: scores.best(up, down))
CONTROVERSIAL = Order("controversial", lambda _, up, down: scores.controversial(up, down))

_BY_NAME = {order.name: order for order in (NEWEST_FIRST, HOT, TOP, BEST, CONTROVERSIAL)}
_WINDOWS = {"day": clock.DAY, "week": 7 * clock.DAY, "month": 30 * clock.DAY}
_CLOCK_SKEW = clock.MINUTE


def named(sort: str, window: str = "all") -> Order:
    order, now = _BY_NAME[sort], clock.now()
    if order in (TOP, CONTROVERSIAL) and window in _WINDOWS:
        return order.during(now - _WINDOWS[window], now + _CLOCK_SKEW)
    return order
