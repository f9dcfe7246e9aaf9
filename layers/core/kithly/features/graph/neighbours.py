"""Keeps the packed neighbour lists, which hold every tie whose two ends are active accounts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from kithly.features.graph.items import Follower, Neighbours
from kithly.features.graph.messages import AccountStatusChanged
from kithly.model import Pair, Profile, Via
from kithly.platform import store
from kithly.platform.parallel import each
from kithly.platform.store import Key, Write

MAX_PACKED_FOLLOWERS = 2_000
"""Each new follower rewrites the list, at a write unit for every 128 that it holds."""

_TIES_PER_PAGE = 500
_MAX_ROUNDS = 12

Tie = tuple[str, str]
"""An actor, and whom they follow or have as a friend."""


def reconcile(via: Via, ties: Iterable[Tie]) -> None:
    """Makes the lists agree with the facts about these ties."""
    settle(via, lists_holding(via, ties))


def settle(via: Via, unsettled: Mapping[Key[Neighbours], Mapping[str, Tie]]) -> None:
    """Makes these lists agree with the facts about the tie behind each id."""
    stored: dict[Key[Neighbours], Neighbours] = {}
    for _ in range(_MAX_ROUNDS):
        # As with reverse edges, what was just written is checked against the facts again.
        unknown = [key for key in unsettled if key not in stored]
        in_question = {tie for members in unsettled.values() for tie in members.values()}
        found: dict[Any, Any] = store.get_many([*unknown, *_facts(in_question)])
        stored.update((key, found.get(key) or key.new()) for key in unknown)
        live_edges = _live_edges(via, in_question, found)
        changed = [
            after
            for key, members in unsettled.items()
            if (after := revised(stored[key], members, live_edges))
        ]
        if not changed:
            return
        writes = [_replacement(stored.pop(after.own_key), after) for after in changed]
        written = zip(changed, each(store.try_commit, writes), strict=True)
        stored.update((after.own_key, after) for after, succeeded in written if succeeded)
        unsettled = {write.key: unsettled[write.key] for write in writes}
    raise store.Busy


def lists_holding(via: Via, ties: Iterable[Tie]) -> dict[Key[Neighbours], dict[str, Tie]]:
    """The lists that these ties belong in, and the tie behind each id there."""
    lists: dict[Key[Neighbours], dict[str, Tie]] = defaultdict(dict)
    for tie in ties:
        actor_id, other_id = tie
        if via == "friends":
            lists[Neighbours.key(actor_id, "friends")][other_id] = tie
        else:
            lists[Neighbours.key(actor_id, "following")][other_id] = tie
            lists[Neighbours.key(other_id, "followers")][actor_id] = tie
    return lists


def revised(
    before: Neighbours, members: Mapping[str, Tie], live_edges: set[Tie]
) -> Neighbours | None:
    """None where the list is right as it is."""
    held, key = set(before.unpack()), before.own_key
    wrong = {
        user_id for user_id, tie in members.items() if (user_id in held) != (tie in live_edges)
    }
    if before.overflowed or not wrong:
        return None
    if key.name == "followers" and len(held ^ wrong) > MAX_PACKED_FOLLOWERS:
        return key.new(overflowed=True, digest="overflowed")
    return Neighbours.holding(key, held ^ wrong) if held != wrong else key.new()


def review_ties(change: AccountStatusChanged) -> tuple[list[Tie], AccountStatusChanged | None]:
    """Takes one page of an account's ties out of the lists, or puts them back.

    Returns the page's follows, and the message for the next page.
    """
    user_id, past = change.user_id, change.past
    if change.followers:
        edges = store.query(Follower, user_id, past=past, limit=_TIES_PER_PAGE)
        reconcile("follows", follows := [(edge.follower_id, user_id) for edge in edges.items])
        more = AccountStatusChanged(user_id=user_id, followers=True, past=edges.stopped_at)
        return follows, more if edges.stopped_at else None
    pairs = store.query(Pair, user_id, past=past, limit=_TIES_PER_PAGE)
    follows = [(user_id, pair.other_id) for pair in pairs.items if pair.following]
    reconcile("follows", follows)
    friends = [(user_id, pair.other_id) for pair in pairs.items if pair.friend]
    reconcile("friends", [*friends, *((friend_id, user_id) for _, friend_id in friends)])
    more = AccountStatusChanged(
        user_id=user_id, followers=not pairs.stopped_at, past=pairs.stopped_at
    )
    return follows, more


def _facts(ties: set[Tie]) -> list[Key[store.Item]]:
    people = {user_id for tie in ties for user_id in tie}
    return [*(Pair.key(*tie) for tie in ties), *map(Profile.key, people)]


def _live_edges(via: Via, ties: set[Tie], found: Mapping[Any, Any]) -> set[Tie]:
    active = {key.owner for key, item in found.items() if key.model is Profile and item.active}
    return {
        tie
        for tie in ties
        if active.issuperset(tie) and (pair := found.get(Pair.key(*tie))) and pair.connects(via)
    }


def _replacement(before: Neighbours, after: Neighbours) -> Write[Neighbours]:
    as_read = store.equal(Neighbours.digest, before.digest)
    return store.put(after, as_read) if after.digest else store.delete(after.own_key, as_read)
