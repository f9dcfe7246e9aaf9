"""Very large audiences, and authors who flood a feed."""

import pytest

from kithly.features.graph.items import Follower
from kithly.model.pairs import Pair
from kithly.platform import ids, store
from tests.graph.ties import block, set_profile
from tests.harness import faults
from tests.harness.planting import grow, plant

HOME = "/v1/feeds/home"


def followers_read(usage):
    queries = [call for call in usage.calls if faults.matching("Query", "FOLLOWERS#")(call)]
    return sum(call.parameters["Limit"] for call in queries)


def test_a_post_made_while_switching_to_pull_goes_out_a_page_at_a_time(world, ben, monkeypatch):
    readers = world.users(8)
    for reader in readers:
        reader.follow(ben)
        reader.feed()
    world.settle()
    store.put_many(Follower.key(ben.id, ids.new_id()).new() for _ in range(3500))
    world.configure(celebrity_followers=2)
    monkeypatch.setattr(
        "kithly.features.feeds.pulling.announce", lambda _: None
    )  # It is far behind.

    post_id = ben.publish()
    with world.metered() as usages:
        world.settle()

    assert max(map(followers_read, usages)) <= 1000
    assert all(reader.feed() == [post_id] for reader in readers)


@pytest.mark.parametrize("many_pairs", [False, True])
@pytest.mark.parametrize("ending", ["blocked", "muted", "unfollowed", "suspended"])
def test_a_flood_that_is_hidden_leaves_the_first_page_whole(
    world, ada, ben, cleo, ending, many_pairs
):
    follows = (Pair.key(ada.id, ids.new_id()).new(following_since=1) for _ in range(300))
    store.put_many(follows if many_pairs else (), marked="restored")
    ada.follow(ben, cleo)
    ada.feed()
    posts = ben.publish_many(5)
    world.settle()
    grow(world, (plant(cleo, age=number / 1000) for number in range(400)))

    {
        "blocked": lambda: block(ada, cleo),
        "muted": lambda: ada.put("/v1/users/@cleo/mute"),
        "unfollowed": lambda: ada.unfollow(cleo),
        "suspended": lambda: set_profile(cleo, suspended=True),
    }[ending]()
    world.wait(3)

    assert [post["id"] for post in ada.get(HOME)["items"]] == posts
    world.wait(30 * 86_400)
    for _ in ("rebuilt", "stored"):
        assert [post["id"] for post in ada.get(HOME)["items"]] == posts
