"""Writes imported follows and friendships as ordinary facts."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kithly.features.graph import pairs
from kithly.features.graph.follows import MAX_FOLLOWS
from kithly.features.graph.friends import MAX_FRIENDS
from kithly.model import Pair, Profile, Via
from kithly.platform import store
from kithly.platform.parallel import chunks, each
from kithly.platform.store.writes import MAX_TRANSACTION_WRITES
from kithly_cli.app import Steps
from kithly_cli.importing.edge_list import Edge, Unreadable
from kithly_cli.target import Target

if TYPE_CHECKING:
    from kithly_cli.importing.held_folder import HeldFolder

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


def require_room(
    planned: Sequence[Edge], kind: Via, known: Mapping[str, Profile], target: Target
) -> None:
    """Refuses a plan that, with the ties already stored, would take a user past a cap."""
    wanted: dict[str, list[str]] = defaultdict(list)
    for source, other in planned:
        wanted[source].append(other)
        if kind == "friends":
            wanted[other].append(source)
    caps: dict[Via, int] = {"follows": MAX_FOLLOWS}
    if kind == "friends":  # Friends follow each other too.
        caps["friends"] = MAX_FRIENDS

    def may_pass_a_cap(label: str) -> bool:
        # Counts lag, except in a folder that this process holds and has caught up.
        counts = {"follows": known[label].following, "friends": known[label].friends}
        is_near = any(counts[via] + len(wanted[label]) > cap for via, cap in caps.items())
        return not known[label].deleted and (is_near or target.runtime is None)

    def check(label: str) -> None:
        stored = {pair.other_id: pair for pair in store.query_all(Pair, known[label].id)}
        others = (known.get(other) for other in wanted[label])
        ties = [
            stored.get(user.id) if user else None for user in others if not (user and user.deleted)
        ]
        for via, cap in caps.items():
            new = sum(not (pair and (pair.blocked or pair.connects(via))) for pair in ties)
            if new and (total := new + sum(pair.connects(via) for pair in stored.values())) > cap:
                raise Unreadable(f"{label!r} would have {total:,} {via}; the limit is {cap:,}.")

    each(check, filter(may_pass_a_cap, wanted.keys() & known.keys()))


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
    from kithly_cli.importing.held_folder import HeldFolder  # It needs the `local` extra.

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
