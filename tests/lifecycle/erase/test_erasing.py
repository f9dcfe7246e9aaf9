from contextlib import suppress
from random import Random

import pytest

from kithly.lifecycle.erase import stages
from kithly.lifecycle.erase.messages import EraseAccount
from kithly.model.queues import BULK
from kithly.platform import bucket, store
from kithly.platform.runtime.messages import send
from kithly.platform.store.model import model_of
from kithly_cli.target import Target
from kithly_cli.upkeep import runs
from kithly_local.backlog import STREAM
from tests.harness import faults, media
from tests.harness.client import Client
from tests.harness.world import PASSWORD
from tests.lifecycle.erase.lives import MARKER, Life, assert_erased, finish
from tests.lifecycle.upkeep import damage
from tests.lifecycle.upkeep.conftest import kithly  # noqa: F401 (a fixture)

NOTHING = {"followers": 0, "following": 0, "friends": 0, "posts": 0}


def assert_all_is_well(life):
    world, fan = life.world, life.fan
    assert_erased(world, life.leaver)
    assert life.friend.counts() == NOTHING | {"posts": 1}
    assert fan.counts() == life.idol.counts() == NOTHING
    counts = fan.get(f"/v1/posts/{life.theirs}")["counts"]
    assert counts == {"likes": 0, "downvotes": 0, "reposts": 0, "comments": 1}
    (placeholder,) = fan.walk(f"/v1/posts/{life.theirs}/comments")
    assert (placeholder["deleted"], placeholder["author"], placeholder["text"]) == (
        True,
        None,
        None,
    )
    assert [reply["id"] for reply in placeholder["replies"]["items"]] == [life.answer]
    for name in ("shared", "hosted"):
        assert fan.get(f"/v1/communities/{name}")["counts"] == {"members": 1, "posts": 0}
    assert fan.get("/v1/communities/shared")["viewer"]["role"] == "owner"
    assert fan.walk("/v1/trends/hashtags") == []
    assert not life.socket.is_open


def lose_all_messages(world):
    for queue in world.runtime.pump.consumers:
        world.runtime.backlog.remove(world.runtime.backlog.due(queue))


def operator(world):
    return Target(world.runtime.pump.drain, world.runtime)


def test_nothing_is_left_and_other_peoples_counts_are_right(world):
    life = Life(world)
    world.settle()

    life.delete()
    finish(world)

    assert_all_is_well(life)
    assert not runs.verify(operator(world)).differences


@pytest.mark.parametrize("seed", range(3))
def test_messages_may_lag_repeat_and_reorder(world, monkeypatch, seed):
    monkeypatch.setattr(stages, "PAGE", 2)
    life, random = Life(world), Random(seed)
    faults.work_unreliably(world, random, batches=20 * seed)

    life.delete()
    finish(world, lambda: faults.work_unreliably(world, random))

    assert_all_is_well(life)


def test_repeated_messages_do_not_multiply_the_pages(world, ada, monkeypatch):
    monkeypatch.setattr(stages, "PAGE", 1)
    ada.publish_many(12)
    world.settle()

    ada.delete("/v1/me")
    paging = faults.matching("bulk", "Query", f"POSTS#{ada.id}")
    with faults.intercepting(world, paging, lambda _, proceed: proceed(), times=100) as pages:
        finish(world, lambda: faults.work_twice(world))

    assert 2 * 12 <= len(pages) < 4 * 12
    assert_erased(world, ada)


def test_other_workers_may_wait_until_both_passes_are_over(world):
    life = Life(world)

    life.delete()
    finish(world, lambda: world.runtime.pump.drain(STREAM, BULK.resource))
    world.settle()

    assert_erased(world, life.leaver)
    assert life.fan.counts() == NOTHING


def test_the_sweep_resumes_after_a_crash_at_any_write(world):
    life, seen = Life(world), set()
    world.settle()

    def is_new_write(call):
        is_write = call.operation not in ("GetItem", "BatchGetItem", "Query", "ListObjectsV2")
        return is_write and faults.matching("bulk")(call) and faults.matching(life.leaver.id)(call)

    def crash_after_its_first_try(call, proceed):
        answer = proceed()
        if (shape := str(call.parameters.get("RequestItems") or call.operation)) not in seen:
            seen.add(shape)
            raise faults.Crash
        return answer

    def work():
        while True:
            with suppress(faults.Crash):
                return world.settle()
            for parcel in world.runtime.backlog.due(BULK.resource):
                parcel.receives = 0

    life.delete()
    with faults.intercepting(world, is_new_write, crash_after_its_first_try, times=10_000):
        finish(world, work)

    assert len(seen) > 15
    assert_all_is_well(life)


@pytest.mark.parametrize(
    ("method", "path", "body", "write"),
    [
        ("POST", "/v1/posts", {"text": MARKER}, "PutItem"),
        ("PUT", "/v1/users/@ben/follow", {}, "PAIRS#"),
        ("POST", "/v1/communities", {"name": "late", "rules": MARKER}, "Transact"),
        ("PATCH", "/v1/me", {"bio": MARKER}, "USER#"),
        ("PUT", "/v1/me/email", {"email": f"{MARKER}@example.com", "password": PASSWORD}, "Put"),
    ],
)
def test_a_request_in_flight_leaves_nothing(world, ben, method, path, body, write):
    eve = Client(world, world.sign_up("eve").id)
    world.wait(2 * 3600)  # The code from signing up would stop a new one in flight.

    def erase():
        eve.delete("/v1/me", password=PASSWORD)
        world.settle()

    def is_the_write(call):
        return "Get" not in call.operation and faults.matching(write)(call)

    with faults.meanwhile(world, is_the_write, erase):
        eve.attempt(method, path, body)
    finish(world)

    assert_erased(world, eve)
    assert ben.counts() == NOTHING


@pytest.mark.parametrize("batches", [0, 40, None])
def test_a_rebuild_finishes_the_erasure_and_revives_nothing(world, batches):
    life = Life(world)
    world.settle()
    life.delete()
    faults.work_unreliably(world, Random(1), batches)
    lose_all_messages(world)
    damage.delete_all_that_is_derived(world)

    runs.rebuild(operator(world))
    finish(world)

    assert_erased(world, life.leaver)
    assert life.fan.counts() == NOTHING


def test_the_same_bytes_stay_for_whoever_else_uploaded_them(world, ada, ben):
    attached, _, kept = media.upload(ada), media.upload(ada), media.upload(ben)
    ada.publish(media_ids=[attached["id"]])
    late = media.announce(ada, content := media.saved(media.picture()))

    ada.delete("/v1/me")
    world.settle()
    media.send(world, late, content)
    world.settle()

    assert {key.split("/")[1] for key in media.stored()} == {ben.id}
    assert world.browser.get(attached["url"]).status_code == 403
    assert media.fetch(world, kept["url"])


def test_what_has_expired_does_not_wait_for_dynamodb(world, ada):
    media.upload(ada, alt=MARKER)
    world.wait(31 * 24 * 3600)

    ada.delete("/v1/me")
    finish(world)

    assert_erased(world, ada)


def test_a_stray_message_erases_no_living_account(world, ada):
    post_id = ada.publish()

    send([EraseAccount(user_id=ada.id)])
    finish(world)

    assert ada.feed() == [post_id]


def test_restoring_a_backup_from_the_middle_of_an_erasure_finishes_it(world, kithly, tmp_path):  # noqa: F811
    life = Life(world)
    life.delete()
    assert kithly("backup", tmp_path / "backup")[0] == 0
    assert MARKER in world.stored_text()
    store.delete_many(
        model_of(wire).from_wire(wire).own_key for wire in world.runtime.table.items()
    )
    bucket.delete(file.key for file in bucket.files(""))
    lose_all_messages(world)

    code, printed = kithly("restore", tmp_path / "backup")
    finish(world)

    assert code == 0, printed
    assert_erased(world, life.leaver)
    assert life.friend.counts() == NOTHING | {"posts": 1}
