"""The packed neighbour lists."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from kithly.features.graph import neighbours
from kithly.features.graph.items import INWARD, Direction, Follower, Neighbours
from kithly.lifecycle.checks import Check, Difference, absent, among, compared
from kithly.model import Pair, Profile, Via
from kithly.platform import store
from kithly.platform.parallel import each
from kithly.platform.store import Item, Key

_FOLLOWERS_READ = 5 * neighbours.MAX_PACKED_FOLLOWERS
"""Enough to overflow a list, even where most of them are not active."""


class _Wrong(NamedTuple):
    key: Key[Neighbours]
    user_ids: set[str]


def _inspect(page: Sequence[Item]) -> Iterator[Difference[_Wrong]]:
    # Each direction has a count of the same name, which is checked too. Most of them are 0.
    wanted = (
        Neighbours.key(profile.id, way)
        for profile in among(page, Profile)
        for way in get_args(Direction)
        if getattr(profile, way)
    )
    stored = [each for each in among(page, Neighbours) if not each.overflowed]
    for held in stored:
        if held.to_wire() != Neighbours.holding(held.own_key, set(held.unpack())).to_wire():
            raise ValueError("its ids are out of order, or are not those of its digest")
    lists = [*stored, *(key.new() for key in absent(wanted))]
    tied = each(_tied, (held.own_key for held in lists))
    people = {held.key_owner for held in lists}.union(*tied)
    profiles = store.get_many(map(Profile.key, people)).values()
    active = {profile.id for profile in profiles if profile.active}
    for held, others in zip(lists, tied, strict=True):
        expected = others & active if held.key_owner in active else set()
        if wrong := expected.symmetric_difference(held.unpack()):
            what = compared(held.unpack(), expected)
            yield Difference(held.own_key, what, _Wrong(held.own_key, wrong))


def _tied(key: Key[Neighbours]) -> set[str]:
    if key.name == "followers":
        rows = store.query(Follower, key.owner, limit=_FOLLOWERS_READ)
        return {edge.follower_id for edge in rows.items}
    return {pair.other_id for pair in store.query_all(Pair, key.owner) if pair.connects(_via(key))}


def _via(key: Key[Neighbours]) -> Via:
    return "friends" if key.name == INWARD["friends"] else "follows"


def _repair(lists: list[_Wrong]) -> None:
    def ties(key: Key[Neighbours], user_ids: set[str]) -> dict[str, neighbours.Tie]:
        inward = key.name == INWARD["follows"]
        return {other: (other, key.owner) if inward else (key.owner, other) for other in user_ids}

    for via in get_args(Via):
        neighbours.settle(via, {key: ties(key, ids) for key, ids in lists if _via(key) == via})


CHECK = Check([Neighbours], _inspect, _repair)
