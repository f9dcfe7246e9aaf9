"""Recounting. Each page of a Scan gives tallies, and their sum is what an item should hold.

The tallies come from reverse edges, not from facts: an edge is the record of what has been counted,
so a like that is still queued is in neither the sum nor the count. A sum is exact only for an item
whose version was the same before and after the whole Scan.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kithly import store
from kithly.hashtags import counting, window
from kithly.hashtags.items import TagCount, TagUse
from kithly.store import Item, Key, Write
from kithly.store.edges import Counted, ReverseEdge

Tallies = dict[Key[Any], Counter[str]]


class Miscount(NamedTuple):
    key: Key[Item]
    what: str
    version: str
    correction: Write[Item]
    """Conditional on that version."""


def tallies_in(page: Iterable[Item]) -> Tallies:
    """An item that holds counts is listed even with no tally, as it may deserve none."""
    tallies: Tallies = defaultdict(Counter)
    for item in page:
        if isinstance(item, ReverseEdge):
            for key, attribute in item.tallies():
                tallies[key][attribute] += 1
        elif isinstance(item, TagUse) and item.counted:
            tallies[TagCount.key(item.key_name)][item.counted] += 1
        elif isinstance(item, TagCount) or (
            isinstance(item, Counted) and any(_held(item).values())
        ):
            tallies.setdefault(item.own_key, Counter())
    return tallies


def miscounts(sums: Tallies) -> Iterator[Miscount]:
    stored = store.get_many(sums)
    for key, total in sums.items():
        item = stored.get(key)
        if key.model is TagCount:
            yield from _of_tag(item or key.new(), total)
        elif item:
            yield from _of_counted(item, total)


def _held(item: Counted) -> dict[str, int]:
    return {name: getattr(item, name) for name in item.counts()}


def _of_counted(item: Counted, total: Mapping[str, int]) -> Iterator[Miscount]:
    if wrong := {name: held for name, held in _held(item).items() if held != total[name]}:
        what = ", and ".join(f"has {name} {wrong[name]}, not {total[name]}" for name in wrong)
        actions = [getattr(type(item), name).set(total[name]) for name in wrong]
        as_read = store.present() & store.equal(Counted.counts_version, item.counts_version)
        write = store.update(item.own_key, *actions, Counted.counts_version.add(1), when=as_read)
        yield Miscount(item.own_key, what, str(item.counts_version), write)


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
