"""Workers that are overtaken, die or lose an answer while they record votes."""

from dataclasses import replace

import pytest

from kithly.ranks import orders
from kithly.store.boards import FOLD_AT
from tests.harness.faults import Crash, crash, intercepting, lose_the_answer, matching, meanwhile
from tests.harness.planting import grow, plant, set_votes

BOARD_WRITE, RECENT_WRITE = matching("PutItem", "BOARD#"), matching("PutItem", "RECENT#")


@pytest.fixture
def posts(world, ada, monkeypatch):
    """Best first, and just enough that the next vote has to fold them into the boards."""
    monkeypatch.setattr(orders, "SITE", replace(orders.SITE, shards=1))
    return grow(world, (plant(ada, likes=100 - n, age=99 - n) for n in range(FOLD_AT)))


def top(world):
    world.wait(5)
    return world.visitor.ids("/v1/feeds/top", sort="top", limit=100)


@pytest.mark.parametrize("chosen", [matching("BatchGetItem", "BOARD#"), BOARD_WRITE, RECENT_WRITE])
def test_a_slow_worker_cannot_undo_newer_counts(world, ada, posts, chosen):
    later = []

    def overtake():
        set_votes(posts[0], 0, 1)
        set_votes(posts[1], 99)
        later.extend(grow(world, (plant(ada, likes=1, age=n) for n in range(FOLD_AT))))
        set_votes(later[0], 2)
        world.settle()

    set_votes(posts[1], 3)
    with meanwhile(world, chosen, overtake):
        world.settle()

    assert top(world) == [*posts[1:], *later, posts[0]]


@pytest.mark.parametrize("chosen", [BOARD_WRITE, RECENT_WRITE])
def test_a_fold_survives_a_crash_and_a_lost_answer(world, posts, chosen):
    set_votes(posts[0], 1)

    with pytest.raises(Crash), intercepting(world, chosen, crash):
        world.settle()
    assert top(world) == posts
    with intercepting(world, chosen, lose_the_answer):
        world.settle()

    assert top(world) == [*posts[1:], posts[0]]


def test_a_full_board_still_keeps_a_new_post_down(world, ada, posts, monkeypatch):
    monkeypatch.setattr(orders, "SITE", replace(orders.SITE, capacity=10))
    world.wait(10 * 24 * 3600)
    (disliked,) = grow(world, [plant(ada, downvotes=10)])
    liked = grow(world, (plant(ada, likes=2, age=7 * 3600 + n) for n in range(FOLD_AT)))
    set_votes(liked[0], 3)
    world.settle()

    assert [post["id"] for post in world.visitor.get("/v1/feeds/top", limit=5)["items"]] == liked[
        :5
    ]
    assert disliked in world.visitor.ids("/v1/feeds/top")


@pytest.mark.parametrize(("window", "hours"), [("day", 24), ("week", 7 * 24)])
def test_a_window_stays_in_order_once_those_that_filled_its_board_age_out(
    world, ada, monkeypatch, window, hours
):
    monkeypatch.setattr(orders, "SITE", replace(orders.SITE, capacity=10, shards=1))
    ageing = (hours - 1) * 3600
    grow(world, (plant(ada, likes=50, age=ageing + n) for n in range(FOLD_AT - 6)))
    best_first = [plant(ada, likes=5 - n, age=60 - n) for n in range(5)]
    outshone = grow(world, [*best_first, plant(ada, downvotes=3)])
    grow(world, [plant(ada, likes=50, age=ageing)])
    unvoted = grow(world, [plant(ada, age=99)])

    world.wait(2 * 3600)

    found = world.visitor.ids("/v1/feeds/top", sort="top", window=window)
    assert found == [*outshone[:5], *unvoted, outshone[5]]
