"""A stranger's flood, once hidden, leaves the list and its count as they were."""

import pytest

from kithly.features.notifications import inbox
from tests.communities.garden import admin
from tests.graph.ties import block, set_profile
from tests.harness import faults
from tests.harness.planting import grow, plant
from tests.notifications.steps import LIST, like, read_all, told, unlike, unread


def flood(world, stranger, user, size):
    mention = {"text": "@ada", "mentions": [[user.id, "ada"]]}
    return grow(world, (plant(stranger, age=n / 1000, **mention) for n in range(size)))


def first_page(user):
    page = user.get(LIST).json
    shown = [(item["actors"][0]["username"], item["read"]) for item in page["items"]]
    return shown, page["unread"], page.get("exact", True)


ENDINGS = {
    "muted": lambda ada, cleo, _: ada.put(f"/v1/users/{cleo.id}/mute"),
    "blocked": lambda ada, cleo, _: block(ada, cleo),
    "blocking": lambda ada, cleo, _: block(cleo, ada),
    "suspended": lambda ada, cleo, _: set_profile(cleo, suspended=True),
    "private": lambda ada, cleo, _: cleo.patch("/v1/me", private=True),
    "erased": lambda ada, cleo, _: cleo.delete("/v1/me"),
    "deleted": lambda ada, cleo, posts: [cleo.delete(f"/v1/posts/{each}") for each in posts],
}
RETURNS = {
    "muted": lambda ada, cleo: ada.delete(f"/v1/users/{cleo.id}/mute"),
    "blocked": lambda ada, cleo: ada.delete(f"/v1/users/{cleo.id}/block"),
    "blocking": lambda ada, cleo: cleo.delete(f"/v1/users/{ada.id}/block"),
    "suspended": lambda ada, cleo: set_profile(cleo, suspended=False),
    "private": lambda ada, cleo: cleo.patch("/v1/me", private=False),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_friends_mention_is_unread_and_counted_behind_a_flood(world, ada, ben, cleo, ending):
    ben.publish("Hello, @ada")
    world.settle()
    posts = flood(world, cleo, ada, 320)

    ENDINGS[ending](ada, cleo, posts)
    world.wait(3)

    assert first_page(ada) == ([("ben", False)], 1, True)
    world.settle()
    assert first_page(ada) == ([("ben", False)], 1, True)
    ada.get(LIST).assert_within(round_trips=3, read_units=8)
    if ending in RETURNS:
        RETURNS[ending](ada, cleo)
        world.settle()
        assert (len(told(ada)), unread(ada)) == (321, 99)


def test_a_flood_past_the_bound_says_so_and_is_then_cleared(world, ada, ben, cleo, monkeypatch):
    monkeypatch.setattr(inbox, "_FURTHER_READS", (5,))
    ben.publish("Hello, @ada")
    world.settle()
    flood(world, cleo, ada, 130)
    block(ada, cleo)

    page = ada.get(LIST).json
    assert (page["items"], page["unread"], page["exact"]) == ([], 0, False)
    assert [item["read"] for item in ada.get(LIST, cursor=page["next_cursor"])["items"]] == [False]
    faults.work_twice(world)

    assert first_page(ada) == ([("ben", False)], 1, True)


def test_unmuting_while_a_flood_is_being_cleared_loses_nothing(world, ada, cleo):
    flood(world, cleo, ada, 110)
    ENDINGS["muted"](ada, cleo, None)
    world.settle()
    ada.get(LIST)

    def unmute():
        RETURNS["muted"](ada, cleo)
        world.runtime.backlog.remove(world.runtime.backlog.due("queue-bulk"))
        world.settle()

    with faults.meanwhile(world, faults.matching("Transact", "SHELVED#"), unmute):
        world.settle()

    assert len(told(ada)) == 110


def test_what_is_undone_or_erased_while_set_aside_does_not_return(world, ada, cleo, dev):
    cleo.follow(ada)
    for stranger in (cleo, dev):
        flood(world, stranger, ada, 60)
        ENDINGS["muted"](ada, stranger, None)
    ada.get(LIST)
    world.settle()
    assert "SHELVED#" in world.stored_text()

    cleo.unfollow(ada)
    admin(world).delete(f"/v1/users/{dev.id}")
    world.settle()
    RETURNS["muted"](ada, cleo)
    world.settle()

    assert told(ada) == [("mention", "cleo")] * 60
    assert "SHELVED#" not in world.stored_text()


@pytest.mark.parametrize("size", [6, 55])
@pytest.mark.parametrize("ending", ["suspended", "unliked"])
def test_a_crowd_that_is_gone_does_not_take_a_friends_like_along(world, ada, ben, ending, size):
    like(ben, post_id := ada.publish())
    world.settle()
    for bot in (bots := world.users(size, "bot")):
        like(bot, post_id)
    world.settle()

    for bot in bots:
        set_profile(bot, suspended=True) if ending == "suspended" else unlike(bot, post_id)
    world.settle()

    assert (told(ada), unread(ada)) == ([("like", "ben")], 1)
    assert ada.walk(LIST)[0]["actor_count"] == 1


@pytest.mark.parametrize("marking", ["all", "up to a newer one"])
def test_a_slow_write_arrives_unread_whatever_was_marked_meanwhile(world, ada, ben, cleo, marking):
    ben.publish("Hello, @ada")

    def read_a_newer_one():
        world.runtime.backlog.remove(world.runtime.backlog.due("queue-notifications"))
        cleo.follow(ada)
        world.settle()
        ada.put(f"{LIST}/read", up_to=None if marking == "all" else ada.ids(LIST)[0])

    with faults.meanwhile(world, faults.matching("Transact", "TOPIC#"), read_a_newer_one):
        world.settle()

    for _ in ("now", "tomorrow"):
        assert first_page(ada) == ([("cleo", True), ("ben", False)], 1, True)
        world.wait(86_400)
    read_all(ada)
    assert unread(ada) == 0
