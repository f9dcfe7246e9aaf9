import pytest

from kithly.features.feeds import fanout, publishing, timelines
from tests.harness.faults import Crash, crash, intercepting, matching, meanwhile

LEASE = 3600


@pytest.fixture(autouse=True)
def _small_feeds(world, monkeypatch):
    world.configure(feed_lease_seconds=LEASE, celebrity_followers=3)
    monkeypatch.setattr(timelines, "SIZE", 12)
    monkeypatch.setattr(publishing, "OUTBOX_SIZE", 6)


def make_famous(world, author):
    fans = world.users(3, prefix=f"fan_of_{author.id}")
    for fan in fans:
        fan.follow(author)
    world.settle()
    return fans


def become_a_reader(world, reader, *authors):
    reader.follow(*authors)
    world.settle()
    reader.feed()


def deliveries(world):
    return world.stored_text().count("DELIVERY#")


def test_the_feed_merges_ones_own_posts_with_those_one_follows(world, ada, ben, cleo):
    become_a_reader(world, ada, ben)
    first, _, second = ben.publish(), cleo.publish(), ada.publish()

    assert second in ada.feed()
    world.settle()
    assert ada.feed() == [second, first]


def test_a_follow_and_an_unfollow_show_in_the_next_read(world, ada, ben):
    posts = ben.publish_many(2)
    become_a_reader(world, ada)

    ada.follow(ben)
    assert ada.feed() == posts
    world.settle()
    assert ada.feed() == posts
    ada.unfollow(ben)
    assert ada.feed() == []


def test_a_quiet_author_is_reached_behind_a_loud_one(world, ada, ben, cleo):
    become_a_reader(world, ada, ben, cleo)
    quiet, loud = ben.publish_many(5), cleo.publish_many(100)
    world.settle()

    assert ada.feed() == loud + quiet


@pytest.mark.parametrize("limit", [1, 7, 100])
def test_pushed_and_pulled_authors_alternate_past_the_stored_timeline(world, ada, ben, cleo, limit):
    make_famous(world, cleo)
    posts = [author.publish() for _ in range(12) for author in (ben, cleo)]
    become_a_reader(world, ada, ben, cleo)
    posts += [author.publish() for _ in range(8) for author in (ben, cleo)]
    world.settle()

    assert ada.feed(limit=limit) == posts[::-1]
    assert deliveries(world) == 8


def test_an_author_who_rises_to_fame_and_falls_back_loses_no_post(world, ada, ben):
    become_a_reader(world, ada, ben)
    before = ben.publish_many(5)
    fans = make_famous(world, ben)
    during = ben.publish_many(5)
    for fan in fans:
        fan.unfollow(ben)
    world.settle()
    after = ben.publish_many(5)
    world.settle()

    assert ada.feed(limit=4) == after + during + before


def test_an_author_who_posts_often_is_pulled(world, ada, ben, monkeypatch):
    world.configure(celebrity_followers=None)
    monkeypatch.setattr(publishing, "OUTBOX_SIZE", 40)
    for fan in world.users(10):
        fan.follow(ben)
    become_a_reader(world, ada, ben)
    posts = ben.publish_many(16)
    world.settle()
    pushed = deliveries(world)

    newest = ben.publish()
    world.settle()

    assert deliveries(world) == pushed
    assert ada.feed() == [newest, *posts]


def test_a_reader_who_was_away_gets_no_deliveries_and_misses_nothing(world, ada, ben):
    become_a_reader(world, ada, ben)
    world.wait(2 * LEASE)
    posts = ben.publish_many(10)
    world.settle()

    assert deliveries(world) == 0
    assert [post["id"] for post in ada.get("/v1/feeds/home")["items"]] == posts


def test_a_large_audience_is_served_in_chunks(world, ada, monkeypatch):
    world.configure(celebrity_followers=None)
    monkeypatch.setattr(fanout, "CHUNK", 2)
    for fan in (fans := world.users(5)):
        become_a_reader(world, fan, ada)

    post_id = ada.publish()
    with world.metered() as usages:
        world.settle()

    assert sum(usage.function.endswith("fanout") for usage in usages) == 3
    assert [fan.feed() for fan in fans] == [[post_id]] * 5


def test_an_unfollow_holds_though_fan_out_is_still_queued(world, ada, ben):
    become_a_reader(world, ada, ben)
    ben.publish()

    with meanwhile(world, matching("DELIVERY#"), lambda: ada.unfollow(ben)):
        world.settle()

    assert ada.feed() == []


def test_a_post_made_before_the_reverse_edge_arrives_is_delivered(world, ada, ben):
    become_a_reader(world, ada)
    ada.follow(ben)
    post_id = ben.publish()

    world.runtime.pump.drain("stream", "queue-outboxes")
    world.wait(5)
    assert ada.feed() == [post_id]
    world.settle()
    assert ada.feed() == [post_id]


def test_a_request_that_dies_while_rebuilding_leaves_the_next_read_whole(world, ada, ben):
    ada.follow(ben)
    posts = ben.publish_many(3)
    world.settle()

    with intercepting(world, matching("TIMELINE#"), crash), pytest.raises(Crash):
        ada.feed()

    assert ada.feed() == posts


def test_a_post_made_during_a_rebuild_is_not_lost(world, ada, ben):
    ada.follow(ben)
    world.settle()
    posts = []

    def post_and_settle():
        posts.append(ben.publish())
        world.settle()

    with meanwhile(world, matching("get_home_feed", "TIMELINE#"), post_and_settle):
        ada.feed()

    assert ada.feed() == posts


def test_no_post_vanishes_between_containers_with_caches_of_different_ages(world, ada, ben):
    make_famous(world, ben)
    become_a_reader(world, ada, ben)
    seen = set()

    for turn in range(40):
        if turn % 5 == 0:
            ben.publish()
            world.runtime.pump.drain()
        ada.container = turn % 2
        shown = set(ada.feed())
        assert shown >= seen
        seen = shown
        world.wait(0.23)

    assert len(seen) >= 5
