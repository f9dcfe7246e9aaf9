"""Recounting. Each page of a Scan gives tallies, and their sum is what an item should hold.

The tallies come from reverse edges, not from facts: an edge is the record of what has been counted,
so a like that is still queued is in neither the sum nor the count. A sum is exact only for an item
whose version was the same before and after the whole Scan.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from kithly.lifecycle import registry
from kithly.lifecycle.checks import Miscount
from kithly.platform import store
from kithly.platform.store import Item, Key
from kithly.platform.store.attributes import Integer
from kithly.platform.store.edges import Counted, ReverseEdge

Tallies = dict[Key[Any], Counter[str]]


def tallies_in(page: Iterable[Item]) -> Tallies:
    """An item that holds counts is listed even with no tally, as it may deserve none."""
    tallies: Tallies = defaultdict(Counter)
    recounts = {each.model: each for each in registry.declared().recounts}
    for item in page:
        added = item.tallies() if isinstance(item, ReverseEdge) else []
        for key, name in chain(added, *(each.tallies(item) for each in recounts.values())):
            tallies[key][name] += 1
        if type(item) in recounts or (
            isinstance(item, Counted) and any(item.held_counts().values())
        ):
            tallies.setdefault(item.own_key, Counter())
    return tallies


def miscounts(sums: Tallies) -> Iterator[Miscount]:
    stored = store.get_many(sums)
    recounts = {each.model: each for each in registry.declared().recounts}
    for key, total in sums.items():
        item = stored.get(key)
        if recount := recounts.get(key.model):
            yield from recount.miscounts(item or key.new(), total)
        elif item:
            yield from _of_counted(item, total)


def _of_counted(item: Counted, total: Mapping[str, int]) -> Iterator[Miscount]:
    counts = dict.fromkeys([*item.counts(), *total], 0) | item.held_counts()
    if wrong := {name: held for name, held in counts.items() if held != total[name]}:
        what = ", and ".join(f"has {name} {wrong[name]}, not {total[name]}" for name in wrong)
        actions = [Integer(attr_name=name).set(total[name]) for name in wrong]
        as_read = store.present() & store.equal(Counted.counts_version, item.counts_version)
        write = store.update(item.own_key, *actions, Counted.counts_version.add(1), when=as_read)
        yield Miscount(item.own_key, what, str(item.counts_version), write)
