"""Which of an account's posts counts towards a trend, and each tag's totals."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kithly.features.hashtags import counting, window
from kithly.features.hashtags.items import TagCount, TagUse, listed_tags
from kithly.lifecycle.checks import Check, Difference, Miscount, Recount, among
from kithly.model import Post
from kithly.platform.store import Item, Key
from kithly.platform.store.edges import Tally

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


def _of_tag(count: TagCount, counted_posts: Iterable[str]) -> Iterator[Miscount]:
    right = counting.shifted(count.own_key.new(), gone=set(), come=set(counted_posts))
    held = counting.shifted(count, gone=set(), come=set())
    if held.by_hour != right.by_hour:
        what = f"counts {window.accounts(held)} accounts, not {window.accounts(right)}, by the hour"
    elif not set(held.post_ids).issubset(counted_posts):
        what = "names a post that is not counted"
    else:
        return
    yield Miscount(count.own_key, what, count.version or "", counting.replacement(count, right))


def _tallies(item: Item) -> Iterator[Tally]:
    if isinstance(item, TagUse) and item.counted:
        total: Key[Any] = TagCount.key(item.key_name)
        yield Tally(total, item.counted)


RECOUNT = Recount(TagCount, _tallies, _of_tag)
