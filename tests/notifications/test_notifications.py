import random

import pytest

from kithly.features.accounts import account_status
from kithly.features.notifications.topics import KEPT
from tests.graph.ties import befriend, block, set_profile
from tests.harness import faults
from tests.notifications.steps import LIST, like, read_all, told, unlike, unread


def test_each_kind_reaches_the_person_concerned_newest_first(world, ada, ben, cleo, dev):
    post_id = ada.publish()
    ben.follow(ada)
    cleo.put(f"/v1/users/{ada.id}/friend")
    befriend(ada, dev)
    like(ben, post_id)
    ben.put(f"/v1/posts/{post_id}/repost")
    quote_id = ben.publish(quote_id=post_id)
    comment_id = cleo.publish(parent_id=post_id)
    mention_id = dev.publish("Hello, @Ada")
    world.settle()

    assert told(ada) == [
        ("mention", "dev"),
        ("comment", "cleo"),
        ("quote", "ben"),
        ("repost", "ben"),
        ("like", "ben"),
        ("friend_accept", "dev"),
        ("friend_request", "cleo"),
        ("follow", "ben"),
    ]
    posts = [item["post"] and item["post"]["id"] for item in ada.walk(LIST, limit=3)]
    assert posts == [mention_id, comment_id, quote_id, post_id, post_id, None, None, None]
    assert told(ben) == told(cleo) == told(dev) == []


def test_a_request_is_listed_until_it_is_answered(world, ada, ben, cleo):
    ada.patch("/v1/me", private=True)
    ben.follow(ada)
    cleo.follow(ada)
    world.settle()
    assert told(ada) == [("follow_request", "cleo"), ("follow_request", "ben")]

    ada.put(f"/v1/me/followers/{ben.id}")
    ada.delete(f"/v1/me/followers/{cleo.id}")
    world.settle()

    assert told(ada) == []


def test_nobody_hears_of_their_own_actions_or_of_bookmarks(world, ada, ben):
    post_id = ada.publish("Note to @ada")
    like(ada, post_id)
    ada.publish(parent_id=post_id)
    ada.publish(quote_id=post_id)
    ben.put(f"/v1/posts/{post_id}/bookmark")
    world.settle()

    assert told(ada) == []


def test_one_post_is_one_notification_however_many_reasons_it_has(world, ada, ben):
    post_id = ada.publish()
    ada.put(f"/v1/subscriptions/posts/{post_id}")
    ben.publish("Yes, @ada @ada", parent_id=post_id)
    faults.work_twice(world)

    assert told(ada) == [("comment", "ben")]


def test_a_retried_post_notifies_once_and_its_key_binds_nobody_else(world, ada, ben, cleo):
    def mention(user):
        body, key = {"text": "Hello, @ada"}, {"Idempotency-Key": "once"}
        return user.call("POST", "/v1/posts", body, headers=key)["id"]

    ids = []
    with faults.meanwhile(
        world, faults.matching("TransactWrite"), lambda: ids.append(mention(ben))
    ):
        ids.append(mention(ben))
    ids.append(mention(ben))
    other_id = mention(cleo)
    faults.work_twice(world)

    assert len(set(ids)) == 1
    assert [item["post"]["id"] for item in ada.walk(LIST)] == [other_id, ids[0]]
    assert unread(ada) == 2


def test_an_edit_tells_those_it_adds_and_forgets_those_it_drops(world, ada, ben, cleo, dev):
    post_id = dev.publish("@ada @ben")
    world.settle()
    read_all(ben)

    dev.patch(f"/v1/posts/{post_id}", text="@ben @cleo")
    world.settle()

    assert (told(ada), told(ben), told(cleo)) == ([], [("mention", "dev")], [("mention", "dev")])
    assert unread(ben) == 0


def test_likes_of_a_post_are_one_item_that_returns_to_the_top_unread(world, ada, ben):
    post_id, fans = ada.publish(), world.users(4, "fan")
    like(fans[0], post_id)
    ben.follow(ada)
    world.settle()
    read_all(ada)

    for fan in fans[1:]:
        like(fan, post_id)
    world.settle()

    assert told(ada) == [("like", "fan_3", "fan_2", "fan_1"), ("follow", "ben")]
    assert [(each["actor_count"], each["read"]) for each in ada.walk(LIST)] == [
        (4, False),
        (1, True),
    ]


def test_a_group_of_any_size_counts_everyone_but_the_author(world, ada):
    post_id, fans = ada.publish(), world.users(60, "fan")
    for fan in [*fans, ada]:
        like(fan, post_id)
    world.settle()
    unlike(fans[0], post_id)
    unlike(fans[-1], post_id)
    world.settle()

    assert told(ada) == [("like", "fan_58", "fan_57", "fan_56")]
    assert ada.walk(LIST)[0]["actor_count"] == 58


@pytest.mark.parametrize("workers_keep_up", [True, False])
def test_liking_and_unliking_twenty_times_leaves_one_unread(world, ada, ben, workers_keep_up):
    post_id = ada.publish()
    for step in [like, unlike] * 20 + [like]:
        step(ben, post_id)
        if workers_keep_up:
            world.settle()
    faults.work_unreliably(world, random.Random(1))

    assert told(ada) == [("like", "ben")]
    assert (ada.walk(LIST)[0]["actor_count"], unread(ada)) == (1, 1)


@pytest.mark.parametrize(("hours_later", "is_news"), [(1, False), (25, True)])
def test_doing_something_again_is_news_only_after_a_day(world, ada, ben, hours_later, is_news):
    ben.follow(ada)
    world.settle()
    read_all(ada)
    ben.unfollow(ada)
    world.settle()
    assert told(ada) == []

    world.wait(hours_later * 3600)
    ben.follow(ada)
    world.settle()

    assert (told(ada), unread(ada)) == ([("follow", "ben")], is_news)


def test_a_deleted_comment_and_a_blocked_one_leave_nothing(world, ada, ben, cleo):
    post_id = ada.publish()
    comment_id = ben.publish(parent_id=post_id)
    cleo.publish(parent_id=post_id)
    world.settle()
    assert unread(ada) == 2

    ben.delete(f"/v1/posts/{comment_id}")
    block(ada, cleo)
    world.wait(2)

    assert ada.get(LIST).json == {"items": [], "next_cursor": None, "unread": 0}


@pytest.mark.parametrize("is_admin", [False, True])
def test_someone_blocked_is_in_no_notification(world, ada, ben, cleo, is_admin):
    if is_admin:
        account_status.change(ada.id, admin=True)
    post_id, his_id = ada.publish(), ben.publish("A marker, @ada")
    like(cleo, post_id)
    like(ben, post_id)
    ben.follow(ada)
    ada.put(f"/v1/subscriptions/users/{cleo.id}")
    world.settle()

    block(ada, ben)
    assert told(ada) == [("like", "cleo")]
    cleo.put(f"/v1/posts/{his_id}/repost")
    cleo.publish("Look", quote_id=his_id)
    world.settle()

    reply = ada.get(LIST)
    assert told(ada) == [("post", "cleo"), ("like", "cleo")]
    assert [item["actor_count"] for item in reply["items"]] == [1, 1]
    assert ben.id not in reply.text
    assert "marker" not in reply.text


def test_a_muted_user_makes_no_group_unread(world, ada, ben, cleo):
    post_id = ada.publish()
    like(cleo, post_id)
    ben.follow(ada)
    world.settle()
    read_all(ada)

    ada.put(f"/v1/users/{ben.id}/mute")
    like(ben, post_id)
    world.settle()

    assert (told(ada), unread(ada)) == ([("like", "cleo")], 0)


@pytest.mark.parametrize("state", ["suspended", "deleted"])
def test_a_closed_account_leaves_the_list(world, ada, ben, state):
    ben.follow(ada)
    world.settle()
    set_profile(ben, **{state: True})
    world.wait(2)

    assert told(ada) == []


def test_a_mention_in_a_hidden_post_tells_only_those_who_can_see_it(world, ada, ben, cleo):
    ada.follow(cleo)
    cleo.publish("@ada @ben", visibility="followers")
    world.settle()
    assert (told(ada), told(ben)) == ([("mention", "cleo")], [])

    ada.unfollow(cleo)

    assert told(ada) == []


def test_reading_up_to_a_notification_leaves_the_newer_unread(world, ada, ben):
    for fan in world.users(3, "fan"):
        fan.follow(ada)
    world.settle()
    _, middle, oldest = ada.ids(LIST)

    assert ada.put(f"{LIST}/read", up_to=middle).json == {"unread": 1}
    assert ada.put(f"{LIST}/read", up_to=oldest).json == {"unread": 1}
    assert [item["read"] for item in ada.walk(LIST)] == [False, True, True]
    for user, up_to in [(ben, middle), (ada, "nonsense"), (ada, "")]:
        assert user.attempt("PUT", f"{LIST}/read", {"up_to": up_to}).problem == (404, "not_found")
    assert read_all(ada).json == {"unread": 0}
    assert unread(ada) == 0


def test_what_arrives_after_reading_is_unread_however_old_its_cause(world, ada, ben):
    ben.publish("@ada")
    world.wait(60)
    read_all(ada)
    world.settle()

    assert unread(ada) == 1


def test_notifications_expire_and_their_topics_can_be_used_again(world, ada, ben, cleo):
    post_id = ada.publish()
    like(ben, post_id)
    world.settle()
    world.wait(KEPT / 1000)
    assert told(ada) == []

    like(cleo, post_id)
    world.settle()

    assert told(ada) == [("like", "cleo")]


def test_a_slow_worker_does_not_bring_back_an_undone_like(world, ada, ben):
    post_id = ada.publish()
    world.settle()
    like(ben, post_id)

    def undo():
        unlike(ben, post_id)
        world.settle()

    with faults.meanwhile(world, faults.matching("TransactWrite", "TOPIC#"), undo):
        world.settle()

    assert told(ada) == []


def test_a_write_whose_answer_is_lost_notifies_once(world, ada, ben):
    ben.follow(ada)
    with faults.intercepting(world, faults.matching("Transact", "TOPIC#"), faults.lose_the_answer):
        world.settle()

    assert told(ada) == [("follow", "ben")]


@pytest.mark.parametrize("seed", range(2))
def test_groups_end_up_with_those_who_still_like_whatever_the_order(world, ada, seed):
    chance, fans, post_ids = random.Random(seed), world.users(5, "fan"), ada.publish_many(3)
    likers = {post_id: set() for post_id in post_ids}
    for _ in range(60):
        fan, post_id = chance.choice(fans), chance.choice(post_ids)
        (unlike if fan.id in likers[post_id] else like)(fan, post_id)
        likers[post_id] ^= {fan.id}
        faults.work_unreliably(world, chance, batches=chance.randrange(5))
    faults.work_unreliably(world, chance)

    items = ada.walk(LIST)
    counts = sorted((item["post"]["id"], item["actor_count"]) for item in items)
    assert counts == sorted((post_id, len(each)) for post_id, each in likers.items() if each)
    assert all(
        actor["id"] in likers[item["post"]["id"]] for item in items for actor in item["actors"]
    )


@pytest.mark.parametrize(("field", "kind"), [("parent_id", "comment"), ("quote_id", "quote")])
def test_an_edit_that_overtakes_its_post_tells_of_the_closest_reason(world, ada, ben, field, kind):
    post_id = ben.publish(**{field: ada.publish()})
    world.runtime.pump.drain("stream")
    overtaken = world.runtime.backlog.due("queue-notifications")
    world.runtime.backlog.remove(overtaken)

    ben.patch(f"/v1/posts/{post_id}", text="Hello, @ada")
    world.settle()
    world.runtime.backlog.add("queue-notifications", [parcel.body for parcel in overtaken])
    world.settle()

    assert told(ada) == [(kind, "ben")]
