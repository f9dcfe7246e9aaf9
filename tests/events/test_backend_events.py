"""What a team's backend needs to act on an event."""

import pytest

from kithly.features.events import log
from tests.events.test_event_log import logged_lines
from tests.harness.client import Client
from tests.harness.media import upload
from tests.notifications.steps import Listener, ticket

EXTERNAL_ID = "staff|107"
SERVICE_KEY = "k" * 32


@pytest.fixture
def service(world):
    world.configure(service_key=SERVICE_KEY)
    return Client(world, token=SERVICE_KEY)


@pytest.fixture
def grace(world, receiver):
    return world.user("grace", external_id=EXTERNAL_ID)


@pytest.fixture
def heard(world, receiver):
    def data_of(kind):
        world.settle()
        return [event["data"] for event in receiver.attempts if event["type"] == kind]

    return data_of


def test_an_event_names_its_user_by_external_id_where_there_is_one(grace, ada, heard):
    grace.follow(ada)
    ada.follow(grace)

    assert {each["user_id"]: each for each in heard("follow.created")} == {
        grace.id: {"user_id": grace.id, "user_external_id": EXTERNAL_ID, "other_user_id": ada.id},
        ada.id: {"user_id": ada.id, "other_user_id": grace.id},
    }


def test_a_notification_has_the_external_id_for_the_webhook_alone(world, grace, ada, heard):
    socket = Listener(world, ticket(grace))
    ada.follow(grace)

    assert [each["user_external_id"] for each in heard("notification.created")] == [EXTERNAL_ID]
    assert ["user_external_id" in each["data"] for each in socket.events] == [False]


def test_a_deletion_keeps_its_external_id_through_retries_and_out_of_the_log(
    world, service, grace, receiver, heard
):
    grace.publish()
    world.settle()
    receiver.answer = lambda event: 500
    service.delete(f"/v1/users/{grace.id}")
    world.runtime.pump.drain("stream")
    queued = [each.body for each in world.runtime.backlog.due("queue-events")]
    world.runtime.pump.drain()
    receiver.attempts.clear()
    receiver.answer = lambda event: 200
    world.wait(3600)

    assert heard("user.deleted") == [{"user_id": grace.id, "user_external_id": EXTERNAL_ID}]
    assert heard("user.updated") == []
    for kept in ("".join(queued), b"".join(logged_lines()).decode()):
        assert "user.deleted" in kept
        assert "staff" not in kept
    assert "user_external_id" not in log.COLUMNS
    assert EXTERNAL_ID not in world.stored_text()


@pytest.mark.parametrize(
    "edit",
    [
        {"bio": "Runs"},
        {"display_name": "A"},
        {"username": "ada2"},
        {"private": True},
        {"custom": {"km": 5}},
    ],
)
def test_an_edit_to_a_profile_is_one_update_however_often_it_is_sent(ada, heard, edit):
    for _ in range(2):
        ada.patch("/v1/me", **edit)

    assert heard("user.updated") == [{"user_id": ada.id}]


def test_counts_and_suspensions_are_no_updates(service, ada, ben, heard):
    ada.follow(ben)
    ada.publish()
    service.patch(f"/v1/users/{ben.id}", suspended=True)

    assert heard("user.suspended") == [{"user_id": ben.id}]
    assert heard("user.updated") == []


def test_media_is_ready_once_and_never_if_rejected(ada, heard):
    media_id = upload(ada)["id"]
    ada.publish(media_ids=[media_id])
    assert upload(ada, b"not a picture")["status"] == "rejected"

    assert heard("media.ready") == [{"user_id": ada.id, "media_id": media_id}]


def test_a_report_is_announced_and_so_is_each_new_verdict(world, service, ada, ben, heard, query):
    post_id = ben.publish()
    report_id = ada.post("/v1/reports", post_id=post_id, reason="A marker")["id"]
    for status in ("dismissed", "dismissed", "open", "actioned"):
        service.patch(f"/v1/reports/{report_id}", status=status)
        world.settle()
    service.delete(f"/v1/users/{ada.id}")

    about = {"report_id": report_id, "user_id": ada.id, "other_user_id": ben.id, "post_id": post_id}
    assert heard("report.created") == [about]
    assert heard("report.resolved") == [about | {"status": s} for s in ("dismissed", "actioned")]
    assert report_id.encode() in b"".join(logged_lines())
    assert query("SELECT user_id, other_user_id FROM events WHERE type = 'report.created'") == [
        (ada.id, ben.id)
    ]
    assert b"marker" not in b"".join(logged_lines())
