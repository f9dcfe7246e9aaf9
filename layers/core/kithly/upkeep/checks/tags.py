"""Which of an account's posts counts towards a trend. The totals are in `counts.py`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kithly.hashtags import counting, window
from kithly.hashtags.items import TagUse, listed_tags
from kithly.posts.items import Post
from kithly.store import Item, Key
from kithly.upkeep.checks.check import Check, Difference, among

_Use = tuple[Key[TagUse], set[str]]


def _inspect(page: Sequence[Item]) -> Iterator[Difference[_Use]]:
    first = window.first_id()
    uses: dict[Key[TagUse], set[str]] = defaultdict(set)
    for use in among(page, TagUse):
        uses[use.own_key].update(use.post_ids)
    for post in among(page, Post):
        for tag in listed_tags(post) if post.id >= first else ():
            uses[TagUse.key(post.author_id, tag)].add(post.id)
    for before, after in (move for moves in counting.plan(uses).values() for move in moves):
        counted = before.counted if (before.counted or "") >= first else None
        if counted != after.counted:
            what = f"counts {counted or 'no post'}, and should count {after.counted or 'none'}"
            yield Difference(before.own_key, what, (before.own_key, uses[before.own_key]))


def _repair(uses: list[_Use]) -> None:
    counting.recount(dict(uses))


CHECK = Check([TagUse], _inspect, _repair)
