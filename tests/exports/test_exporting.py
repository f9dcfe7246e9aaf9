import json
from collections import defaultdict
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from kithly.features.accounts import account_status
from kithly.lifecycle.export import archive
from kithly.platform import bucket
from kithly_local.backlog import STREAM
from tests.accounts.conftest import service  # noqa: F401 (a fixture)
from tests.harness import faults, media
from tests.lifecycle.erase.lives import MARKER, Life, assert_erased, finish
from tests.notifications.steps import like

DAY = 24 * 3600


def order(user, caller=None):
    return (caller or user).post(f"/v1/users/{user.id}/exports")["id"]


def unpack(user, export_id):
    """Records by section, and files by path, from all the parts."""
    found = defaultdict(list)
    for part in user.get(f"/v1/exports/{export_id}")["parts"]:
        content = media.fetch(user.world, part["url"])
        assert len(content) == part["size"]
        with ZipFile(BytesIO(content)) as zipped:
            for path in zipped.namelist():
                if path.endswith(".jsonl"):
                    lines = zipped.read(path).splitlines()
                    found[path.rpartition("-")[0]] += map(json.loads, lines)
                else:
                    found[path].append(zipped.read(path))
    return dict(found)


def exported(user, caller=None):
    export_id = order(user, caller)
    user.world.settle()
    return unpack(caller or user, export_id)


def stored():
    return [file.key for file in bucket.files(bucket.EXPORTS)]


def test_an_export_holds_all_that_the_user_has_made(world):
    life = Life(world)
    world.settle()

    data = exported(life.leaver)

    def column(section, field):
        return sorted(record[field] for record in data[section])

    assert column("account", "email") == [f"second.{MARKER}@example.com"]
    assert {post["id"]: post["text"].strip() for post in data["posts"]} == {
        life.own: f"#{MARKER} @friend",
        life.synced: "A run",
        life.comment: MARKER,
        life.essay: " ".join([MARKER] * 200),
    }
    (reaction,) = data["reactions"]
    assert [reaction[each] for each in ("liked", "reposted", "bookmarked")] == [True] * 3
    ties = {each["user"]["username"]: each for each in data["relationships"]}
    assert ties.keys() == {"idol", "closed", "friend", "blocked"}
    assert all([ties["idol"]["muting"], ties["friend"]["friend"], ties["blocked"]["blocking"]])
    assert column("followers", "username") == ["fan", "friend"]
    assert column("follow-requests", "username") == ["asker"]
    assert column("friend-requests", "username") == ["suitor"]
    assert column("memberships", "community") == ["hosted", "shared", "solo"]
    assert column("subscriptions", "id") == [life.idol.id]
    assert column("reports", "reason") == [MARKER]
    assert column("notifications", "id") == sorted(life.leaver.ids("/v1/notifications"))
    photo = next(each for each in data["media"] if each["id"] == life.photo["id"])
    assert data[photo["file"]] == [media.fetch(world, life.photo["url"])]
    for secret in ("argon2", "Hello", "An answer", "Rude", life.blocker.id, life.muter.id):
        assert secret not in str(data)


def test_it_names_nobody_who_is_hidden_from_the_user_even_for_an_admin(world, ada, ben, cleo, dev):
    account_status.change(dev.id, admin=True)
    post_id = ada.publish()
    for other in (ben, cleo):
        other.follow(ada), ada.follow(other), like(other, post_id)
    world.settle()
    ben.put(f"/v1/users/{ada.id}/block")
    account_status.change(cleo.id, suspended=True)

    assert exported(ada, caller=dev).keys() == {"account", "posts"}


def test_it_is_for_its_user_and_admins_alone(world, ada, ben, service):  # noqa: F811
    path, key = f"/v1/users/{ada.id}/exports", {"Idempotency-Key": "once"}
    first, again = (service.call("POST", path, headers=key) for _ in range(2))

    assert (first.json, first["status"], first["parts"]) == (again.json, "pending", [])
    assert ben.attempt("POST", path).problem == (403, "not_your_account")
    for export_id in (first["id"], "nonsense", "é" * 3000):
        assert ben.attempt("GET", f"/v1/exports/{export_id}").status == 404
    ada.get(f"/v1/exports/{first['id']}")
    ada.delete("/v1/me")
    assert service.attempt("GET", f"/v1/exports/{first['id']}").status == 404
    assert service.attempt("POST", path).status == 404


def test_links_expire_and_then_the_export(world, ada):
    path = f"/v1/exports/{order(ada)}"
    world.settle()
    (part,) = ada.get(path)["parts"]

    world.wait(6 * DAY)
    assert world.browser.get(part["url"]).status_code == 403
    assert media.fetch(world, ada.get(path)["parts"][0]["url"])
    world.wait(DAY)
    assert ada.attempt("GET", path).status == 404


def test_an_account_is_exported_three_times_a_day(world, ada):
    with faults.meanwhile(world, faults.matching("PutItem", "EXPORTS#"), lambda: order(ada)):
        order(ada)
    order(ada)

    refusal = ada.attempt("POST", f"/v1/users/{ada.id}/exports")

    assert refusal.problem == (429, "too_many_exports")
    world.wait(int(refusal.headers["Retry-After"]))
    assert order(ada)


@pytest.mark.parametrize("bound", ["MAX_BYTES", "MAX_DURATION"])
def test_a_large_account_comes_in_parts_that_hold_everything_once(world, ada, monkeypatch, bound):
    ada.publish(media_ids=[media.upload(ada)["id"] for _ in range(3)])
    world.settle()
    whole = exported(ada)
    monkeypatch.setattr(archive, bound, 0)

    export_id = order(ada)
    faults.work_unreliably(world, Random(3))

    assert len(ada.get(f"/v1/exports/{export_id}")["parts"]) == len(stored()) - 1 == 6
    assert unpack(ada, export_id) == whole


def test_workers_that_race_or_die_leave_one_whole_copy(world, ada):
    export_id = order(ada)
    recording = faults.matching("workers.exports", "UpdateItem", "EXPORTS#")
    with faults.intercepting(world, recording, faults.crash), pytest.raises(faults.Crash):
        world.settle()

    with faults.meanwhile(world, recording, world.settle):
        world.settle()

    assert len(stored()) == 1
    assert unpack(ada, export_id)["account"][0]["username"] == "ada"


def test_an_export_that_outlives_its_account_is_removed(world, ada):
    order(ada)
    world.runtime.pump.drain(STREAM)
    world.runtime.backlog.remove(waiting := world.runtime.backlog.due("queue-exports"))

    def erase():
        ada.delete("/v1/me")
        finish(world)

    with faults.meanwhile(world, lambda call: call.operation == "PutObject", erase):
        world.runtime.pump.deliver("queue-exports", waiting)

    assert_erased(world, ada)
