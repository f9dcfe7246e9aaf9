import pytest

from kithly import ids, store
from kithly.graph.items import Pair

HOME = "/v1/feeds/home"


@pytest.fixture
def authors(world, ada):
    """Ada follows 100 people, and has 40 posts to read, each by a different one."""
    ada.follow(*(authors := world.users(100)))
    for author in authors[:40]:
        author.publish("x" * 140)
    world.settle()
    return authors


def test_following_100(world, ada, authors):
    ada.get(HOME).assert_within(round_trips=6, read_units=40 + 1.1 * 100, write_units=8)
    for author in authors[40:50]:
        author.publish("x" * 140)
    world.settle()

    first = ada.get(HOME)
    world.wait(5)
    second = ada.get(HOME, cursor=first["next_cursor"])

    for page in (first, second):
        assert len(page["items"]) == 20
        page.assert_within(round_trips=3, read_units=30)


def test_following_5000(world, ada, authors):
    store.put_many(Pair.key(ada.id, ids.new_id()).new(following_since=1) for _ in range(4900))
    ada.get(HOME).assert_within(round_trips=6, read_units=40 + 1.1 * 5000, write_units=8)
    world.wait(5)

    page = ada.get(HOME)

    assert len(page["items"]) == 20
    page.assert_within(round_trips=4, read_units=50)


def test_each_pulled_author_adds_at_most_one_read_unit(world, ada, ben, authors):
    world.configure(celebrity_followers=2)
    ben.follow(*authors[:30])
    world.settle()
    ada.get(HOME)
    world.wait(5)

    ada.get(HOME).assert_within(round_trips=3, read_units=30 + 30)
