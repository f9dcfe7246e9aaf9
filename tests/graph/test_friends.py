import pytest

from tests.graph.ties import befriend, between, block, set_profile
from tests.harness.faults import intercepting, lose_the_answer, matching, meanwhile, work_twice

FRIENDS = {"friend", "following", "followed_by"}


def test_new_friends_follow_each_other_from_the_next_request(world, ada, ben):
    ada.patch("/v1/me", private=True)
    hers, his = ada.publish(visibility="friends"), ben.publish(visibility="followers")
    assert ada.put("/v1/users/@ben/friend")["friend_requested"]
    world.settle()
    assert (ada.feed(), ben.feed()) == ([hers], [his])
    assert ben.ids("/v1/me/friend-requests") == [ada.id]

    ben.put("/v1/users/@ada/friend")

    assert between(ada, ben) == between(ben, ada) == FRIENDS
    assert ada.feed() == ben.feed() == [his, hers]
    assert (ben.ids("/v1/users/@ben/friends"), ben.ids("/v1/me/friend-requests")) == ([ada.id], [])
    work_twice(world)
    assert ada.counts() == ben.counts() == dict.fromkeys(ada.counts(), 1)


def test_a_post_for_friends_is_not_for_followers(world, ada, ben, cleo):
    befriend(ada, ben)
    cleo.follow(ada)
    post = ada.publish(visibility="friends")
    world.settle()
    assert (ben.feed(), cleo.feed()) == ([post], [])

    ada.delete("/v1/users/@ben/friend")

    assert ben.attempt("GET", f"/v1/posts/{post}").status == 404


def test_ending_a_friendship_ends_only_the_follows_that_it_made(world, ada, ben):
    ada.follow(ben)
    befriend(ada, ben)
    world.settle()

    ben.delete("/v1/users/@ada/friend")

    assert between(ada, ben) == {"following"}
    assert ben.ids("/v1/users/@ben/friends") == ben.ids("/v1/users/@ada/friends") == []
    world.settle()
    assert (ada.counts()["friends"], ada.counts()["followers"]) == (0, 0)


def test_a_follow_made_again_by_hand_outlives_the_friendship(ada, ben):
    befriend(ada, ben)
    ada.unfollow(ben)
    assert between(ada, ben) == {"friend", "followed_by"}
    ada.follow(ben)

    ada.delete("/v1/users/@ben/friend")

    assert between(ada, ben) == {"following"}


def test_friends_again_before_the_worker_runs_count_once(world, ada, ben):
    befriend(ada, ben)
    world.settle()
    ada.delete("/v1/users/@ben/friend")
    befriend(ada, ben)
    world.settle()

    assert ada.counts()["friends"] == 1


def test_a_request_that_is_withdrawn_or_declined_leaves_nothing(world, ada, ben, cleo):
    for asker in (ada, cleo):
        asker.put("/v1/users/@ben/friend")
    world.settle()
    assert ben.ids("/v1/me/friend-requests") == [cleo.id, ada.id]

    ada.delete("/v1/users/@ben/friend")
    ben.delete("/v1/users/@cleo/friend")

    assert ben.ids("/v1/me/friend-requests") == []
    assert "PAIR#" not in world.stored_text()


def test_two_who_ask_each_other_at_once_are_friends(world, ada, ben):
    with meanwhile(world, matching("Transact"), lambda: ben.put("/v1/users/@ada/friend")):
        assert ada.put("/v1/users/@ben/friend")["friend"]

    assert between(ben, ada) == FRIENDS


@pytest.mark.parametrize("rival", [lambda ada, ben: ada.delete("/v1/users/@ben/friend"), block])
def test_an_acceptance_loses_to_a_withdrawal_or_a_block(world, ada, ben, rival):
    ada.put("/v1/users/@ben/friend")

    with meanwhile(world, matching("Transact"), lambda: rival(ada, ben)):
        ben.attempt("PUT", "/v1/users/@ada/friend")

    assert between(ada, ben).isdisjoint(FRIENDS)


def test_an_acceptance_whose_answer_was_lost_succeeds(world, ada, ben):
    ada.put("/v1/users/@ben/friend")

    with intercepting(world, matching("Transact"), lose_the_answer):
        assert ben.put("/v1/users/@ada/friend")["friend"]


def test_the_cap_holds_for_both_sides(ada, ben, cleo):
    ada.put("/v1/users/@ben/friend")
    set_profile(ada, friends=5000)

    assert ada.attempt("PUT", "/v1/users/@cleo/friend").problem == (422, "too_many_friends")
    assert ben.attempt("PUT", "/v1/users/@ada/friend").problem == (422, "too_many_friends")
