"""The orders that posts come in, and the rankings that keep them."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from kithly import clock, ids
from kithly.ranks import scores
from kithly.store import boards
from kithly.store.boards import Order, Ranking, Standings

Window = Annotated[
    Literal["day", "week", "month", "all"],
    Field(description="How old a post may be, where the sort is `top` or `controversial`."),
]

_WINDOWS = {"day": clock.DAY, "week": 7 * clock.DAY, "month": 30 * clock.DAY, "all": None}


def _by_window(name: str, score: Callable[[int, int], float]) -> dict[str, Order]:
    return {
        window: Order(f"{name}:{window}", lambda _, up, down: score(up, down), duration)
        for window, duration in _WINDOWS.items()
    }


NEW = Order("new", lambda *_: 0)
HOT = Order("hot", lambda post_id, up, down: scores.hot(up, down, ids.created_at(post_id)))
_BEST = Order("best", lambda _, up, down: scores.best(up, down))
_TOP = _by_window("top", scores.top)
_CONTROVERSIAL = _by_window("controversial", scores.controversial)

SITE = Ranking("site", (HOT, *_TOP.values()), 600, ids.POST_ID_LENGTH, shards=4)


def of_community(community_id: str) -> Ranking:
    orders = (HOT, *_TOP.values(), *_CONTROVERSIAL.values())
    return Ranking(f"community:{community_id}", orders, 600, ids.POST_ID_LENGTH)


def of_replies(parent_id: str) -> Ranking:
    orders = (_BEST, _TOP["all"], _CONTROVERSIAL["all"])
    return Ranking(f"replies:{parent_id}", orders, 1000, ids.POST_ID_LENGTH)


def named(sort: str, window: str = "all") -> Order:
    windowed = {"top": _TOP[window], "controversial": _CONTROVERSIAL[window]}
    return {"new": NEW, "hot": HOT, "best": _BEST, **windowed}[sort]


def standings(rankings: Sequence[Ranking], order: Order) -> list[Standings]:
    return [] if order is NEW else boards.read(rankings, order)
