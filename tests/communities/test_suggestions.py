from tests.communities.garden import admin, found, give, join, leave
from tests.graph.ties import block

SUGGESTIONS = "/v1/me/suggestions/communities"


def suggested(user, **query):
    items = user.walk(SUGGESTIONS, **query)
    return [(each["community"]["name"], each["reason"]) for each in items]


def test_a_new_user_gets_the_largest_public_communities(world, ada, ben, cleo, dev):
    found(ada, name="small")
    found(ada, ben, name="large")
    found(ada, ben, cleo, name="closed", private=True)
    world.settle()

    assert suggested(dev, limit=1) == [("large", "popular"), ("small", "popular")]


def test_a_community_that_shares_members_beats_a_larger_one(world, ada, ben, cleo):
    crowd = world.users(5)
    found(ben, cleo, ada)
    world.settle()
    found(ben, cleo, name="compost")
    found(*crowd, name="football")
    world.settle()

    assert suggested(ada) == [("compost", "similar"), ("football", "popular")]


def test_communities_of_people_you_follow_come_before_popular_ones(world, ada, ben, cleo, dev):
    found(ben, name="one_friend")
    found(ben, cleo, name="two_friends")
    found(dev, *world.users(3), name="football")
    ada.follow(ben, cleo)
    world.settle()

    assert suggested(ada, limit=2) == [
        ("two_friends", "connections"),
        ("one_friend", "connections"),
        ("football", "popular"),
    ]

    block(ada, ben)
    admin(world).patch("/v1/users/@cleo", suspended=True)
    world.settle()
    assert {reason for _, reason in suggested(ada)} == {"popular"}


def test_one_that_you_are_in_or_banned_from_is_left_out_at_once(world, ada, ben):
    for name in ("joined", "barred", "left"):
        found(ben, name=name)
    world.settle()

    join(ada, "joined")
    give(ben, ada, "banned", "barred")
    join(ada, "left")
    leave(ada, "left")

    assert [name for name, _ in suggested(ada)] == ["left"]


def test_private_memberships_change_nobodys_suggestions(world, ada, ben, cleo, dev):
    found(ben, ada)
    found(cleo, name="kitchen")
    found(dev, ben, name="closing")
    ada.follow(ben)
    world.settle()
    assert suggested(ada) == [("closing", "similar"), ("kitchen", "popular")]

    dev.patch("/v1/communities/closing", private=True)
    found(ben, cleo, name="secret", private=True)
    found(cleo, ada, name="shared", private=True)
    world.settle()

    assert suggested(ada) == [("kitchen", "popular")]


def test_a_join_to_a_large_community_seldom_looks_for_its_kin_again(world, ada):
    found(ada, *world.users(40))
    world.settle()

    with world.metered() as usages:
        for user in world.users(10, "late"):
            join(user)
            world.settle()

    assert sum("bulk" in usage.function for usage in usages) == 1
