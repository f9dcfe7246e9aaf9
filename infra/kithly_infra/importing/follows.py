"""Writes imported follows as ordinary facts. The workers derive the rest, as they always do."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from kithly import clock, store
from kithly.graph.follows import MAX_FOLLOWS, not_blocked
from kithly.graph.items import Pair
from kithly.parallel import chunks
from kithly.store.writes import MAX_TRANSACTION_WRITES
from kithly_infra.cli.app import Steps
from kithly_infra.importing.edge_list import Edge, Unreadable

_BETWEEN_CATCH_UPS = 2000


def plan(edges: Sequence[Edge], undirected: bool) -> list[Edge]:
    if undirected:
        edges = list(dict.fromkeys(way for edge in edges for way in (edge, edge[::-1])))
    for label, count in Counter(follower for follower, _ in edges).most_common(1):
        if count > MAX_FOLLOWS:
            raise Unreadable(f"{label!r} follows {count:,} accounts; the limit is {MAX_FOLLOWS:,}.")
    return list(edges)


def write(
    edges: Sequence[Edge], user_ids: Mapping[str, str], catch_up: Callable[[], None]
) -> Counter[str]:
    """Counts the follows that were "new", "present" or "barred"."""
    keys = [Pair.key(user_ids[a], user_ids[b]) for a, b in edges if a in user_ids and b in user_ids]
    outcomes = Counter(barred=len(edges) - len(keys))
    with Steps("Follows", len(keys)) as steps:
        for part in chunks(keys, _BETWEEN_CATCH_UPS):
            for chunk in chunks(part, MAX_TRANSACTION_WRITES):
                outcomes += _write_some(chunk)
            catch_up()
            steps.advance(len(part))
    return outcomes


def _write_some(keys: Sequence[store.Key[Pair]]) -> Counter[str]:
    """Conditional, so that a block made while the import runs is never overwritten."""
    while True:
        now, pairs = clock.now(), store.get_many(keys)
        writes = [
            store.put(key.new(following_since=now, imported=True), store.absent())
            for key in keys
            if key not in pairs
        ]
        follow = Pair.following_since.set(now), Pair.imported.set(True), Pair.requested_at.remove()
        writes += [
            store.update(key, *follow, when=not_blocked())
            for key, pair in pairs.items()
            if not pair.following and not pair.blocked
        ]
        if store.try_commit(*writes):
            present = sum(pair.following for pair in pairs.values())
            return Counter(
                new=len(writes), present=present, barred=len(keys) - len(writes) - present
            )
