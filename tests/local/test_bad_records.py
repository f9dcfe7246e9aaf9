"""One bad record is set aside, and holds up nothing else in the stream or in any queue."""

import json
from dataclasses import replace

import pytest

from kithly.features.feeds import fanout
from kithly.features.graph.messages import TurnedPublic
from kithly.lifecycle.upkeep.messages import ScanStep
from kithly.model.profiles import Profile
from kithly.model.queues import WEBHOOKS
from kithly.platform.runtime.messages import send
from kithly.platform.runtime.worker import Worker
from kithly_local.backlog import DEAD, STREAM
from kithly_local.runtime import functions
from tests.events.receiver import SECRET, receiving
from tests.lifecycle.erase.lives import Life

WORKERS = {each.queue.resource: each for each in functions().values() if isinstance(each, Worker)}
UNREADABLE = ["not a message", "{", '{"Records": 7}', '{"a":' * 5000]


def set_aside(world):
    """Each dead letter's queue and body. Nothing else may be left waiting."""
    for pause in (0, *WEBHOOKS.retry_seconds):
        world.wait(pause)
        world.runtime.pump.drain()
    backlog = world.runtime.backlog
    assert [queue for queue in (STREAM, *WORKERS) if backlog.due(queue)] == []
    backlog.remove(dead := backlog.dead_letters())
    return sorted((parcel.queue.removesuffix(DEAD), parcel.body) for parcel in dead)


def spoil_first_message(monkeypatch, world, spoil):
    """What `spoil(queue, body)` returns is sent in place of each queue's first message."""
    add, untouched = world.runtime.backlog.add, set(WORKERS)

    def add_spoiled(queue, bodies, due_at=0):
        if queue not in untouched:
            return add(queue, bodies, due_at)
        untouched.remove(queue)
        (body,) = bodies
        return add(queue, spoil(queue, body), due_at)[-1:]

    monkeypatch.setattr(world.runtime.backlog, "add", add_spoiled)


def use_every_queue(world, monkeypatch):
    monkeypatch.setattr(fanout, "CHUNK", 1)
    with receiving() as receiver:
        world.configure(webhook_url=receiver.url, webhook_secret=SECRET, webhook_events="post.*")
        life = Life(world)
        world.settle()
        # Nothing in so small a life uses these two queues. Each message finds nothing to do.
        send([TurnedPublic(user_id=life.asker.id), ScanStep(run_id="0", repairs=False, segments=1)])
        newest = life.leaver.publish()
        dead = set_aside(world)
    assert life.fan.feed()[0] == newest
    assert life.fan.get("/v1/users/@leaver")["counts"]["followers"] == 2
    return dead


def test_unreadable_messages_hold_up_no_queue(world, monkeypatch):
    spoil_first_message(monkeypatch, world, lambda queue, body: [*UNREADABLE, body])

    dead = use_every_queue(world, monkeypatch)

    assert dead == sorted((queue, body) for queue in WORKERS for body in UNREADABLE)


def test_a_message_that_makes_its_job_fail_holds_up_no_queue(world, monkeypatch):
    poisoned = {}

    def poison(queue, body):
        worker = WORKERS[queue]
        first = next(iter(worker.decode(body.partition("\n")[0])))
        field, value = next((name, value) for name, value in first if value)
        spoilt = value.model_copy(update={"id": "poison"}) if field == "event" else "poison"
        poisoned[queue] = first.model_copy(update={field: spoilt}).to_line()
        job = worker.jobs[name := first.NAME]

        def run(messages):
            assert "poison" not in repr(messages)
            job.run(messages)

        monkeypatch.setitem(worker.jobs, name, replace(job, run=run))
        return [poisoned[queue], body]

    spoil_first_message(monkeypatch, world, poison)

    dead = use_every_queue(world, monkeypatch)

    assert dead == sorted((queue, poisoned[queue]) for queue in WORKERS)


def test_an_unreadable_line_spares_those_that_are_packed_with_it(world, ada, ben, monkeypatch):
    world.settle()
    ada.follow(ben)
    spoil_first_message(monkeypatch, world, lambda queue, body: [f"FromALaterRelease {{}}\n{body}"])

    assert "queue-follows" in dict(set_aside(world))
    assert ben.counts()["followers"] == 1


def test_a_damaged_item_holds_up_only_the_work_that_reads_it(world, ada, ben, cleo, dev):
    world.settle()
    ada.follow(ben)
    cleo.follow(dev)
    storage, key = world.runtime.table.storage, Profile.key(ben.id)
    storage.load([storage.get((key.pk, key.sk)) | {"username": {"N": "7"}}])

    dead = set_aside(world)

    assert dead
    assert all(ben.id in body for _, body in dead)
    assert (cleo.counts()["following"], dev.counts()["followers"]) == (1, 1)
    assert dev.get("/v1/notifications")["unread"] == 1


@pytest.mark.parametrize("image", [{}, {"NewImage": {"username": {"N": "7"}}}], ids=len)
def test_a_bad_stream_record_holds_up_none_before_or_after_it(world, ada, ben, cleo, image):
    keys = {"Keys": Profile.key(ada.id).to_wire()} if image else {}
    bad = json.dumps({"eventID": "bad", "dynamodb": keys | image})
    ada.follow(ben)
    world.runtime.backlog.add(STREAM, [bad])
    cleo.follow(ben)

    assert set_aside(world) == [(STREAM, bad)]
    assert ben.counts()["followers"] == 2
