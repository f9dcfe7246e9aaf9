"""Slow work has queues of its own, so that it holds up nothing that people are waiting for."""

import pytest

from kithly.platform.runtime.access import SCAN
from kithly.platform.runtime.worker import Worker
from kithly_functions import catalog
from kithly_local.backlog import STREAM
from tests.notifications.steps import told


@pytest.fixture
def work_beside_two_exports(world):
    """Runs every queue but the one whose workers the exports have taken."""
    pump, backlog = world.runtime.pump, world.runtime.backlog

    def work():
        for exporter in world.users(2, "exporter"):
            exporter.post(f"/v1/users/{exporter.id}/exports")
        pump.drain(STREAM)
        busy = {
            queue
            for queue in pump.consumers
            if any(parcel.body.startswith("ExportChanged") for parcel in backlog.due(queue))
        }
        assert busy
        pump.drain(*set(pump.consumers) - busy)
        world.wait(5)

    return work


def test_subscribers_do_not_wait_for_exports(world, ben, work_beside_two_exports):
    fans = world.users(30)
    for fan in fans:
        fan.put(f"/v1/subscriptions/users/{ben.id}")
    world.settle()

    ben.publish()
    work_beside_two_exports()

    assert all(told(fan) == [("post", "ben")] for fan in fans)


def test_waiting_followers_do_not_wait_for_exports(world, ada, ben, work_beside_two_exports):
    ben.patch("/v1/me", private=True)
    ada.follow(ben)
    world.settle()

    ben.patch("/v1/me", private=False)
    work_beside_two_exports()

    assert ada.ids(f"/v1/users/{ada.id}/following") == [ben.id]


def test_clean_up_does_not_wait_for_exports(world, ada, ben, work_beside_two_exports):
    ada.follow(ben)
    world.settle()

    ada.delete("/v1/me")
    work_beside_two_exports()

    assert ben.counts()["followers"] == 0


def test_only_the_worker_of_verify_and_rebuild_can_scan():
    scanning = [each for each in catalog.functions().values() if SCAN in each.grants]

    assert [(type(each), list(each.jobs)) for each in scanning] == [(Worker, ["TakeShare"])]


def test_an_export_that_was_left_on_the_bulk_queue_is_built(world, ada):
    export_id = ada.post(f"/v1/users/{ada.id}/exports")["id"]
    backlog = world.runtime.backlog
    backlog.remove(backlog.due(STREAM))

    backlog.add("queue-bulk", [f'ExportChanged {{"export_id":"{export_id}"}}'])
    world.settle()

    assert ada.get(f"/v1/exports/{export_id}")["status"] == "ready"


@pytest.mark.parametrize(
    ("line", "queue"),
    [
        ('TakeShare {"run_id":"ab","repairs":true,"segments":4}', "upkeep"),
        ('TellSubscribers {"post_id":"a","target_id":"b","past":"c"}', "audiences"),
        ('AnnouncePull {"author_id":"a"}', "audiences"),
        ('TurnedPublic {"user_id":"a"}', "audiences"),
    ],
)
def test_a_message_that_was_left_on_the_bulk_queue_reaches_its_new_one(world, line, queue):
    world.runtime.backlog.add("queue-bulk", [line])
    world.runtime.pump.drain("queue-bulk")

    assert [parcel.body for parcel in world.runtime.backlog.due(f"queue-{queue}")] == [line]
