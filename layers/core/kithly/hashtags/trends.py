"""Trending hashtags. A tag's name is read from a post that is public now, so none can leak."""

from collections.abc import Sequence
from itertools import islice, takewhile

from pydantic import Field

from kithly.hashtags import window
from kithly.hashtags.feed import public_spelling
from kithly.hashtags.items import TagCount
from kithly.http.paging import Listing, Page
from kithly.http.request import Viewer
from kithly.http.schema import View
from kithly.http.served import Served
from kithly.scene import Scene
from kithly.store import boards, cache

_CANDIDATES = 40
_POSTS_TRIED = (slice(0, 1), slice(1, 6))
"""The newest nearly always serves. It fails only until a worker has caught up with a change."""


class Trend(View):
    tag: str = Field(description="In lower case, without its `#`.")
    posts: int = Field(description="Public posts in the past day, at most one for each account.")


class TrendList(Listing[Trend]):
    pass


def trends_page(page: Page) -> TrendList:
    served, wanted = Served.from_text(page.position), max(page.limit, _CANDIDATES)
    hottest = _hottest(served, wanted + 1)
    live = _by_accounts(hottest[:wanted])
    shown, left = live[: page.limit], {count.tag for count in live[page.limit :]}
    served = served.plus(tag for tag in hottest[:wanted] if tag not in left)
    more = (left or hottest[wanted:]) and len(served) < window.TAGS.capacity
    names = _names(shown)
    return TrendList(
        items=[
            Trend(tag=names[count.tag], posts=window.accounts(count))
            for count in shown
            if count.tag in names
        ],
        next_cursor=page.cursor_at(served.to_text() if more else None),
    )


def _hottest(served: Served, limit: int) -> list[str]:
    (standings,) = boards.read([window.TAGS], window.HOTTEST)
    coldest = window.heat(1, window.first_hour())
    alive = takewhile(lambda rank: rank[0] >= coldest, standings.best_first())
    return list(islice((tag for _, tag in alive if tag not in served), limit))


def _by_accounts(tags: Sequence[str]) -> list[TagCount]:
    """Those still in use, most used first. Ties go to the one used last."""
    live = filter(window.accounts, cache.get_recent(map(TagCount.key, tags)).values())
    return sorted(
        live, key=lambda count: (window.accounts(count), count.post_ids, count.tag), reverse=True
    )


def _names(counts: Sequence[TagCount]) -> dict[str, str]:
    scene, names = Scene(Viewer(None)), dict[str, str]()
    for part in _POSTS_TRIED:
        tried = [
            (count.tag, post_id)
            for count in counts
            for post_id in count.post_ids[part]
            if count.tag not in names
        ]
        scene.load(access_to=[post_id for _, post_id in tried])
        for tag, post_id in tried:
            if spelling := public_spelling(scene, post_id, tag):
                names.setdefault(tag, spelling.lower())
    return names
