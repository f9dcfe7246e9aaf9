"""Replays the events in events/, as Lambda would deliver them."""

import gzip
import json

import pytest

from kithly.features.media.items import Media, upload_key
from kithly.features.notifications.items import Ticket
from kithly.model.pairs import Pair
from kithly.model.profiles import Profile
from kithly.platform import bucket, store
from tests.events.receiver import SECRET, receiving
from tests.harness.client import Client
from tests.harness.media import picture, saved
from tests.harness.paths import ROOT
from tests.notifications.steps import told

FOLLOWER, FOLLOWED = "000000000000000a", "000000000000000b"


def replay(world, function, name):
    event = json.loads((ROOT / "events" / f"{name}.json").read_text())
    return world.runtime.invoke(f"kithly_functions.{function}", event)


@pytest.fixture
def followed(world):
    """The samples' follow is stored, and no worker has heard of it."""
    profiles = (Profile.key(each).new(username=each, created_at=0) for each in (FOLLOWER, FOLLOWED))
    store.put_many([*profiles, Pair.key(FOLLOWER, FOLLOWED).new(following_since=1894017600000)])
    world.runtime.backlog.remove(world.runtime.backlog.due("stream"))
    return Client(world, FOLLOWED)


def test_the_http_event_signs_up(world):
    assert replay(world, "accounts.api.sign_up", "http-sign-up")["statusCode"] == 201
    assert world.visitor.get("/v1/users/@ada")["username"] == "ada"


@pytest.mark.parametrize(
    ("function", "name"), [("workers.router", "stream-follow"), ("workers.follows", "queue-follow")]
)
def test_the_stream_and_queue_events_get_a_follow_counted(world, followed, function, name):
    assert replay(world, function, name) == {"batchItemFailures": []}
    world.settle()

    assert followed.counts()["followers"] == 1


def test_the_notification_event_tells_of_the_follow(world, followed):
    replay(world, "workers.notifications", "queue-notification")

    assert told(followed) == [("follow", FOLLOWER)]


def test_the_log_and_webhook_events_carry_the_same_event(world):
    with receiving() as receiver:
        world.configure(webhook_url=receiver.url, webhook_secret=SECRET)
        replay(world, "workers.webhooks", "queue-webhook")
    replay(world, "workers.event_log", "queue-event-log")

    (posted,), (file,) = receiver.attempts, bucket.files(bucket.EVENTS)
    logged = json.loads(gzip.decompress(bucket.download(file.key).body.read()))
    assert logged.items() > {"id": posted["id"], "type": "follow.created", **posted["data"]}.items()


def test_the_socket_events_open_and_close_a_connection(world):
    claims = {"user_id": FOLLOWED, "session_id": "sample", "epoch": 0}
    store.put_many([Ticket.key(FOLLOWED, "0" * 48).new(claims=claims)])

    assert replay(world, "notifications.sockets.connect", "socket-connect") == {"statusCode": 200}
    assert "sample-socket" in world.stored_text()
    assert replay(world, "notifications.sockets.disconnect", "socket-disconnect") == {
        "statusCode": 200
    }
    assert "sample-socket" not in world.stored_text()


def test_the_upload_event_gets_an_image_checked(world, followed):
    key = Media.at(FOLLOWER, "1b8fc4bae0000001")
    store.put_many([media := key.new(content_type="image/png", size=240, status="pending")])
    bucket.put(upload_key(key.owner, key.name), saved(picture()), "image/png")

    assert replay(world, "workers.media", "queue-upload") == {"batchItemFailures": []}

    assert Client(world, FOLLOWER).get(f"/v1/media/{media.id}")["status"] == "ready"
