import json

import pytest
from moto.events.models import events_backends

from kithly.model.queues import WEBHOOKS
from kithly_local.calls import AwsError
from kithly_local.cloud import ACCOUNT, REGION
from kithly_local.services import on_moto
from tests.harness.faults import intercepting, matching

PUT = matching("PutEvents")


@pytest.fixture
def bus(world, ada, ben):
    world.settle()
    world.configure(bus_events="*")
    return world.runtime.eventbridge.recent


def refusing(user):
    """Fails that user's entries, and takes the others."""

    def answer(call, proceed):
        entries = call.parameters["Entries"]
        call.parameters["Entries"] = [each for each in entries if user.id not in each["Detail"]]
        taken = iter(proceed()["Entries"])
        failure = {"ErrorCode": "ThrottlingException"}
        results = [failure if user.id in each["Detail"] else next(taken) for each in entries]
        return {"FailedEntryCount": results.count(failure), "Entries": results}

    return answer


def by_id(events):
    return sorted(events, key=lambda event: event["id"])


def test_the_bus_gets_what_the_webhook_gets(world, ada, bus, receiver):
    grace = world.user("grace", external_id="u-7")
    ada.follow(grace)
    world.settle()
    grace.delete("/v1/me")
    world.settle()

    assert by_id(bus) == by_id(receiver.attempts)
    named = {event["type"] for event in bus if event["data"].get("user_external_id") == "u-7"}
    assert named == {"user.created", "notification.created", "user.deleted"}


def test_only_the_entries_that_failed_are_put_again(world, ada, ben, bus, receiver):
    for author in (ben, ada, ben):
        author.publish()
    with intercepting(world, PUT, refusing(ada), times=2) as calls:
        world.settle()
        assert [event["data"]["user_id"] for event in bus] == [ben.id] * 2
        world.settle()
    world.wait(60)
    world.settle()

    assert len(calls) == 2
    assert [event["data"]["user_id"] for event in bus] == [ben.id, ben.id, ada.id]
    assert len(receiver.attempts) == 3


def test_an_event_that_the_bus_never_takes_ends_as_a_dead_letter(world, ada, bus):
    def fail(call, proceed):
        raise AwsError("ResourceNotFoundException")

    ada.publish()
    with intercepting(world, PUT, fail, times=99) as calls:
        for _ in range(WEBHOOKS.max_receives + 2):
            world.settle()
            world.wait(8 * 3600)

    (dead,) = world.runtime.backlog.dead_letters()
    assert (len(calls), dead.queue) == (10, "queue-webhooks-dead")
    world.runtime.backlog.remove([dead])


def test_only_the_chosen_types_are_put_and_ten_share_a_call(world, ada, ben, bus):
    world.configure(bus_events="post.*")
    ada.follow(ben)
    for _ in range(20):
        ada.publish()
    with intercepting(world, PUT, lambda _, proceed: proceed(), times=99) as calls:
        world.settle()

    assert [event["type"] for event in bus] == ["post.created"] * 20
    assert len(calls) == 2


def test_the_manuals_rule_matches_on_moto(world, ada, ben, bus, monkeypatch):
    # moto takes its Regions from botocore, which lists none for EventBridge.
    monkeypatch.setenv("MOTO_ALLOW_NONEXISTENT_REGION", "true")
    events = events_backends[ACCOUNT][REGION]
    events.reset()
    arn = events.create_event_bus("event-bus").arn
    pattern = json.dumps({"source": ["kithly"], "detail-type": ["post.created"]})
    rule = events.put_rule("posts", event_bus_arn=arn, event_pattern=pattern, state="ENABLED")
    offered = []
    monkeypatch.setattr(rule, "send_to_targets", offered.append)

    post_id = ada.publish()
    ada.follow(ben)
    with intercepting(world, PUT, lambda call, _: on_moto.answer(call), times=99):
        world.settle()

    (matched,) = filter(rule.event_pattern.matches_event, offered)
    assert matched["detail"]["data"]["post_id"] == post_id
    assert len(offered) == 3
