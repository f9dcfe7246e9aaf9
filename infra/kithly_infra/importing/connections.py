"""Writes imported follows and friendships as ordinary facts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kithly import store
from kithly.graph import pairs
from kithly.graph.follows import MAX_FOLLOWS
from kithly.graph.friends import MAX_FRIENDS
from kithly.graph.items import Pair, Via
from kithly.parallel import chunks
from kithly.store.writes import MAX_TRANSACTION_WRITES
from kithly_infra.cli.app import Steps
from kithly_infra.cli.target import Target
from kithly_infra.importing.edge_list import Edge, Unreadable

if TYPE_CHECKING:
    from kithly_infra.importing.held_folder import HeldFolder

Sides = Sequence[store.Key[Pair]]
"""The pair behind a follow, or the two behind a friendship."""

_PAIRS_AT_ONCE = 10_000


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
    edges: Sequence[Edge], kind: Via, user_ids: Mapping[str, str], target: Target
) -> Counter[str]:
    """Counts the edges that were "new", "present" or "barred"."""
    known = [(user_ids[a], user_ids[b]) for a, b in edges if a in user_ids and b in user_ids]
    outcomes = Counter(barred=len(edges) - len(known))
    count = 2 if kind == "friends" else 1
    folder = _held_folder(target)
    target.catch_up()
    with Steps(kind.capitalize(), len(known)) as steps:
        for part in chunks(known, (_PAIRS_AT_ONCE if folder else MAX_TRANSACTION_WRITES) // count):
            sides = [(Pair.key(a, b), Pair.key(b, a))[:count] for a, b in part]
            outcomes += _write_some(sides, kind, folder)
            target.catch_up()
            steps.advance(len(part))
    return outcomes


def _held_folder(target: Target) -> "HeldFolder | None":
    if target.runtime is None:
        return None
    from kithly_infra.importing.held_folder import HeldFolder  # It needs the `local` extra.

    return HeldFolder(target.runtime)


def _write_some(edges: Sequence[Sides], kind: Via, folder: "HeldFolder | None") -> Counter[str]:
    """Conditional, so that a block made while the import runs is never overwritten."""
    while True:
        found = (folder or store).get_many(key for sides in edges for key in sides)
        drafts = [[pairs.Draft.of(key, found) for key in sides] for sides in edges]
        outcomes = [_connect([draft.pair for draft in sides], kind) for sides in drafts]
        new = (sides for sides, outcome in zip(drafts, outcomes, strict=True) if outcome == "new")
        changed = [draft for sides in new for draft in sides]
        if folder:
            folder.add_ties(changed)
        if folder or store.try_commit(*(draft.write() for draft in changed)):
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
