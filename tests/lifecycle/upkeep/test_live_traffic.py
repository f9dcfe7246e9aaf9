"""`verify` and `rebuild` beside requests, lagging workers, repeated messages and interruptions."""

import random

import pytest

from kithly.lifecycle.upkeep import segments
from kithly.model.posts import Post
from kithly.model.profiles import Profile
from kithly.model.queues import UPKEEP
from kithly.platform import bucket
from kithly.platform.store import scans
from kithly_cli.target import Target
from kithly_cli.upkeep import runs
from tests.harness import faults
from tests.harness.faults import intercepting, matching, meanwhile
from tests.lifecycle.upkeep import damage
from tests.lifecycle.upkeep.damage import refuse
from tests.notifications.steps import like


def is_scan(call):
    return call.operation == "Scan"


def likes(reader, post_id):
    return reader.get(f"/v1/posts/{post_id}")["counts"]["likes"]


def with_only_the_upkeep_worker(world, monkeypatch):
    pump = world.runtime.pump
    monkeypatch.setattr(pump, "step_all", lambda *_: pump.step(UPKEEP.resource))
    return Target(lambda: None, world.runtime)


@pytest.fixture
def short_pages(monkeypatch):
    monkeypatch.setattr(scans, "_PAGE", 8)
    monkeypatch.setattr(segments, "_PAGES_AT_MOST", 1)


@pytest.mark.parametrize("miscounted", [0, 40])
def test_likes_that_are_queued_during_a_rebuild_are_counted_once(
    world, ada, monkeypatch, miscounted
):
    post, fans = ada.publish(), world.users(8)
    for fan in fans[:3]:
        like(fan, post)
    world.settle()
    damage.alter(world, Post.key(post), likes=damage.number(3 + miscounted))
    for fan in fans[3:]:
        like(fan, post)
    fans[0].delete(f"/v1/posts/{post}/like")
    world.runtime.pump.drain("stream")

    with monkeypatch.context() as patch:
        runs.rebuild(with_only_the_upkeep_worker(world, patch))
    assert world.runtime.backlog.due("queue-posts")
    world.settle()

    assert likes(ada, post) == len(ada.ids(f"/v1/posts/{post}/likes")) == 7


def test_a_like_that_is_counted_just_before_a_correction_is_not_lost(world, ada, ben, cleo, kithly):
    like(ben, post := ada.publish())
    world.settle()
    damage.alter(world, Post.key(post), likes=damage.number(9))

    def another_like():
        like(cleo, post)
        world.runtime.pump.drain("stream", "queue-posts")

    with meanwhile(world, matching("workers.upkeep", "UpdateItem", "likes"), another_like):
        assert kithly("rebuild")[0] == 0

    assert likes(ada, post) == 2


@pytest.mark.parametrize("seed", range(2))
def test_counts_are_exact_after_traffic_between_every_two_pages(
    world, monkeypatch, short_pages, seed
):
    chance, people = random.Random(seed), world.users(5)
    posts = [person.publish("#busy") for person in people[:2]]
    world.settle()

    def one_step(*_):
        actor, other = chance.sample(people, 2)
        path = chance.choice([f"users/{other.id}/follow", f"posts/{chance.choice(posts)}/like"])
        actor.call(chance.choice(["PUT", "PUT", "DELETE"]), f"/v1/{path}")
        faults.work_unreliably(world, chance, batches=6)
        return True

    with monkeypatch.context() as patch:
        patch.setattr(world.runtime.pump, "step_all", one_step)
        runs.rebuild(Target(lambda: None, world.runtime))
    outcome = runs.verify(Target(world.settle, world.runtime))

    assert (outcome.differences, outcome.unsettled) == ([], [])


def test_work_that_is_merely_late_is_no_difference(world, ada, ben, kithly):
    def follow():
        ada.follow(ben)

    with meanwhile(world, is_scan, follow):
        code, printed = kithly("verify")

    assert (code, printed.startswith("No differences")) == (0, True)


def test_an_interrupted_rebuild_goes_on_from_where_it_was(world, kithly, short_pages):
    star, *fans = world.users(12)
    for fan in fans:
        fan.follow(star)
    world.settle()
    damage.alter(world, Profile.key(star.id), followers=damage.number(1))
    scanned = []

    def note_or_crash(call, proceed):
        if len(scanned) == 6 and not crashed:
            crashed.append(call)
            raise faults.Crash
        scanned.append((call.parameters["Segment"], str(call.parameters.get("ExclusiveStartKey"))))
        return proceed()

    crashed = []
    with intercepting(world, is_scan, note_or_crash, times=9):
        with pytest.raises(faults.Crash):
            kithly("rebuild")
        code, printed = kithly("rebuild")

    assert len(set(scanned)) == len(scanned) == 8
    assert (code, star.counts()["followers"]) == (0, 11)
    assert "1 Profile" in printed
    assert damage.stored(world, "Run", "ScanSegment") == list(bucket.files(bucket.UPKEEP)) == []


def test_a_worker_that_keeps_failing_ends_the_command_with_a_reason(world, ada, kithly):
    with intercepting(world, is_scan, refuse, times=10**6):
        code, printed = kithly("verify")
    assert (code, "stopped making progress" in printed) == (1, True)

    assert kithly("redrive") == (0, "Retried 4 upkeep.\n")
    assert kithly("verify")[0] == 0


def test_a_rebuild_tells_nobody_and_floods_no_timeline(world, town, kithly):
    feed, logged = town.ada.feed(), list(bucket.files(bucket.EVENTS))
    kept = ("Delivery", "FeedState", "Timeline", "Notification", "Topic", "DailyTotals")
    before = damage.stored(world, *kept)

    assert kithly("rebuild")[1].startswith("Repaired nothing.")

    assert damage.stored(world, *kept) == before
    assert (town.ada.feed(), list(bucket.files(bucket.EVENTS))) == (feed, logged)


def test_a_rebuild_does_the_work_of_changes_that_the_stream_lost(world, town, kithly):
    fresh = town.cleo.publish("Never fanned out")
    town.cleo.delete(f"/v1/posts/{town.post}")
    town.dev.delete("/v1/me")
    damage.lose_the_stream(world)

    assert kithly("rebuild")[0] == 0

    assert town.ada.feed()[0] == fresh
    assert "Lovely" not in world.stored_text()
    assert "Mine too" not in world.stored_text()
    assert town.cleo.counts()["following"] == 0
    assert kithly("verify")[0] == 0
