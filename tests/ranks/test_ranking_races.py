"""Workers that are overtaken, die or lose an answer while they record votes."""

import pytest

from kithly.platform.logs import logger
from kithly_local.backlog import STREAM
from tests.harness.faults import Crash, crash, intercepting, lose_the_answer, matching, meanwhile
from tests.harness.planting import grow, plant, set_votes

ADDING, REMOVING = matching("PutItem", "RANKED#"), matching("DeleteItem", "RANKED#")


@pytest.fixture
def posts(world, ada):
    """Best first."""
    return grow(world, (plant(ada, likes=100 - n, age=99 - n) for n in range(5)))


def top(world):
    world.wait(5)
    return world.visitor.ids("/v1/feeds/top", sort="top", limit=100)


@pytest.mark.parametrize("chosen", [ADDING, REMOVING])
def test_a_slow_worker_cannot_undo_newer_counts(world, posts, chosen):
    def overtake():
        set_votes(posts[0], 0, 1)
        set_votes(posts[1], 99)
        world.settle()

    set_votes(posts[1], 3)
    with meanwhile(world, chosen, overtake):
        world.settle()

    assert top(world) == [*posts[1:], posts[0]]


@pytest.mark.parametrize("chosen", [ADDING, REMOVING])
def test_a_move_survives_a_crash_and_a_lost_answer(world, posts, chosen):
    set_votes(posts[0], 1)
    with pytest.raises(Crash), intercepting(world, chosen, crash):
        world.settle()
    with intercepting(world, chosen, lose_the_answer):
        world.settle()

    assert top(world) == [*posts[1:], posts[0]]


def test_a_post_whose_count_is_always_ahead_of_the_workers_stays_ranked(world, ada, posts):
    grow(world, (plant(ada) for _ in range(150)))
    for likes in range(200, 204):
        set_votes(posts[-1], likes)
        world.runtime.pump.drain(STREAM)
        set_votes(posts[-1], likes + 100)
        world.runtime.pump.drain("queue-ranks")

        assert top(world)[0] == posts[-1]
    world.settle()
    assert world.stored_text().count(f'{posts[-1]}"') == 4  # Once as new, and in three rankings.


def test_a_count_that_changes_while_it_is_filed_fails_no_job(world, posts, monkeypatch):
    failures = []
    monkeypatch.setattr(logger, "exception", lambda message, **_: failures.append(message))
    set_votes(posts[-1], 200)
    world.runtime.pump.drain(STREAM)
    set_votes(posts[-1], 300)
    with meanwhile(world, matching("ConditionCheck", "RANKED#"), lambda: set_votes(posts[-1], 400)):
        world.runtime.pump.drain("queue-ranks")
    world.settle()

    assert failures == []
    assert top(world)[0] == posts[-1]
    # Once as new, once in its author's outbox, and in three rankings.
    assert world.stored_text().count(f'{posts[-1]}"') == 5


def test_a_new_post_that_is_voted_down_stays_down(world, ada, posts):
    world.wait(10 * 24 * 3600)
    (disliked,) = grow(world, [plant(ada, downvotes=10)])
    liked = grow(world, (plant(ada, likes=2, age=7 * 3600 + n) for n in range(36)))

    assert world.visitor.ids("/v1/feeds/top", limit=5)[:37] == [*liked, disliked]


@pytest.mark.parametrize(("window", "hours"), [("day", 24), ("week", 7 * 24)])
def test_a_window_stays_in_order_once_its_best_posts_age_out(world, ada, window, hours):
    grow(world, (plant(ada, likes=50, age=(hours - 1) * 3600 + n) for n in range(300)))
    best_first = [plant(ada, likes=5 - n, age=60 - n) for n in range(5)]
    outshone = grow(world, [*best_first, plant(ada, downvotes=3)])
    unvoted = grow(world, [plant(ada, age=99)])
    world.wait(2 * 3600)

    page = world.visitor.get("/v1/feeds/top", sort="top", window=window)
    assert [post["id"] for post in page["items"]] == [*outshone[:5], *unvoted, outshone[5]]
