import pytest

from tests.graph.ties import befriend, between, block, set_profile
from tests.harness.faults import matching, meanwhile


def test_a_block_ends_everything_both_ways_for_good(world, ada, ben):
    befriend(ada, ben)
    world.settle()

    block(ada, ben)
    assert between(ada, ben) == {"blocking"}
    assert ada.ids("/v1/me/blocks") == [ben.id]
    ada.delete("/v1/users/@ben/block")

    assert (between(ada, ben), ada.ids("/v1/me/blocks")) == (set(), [])
    world.settle()
    assert set(ada.counts().values()) == set(ben.counts().values()) == {0}
    assert "PAIR#" not in world.stored_text()


def test_a_block_hides_each_from_the_other_at_once(world, ada, ben, cleo):
    for one in (ada, ben):
        befriend(one, cleo)
        one.follow(ben if one is ada else ada)
        one.publish()
    world.settle()

    block(ada, ben)

    for one, other in ((ada, ben), (ben, ada)):
        for path in ("", "/posts", "/followers", "/following", "/friends"):
            assert one.attempt("GET", f"/v1/users/{other.id}{path}").status == 404
        for action in ("follow", "friend"):
            assert one.attempt("PUT", f"/v1/users/{other.id}/{action}").status == 404
        shown = [
            *(one.get(f"/v1/users/@cleo/{name}") for name in ("followers", "following", "friends")),
            *(one.get("/v1/search/users", q=q) for q in "ab"),
            one.get("/v1/users", ids="@ada,@ben"),
            one.get("/v1/feeds/home"),
        ]
        assert all(other.id not in reply.text for reply in shown)
    assert ben.attempt("GET", "/v1/users/@ada/relationship").status == 404
    assert ben.ids("/v1/me/blocks") == []


def test_only_the_blocker_lifts_a_block(world, ada, ben):
    with meanwhile(world, matching("Transact"), lambda: block(ben, ada)):
        block(ada, ben)

    ada.delete("/v1/users/@ben/block")

    assert ada.attempt("GET", "/v1/users/@ben").status == 404
    assert between(ben, ada) == {"blocking"}


def test_a_follow_during_a_block_is_not_left(world, ada, ben, cleo):
    with meanwhile(world, matching("UpdateItem", "PAIRS#"), lambda: block(ben, ada)):
        assert ada.attempt("PUT", "/v1/users/@ben/follow").status == 404
    with meanwhile(world, matching("Transact"), lambda: cleo.follow(ben)):
        block(ben, cleo)
    world.settle()

    assert between(ben, ada) == between(ben, cleo) == {"blocking"}
    assert ben.counts()["followers"] == 0


def test_paging_reaches_every_post_behind_a_muted_flood(world, ada, ben, cleo):
    posts, flood = ben.publish_many(5), cleo.publish_many(100)
    ada.follow(ben, cleo)
    world.settle()

    assert ada.put("/v1/users/@cleo/mute")["muting"]

    assert (ada.feed(), ada.ids("/v1/me/mutes")) == (posts, [cleo.id])
    assert ada.get(f"/v1/posts/{flood[0]}")["id"] == flood[0]
    assert between(cleo, ada) == {"followed_by"}
    ada.delete("/v1/users/@cleo/mute")
    assert (ada.feed(), ada.ids("/v1/me/mutes")) == (flood + posts, [])


def test_one_block_among_many_follows_is_on_the_first_page(world, ada, ben):
    ada.follow(*world.users(10))
    block(ada, ben)

    page = ada.get("/v1/me/blocks", limit=1)

    assert ([card["id"] for card in page["items"]], page["next_cursor"]) == ([ben.id], None)


@pytest.mark.parametrize("action", ["block", "mute", "friend"])
def test_oneself_and_strangers_get_errors(ada, action):
    assert ada.attempt("PUT", f"/v1/users/@ada/{action}").problem == (422, "oneself")
    assert ada.attempt("PUT", f"/v1/users/{'0' * 16}/{action}").status == 404
    assert ada.attempt("DELETE", f"/v1/users/@nobody/{action}").status == 204


def test_a_blocked_user_does_not_come_back_through_someone_else(world, ada, ben, cleo):
    befriend(cleo, ada, ben)
    post, hers = ben.publish("marker #tag"), ada.publish()
    ben.put(f"/v1/posts/{hers}/like")
    cleo.put(f"/v1/posts/{post}/repost")
    quote = cleo.publish("Look", quote_id=post)
    world.settle()

    block(ada, ben)

    assert ada.feed() == [quote, hers]
    for reply in (
        *(ada.get(f"/v1/feeds/{name}") for name in ("home", "home/top", "top", "latest")),
        *(ada.get(f"/v1/{name}") for name in ("notifications", "me/suggestions/users")),
        ada.get("/v1/feeds/hashtag", tag="tag"),
        ada.get("/v1/users/@cleo/posts"),
        ada.get(f"/v1/posts/{hers}/likes"),
    ):
        assert ben.id not in reply.text
        assert "marker" not in reply.text


@pytest.mark.parametrize("action", ["block", "mute"])
def test_blocking_first_does_not_stop_someone_from_blocking_or_muting_you(world, ada, ben, action):
    block(ben, ada)

    assert ada.put(f"/v1/users/@ben/{action}").status == 200
    ben.delete("/v1/users/@ada/block")
    ben.publish("Hello again, @ada")
    world.settle()

    assert ada.walk("/v1/notifications") == []
    assert ada.ids(f"/v1/me/{action}s") == [ben.id]


@pytest.mark.parametrize("action", ["block", "mute"])
def test_a_suspended_account_can_be_blocked_or_muted_before_it_returns(world, ada, ben, action):
    set_profile(ben, suspended=True)

    assert ada.put(f"/v1/users/@ben/{action}").status == 200
    set_profile(ben, suspended=False)
    ben.publish("Hello again, @ada")
    world.settle()

    assert ada.walk("/v1/notifications") == []


@pytest.mark.parametrize("action", ["block", "mute"])
def test_a_deleted_account_cannot_be_blocked_or_muted(ada, ben, action):
    ben.delete("/v1/me")

    assert ada.attempt("PUT", f"/v1/users/{ben.id}/{action}").status == 404


def test_a_muted_user_does_not_come_back_in_a_quote(world, ada, ben, cleo, dev):
    ada.follow(ben, dev)
    ada.put(f"/v1/subscriptions/users/{ben.id}")
    ada.put("/v1/users/@cleo/mute")
    world.settle()
    quote = ben.publish("Look #tag", quote_id=(muted := cleo.publish("marker")))
    dev.put(f"/v1/posts/{quote}/repost")
    world.settle()

    for reply in (
        *(ada.get(f"/v1/feeds/{name}") for name in ("home", "home/top", "top", "latest")),
        ada.get("/v1/feeds/hashtag", tag="tag"),
        ada.get("/v1/notifications"),
    ):
        assert quote in reply.text
        assert "marker" not in reply.text
    assert ada.get(f"/v1/posts/{quote}")["quote"]["id"] == muted
    assert ada.walk("/v1/users/@ben/posts")[0]["quote"]["id"] == muted
