"""How often suggestions find a hidden membership, with wiki-Vote read as people and communities."""

import random
import time
from collections import Counter, defaultdict
from functools import cache
from statistics import mean

from kithly.features.communities import similarity
from kithly.features.communities.items import About, Member
from kithly.features.communities.messages import CommunityResized, FindSimilar
from kithly.model.communities import Community, Membership
from kithly.model.profiles import Profile
from kithly.platform import clock
from kithly.platform.runtime.messages import send
from tests.harness.client import Client
from tests.harness.paths import public_data

PEOPLE = 500
TOP = 10


def read_memberships(chance):
    """Each person's communities, under random ids and in a random order of joining."""
    people, communities = (defaultdict(lambda: f"{chance.getrandbits(63):016x}") for _ in range(2))
    joined = defaultdict(list)
    for line in public_data("graphs/Wiki-Vote.txt").read_text().splitlines():
        if not line.startswith("#"):
            person, community = line.split()
            joined[people[person]].append(communities[community])
    for theirs in joined.values():
        chance.shuffle(theirs)
    return joined


def items(joined, sizes):
    now = clock.now()
    for community_id, size in sizes.items():
        yield Community.key(community_id).new(name=community_id, created_at=now, members=size)
        yield About.key(community_id).new()
    for user_id, theirs in joined.items():
        yield Profile.key(user_id).new(username=user_id, created_at=now)
        for age, community_id in enumerate(theirs):
            fact = Membership.key(user_id, community_id).new(role="member", since=now - age)
            yield fact
            yield from (key.new(role="member") for key in Member.keys_for(fact))


def test_suggestions_find_a_hidden_membership_twice_as_often_as_popularity(world, monkeypatch):
    chance = random.Random(1)
    joined = read_memberships(chance)
    sample = chance.sample([user for user, theirs in joined.items() if len(theirs) > 1], PEOPLE)
    hidden = {user_id: joined[user_id].pop() for user_id in sample}
    sizes = Counter(community_id for theirs in joined.values() for community_id in theirs)
    world.runtime.table.storage.load(item.to_wire() for item in items(joined, sizes))
    send([FindSimilar(community_id=max(sizes, key=sizes.get))])
    with world.metered() as largest:
        world.settle()
    with monkeypatch.context() as patch:  # Nothing changes meanwhile, and this saves minutes.
        patch.setattr(similarity, "memberships_of", cache(similarity.memberships_of))
        send(kind(community_id=each) for kind in (CommunityResized, FindSimilar) for each in sizes)
        world.settle()

    found, popular, usages, began = 0, 0, [], time.process_time()
    for user_id, wanted in hidden.items():
        world.wait(2)
        page = Client(world, user_id).get("/v1/me/suggestions/communities", limit=TOP)
        found += wanted in [each["community"]["id"] for each in page["items"]]
        usages.append(page.usage)
    seconds = time.process_time() - began
    for user_id, wanted in hidden.items():
        popular += wanted in [c for c, _ in sizes.most_common() if c not in joined[user_id]][:TOP]

    print(
        f"\nin the top {TOP}: suggested {found / PEOPLE:.1%}, popular {popular / PEOPLE:.1%}"
        f"\na request: {max(usage.round_trips for usage in usages)} round trips,"
        f" {mean(usage.read_units for usage in usages):.0f} read units"
        f" (at most {max(usage.read_units for usage in usages):.0f}),"
        f" {1000 * seconds / PEOPLE:.0f} ms of CPU with the store"
        f"\nthe largest community's similar communities: {largest[0].read_units:.0f} read units"
    )
    assert found >= 2 * popular
