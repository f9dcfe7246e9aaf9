"""Which communities are alike: the cosine between their sets of members, from a sample.

Private communities take no part, on either side.
"""

import heapq
from collections import Counter
from collections.abc import Iterable
from math import sqrt

from kithly import clock, store
from kithly.communities.items import MEMBERS, Community, Kin, Member, Membership
from kithly.parallel import each

_KEPT = 50
_CANDIDATES = 300
_SAMPLED_MEMBERS = 200
_OTHERS_CHECKED = 5
_SMALL = 10
_GROWTH = 0.2


def memberships_of(user_id: str) -> list[str]:
    """The ids of the user's communities, private ones included, most lately joined first."""
    stored = store.query_all(Membership, user_id, consistent=False)
    joined = (membership for membership in stored if membership.role in MEMBERS)
    return [one.community_id for one in sorted(joined, key=lambda one: one.since, reverse=True)]


def outdated(community_ids: set[str], user_ids: set[str]) -> list[str]:
    """What to look at again once these users have joined or left: a few of their others too."""
    others = (one for theirs in each(memberships_of, user_ids) for one in theirs[:_OTHERS_CHECKED])
    return [community.id for community in _outdated(sorted(community_ids.union(others)))]


def find_kin(community_id: str) -> None:
    for community in _outdated([community_id]):
        kin = Kin.key(community.id).new(
            similarities=_most_similar(community), members=community.members, found_at=clock.now()
        )
        store.try_commit(store.put(kin), store.check(community.own_key, _is_live()))


def _is_live() -> store.Condition:
    return store.present() & store.unset(Community.deleted)


def _outdated(community_ids: list[str]) -> list[Community]:
    """A large community's kin change slowly, which keeps the cost of a join small and flat."""
    found = store.get_many(map(Kin.key, community_ids), consistent=False)
    return [
        community
        for community in _public(community_ids)
        if (kin := found.get(Kin.key(community.id))) is None
        or community.members <= _SMALL
        or abs(community.members - kin.members) >= _GROWTH * kin.members
        or clock.now() - kin.found_at >= clock.DAY
    ]


def _public(community_ids: Iterable[str]) -> list[Community]:
    found = store.get_many(map(Community.key, community_ids), consistent=False).values()
    return [community for community in found if not community.private and not community.deleted]


def _most_similar(community: Community) -> list[tuple[str, float]]:
    # Users' ids are random, so the start of the roll is a fair sample.
    roll = store.query(Member, community.id, prefix=Member.roll("member"), limit=_SAMPLED_MEMBERS)
    theirs = each(memberships_of, (line.user_id for line in roll.items))
    shared = Counter(other for others in theirs for other in others if other != community.id)
    cosines = []
    for other in _public(other_id for other_id, _ in shared.most_common(_CANDIDATES)):
        # A small community that happens to be in the sample must not be scaled past its size.
        overlap = min(shared[other.id] * community.members / len(roll.items), other.members)
        if overlap:
            cosines.append((other.id, round(overlap / sqrt(community.members * other.members), 3)))
    return heapq.nlargest(_KEPT, cosines, key=lambda pair: (pair[1], pair[0]))
