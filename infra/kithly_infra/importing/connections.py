"""Writes imported follows and friendships as ordinary facts, and the workers derive the rest."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from kithly import store
from kithly.graph import pairs
from kithly.graph.follows import MAX_FOLLOWS
from kithly.graph.friends import MAX_FRIENDS
from kithly.graph.items import Pair, Via
from kithly.parallel import chunks
from kithly.store.writes import MAX_TRANSACTION_WRITES
from kithly_infra.cli.app import Steps
from kithly_infra.importing.edge_list import Edge, Unreadable

Sides = Sequence[store.Key[Pair]]
"""The pair behind a follow, or the two behind a friendship."""

_BETWEEN_CATCH_UPS = 2000


def plan(edges: Sequence[Edge], kind: Via, undirected: bool) -> list[Edge]:
    """Each follow, or each friendship, once."""
    if undirected or kind == "friends":
        edges = list(dict.fromkeys(way for edge in edges for way in (edge, edge[::-1])))
    limit = MAX_FRIENDS if kind == "friends" else MAX_FOLLOWS
    for label, count in Counter(actor for actor, _ in edges).most_common(1):
        if count > limit:
            raise Unreadable(f"{label!r} has {count:,} {kind}; the limit is {limit:,}.")
    return list(edges[::2] if kind == "friends" else edges)


def write(
    edges: Sequence[Edge], kind: Via, user_ids: Mapping[str, str], catch_up: Callable[[], None]
) -> Counter[str]:
    """Counts the edges that were "new", "present" or "barred"."""
    known = [(user_ids[a], user_ids[b]) for a, b in edges if a in user_ids and b in user_ids]
    outcomes = Counter(barred=len(edges) - len(known))
    sides = 2 if kind == "friends" else 1
    with Steps(kind.capitalize(), len(known)) as steps:
        for part in chunks(known, _BETWEEN_CATCH_UPS):
            for chunk in chunks(part, MAX_TRANSACTION_WRITES // sides):
                keys = [(Pair.key(a, b), Pair.key(b, a))[:sides] for a, b in chunk]
                outcomes += _write_some(keys, kind)
            catch_up()
            steps.advance(len(part))
    return outcomes


def _write_some(edges: Sequence[Sides], kind: Via) -> Counter[str]:
    """Conditional, so that a block made while the import runs is never overwritten."""
    while True:
        found = store.get_many(key for sides in edges for key in sides)
        drafts = [[pairs.Draft.of(key, found) for key in sides] for sides in edges]
        outcomes = [_connect([draft.pair for draft in sides], kind) for sides in drafts]
        new = (sides for sides, outcome in zip(drafts, outcomes, strict=True) if outcome == "new")
        if store.try_commit(*(draft.write() for sides in new for draft in sides)):
            return Counter(outcomes)


def _connect(sides: Sequence[Pair], kind: Via) -> str:
    first = sides[0]
    if first.blocked:
        return "barred"
    if first.connects(kind):
        return "present"
    for pair in sides:
        pair.imported = pair.imported or not pair.following
        pair.friend_imported |= kind == "friends"
    (pairs.begin_friendship if kind == "friends" else pairs.begin_follow)(*sides)
    return "new"
