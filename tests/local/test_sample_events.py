"""Replays the events in events/, as Lambda would deliver them."""

import json

import pytest

from kithly import store
from kithly.accounts.items import Profile
from kithly.graph.items import Pair
from tests.harness.client import Client
from tests.harness.paths import ROOT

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
    assert replay(world, "api.accounts.sign_up", "http-sign-up")["statusCode"] == 201
    assert world.visitor.get("/v1/users/@ada")["username"] == "ada"


@pytest.mark.parametrize(
    ("function", "name"), [("streams.router", "stream-follow"), ("workers.follows", "queue-follow")]
)
def test_the_stream_and_queue_events_get_a_follow_counted(world, followed, function, name):
    assert replay(world, function, name) == {"batchItemFailures": []}
    world.settle()

    assert followed.counts()["followers"] == 1
