import gzip
import random
import re
from collections import Counter
from datetime import date

import pytest

from kithly.features.accounts import account_status
from kithly.model.pairs import Pair
from kithly.model.profiles import Profile
from kithly.platform import bucket, clock, store
from kithly.platform.runtime.router import RESTORED
from kithly.platform.store.calls import call
from kithly.settings import resource
from kithly_cli.importing import connections
from kithly_cli.target import Target
from kithly_cli.upkeep.runs import rebuild
from tests.graph.ties import befriend, block, set_profile
from tests.harness import faults
from tests.harness.paths import ROOT
from tests.harness.processes import kithly
from tests.notifications.steps import like, told


def logged_lines():
    files = (bucket.download(file.key).body for file in bucket.files(bucket.EVENTS))
    return [line for file in files for line in gzip.decompress(file.read()).splitlines()]


def test_the_log_equals_a_random_workload_whose_messages_repeat(world, query):
    chance, users, expected = random.Random(6), world.users(6), Counter()
    owner, standing_now, post_ids = users[0], set(), []

    def expect(kind, user):
        expected[clock.to_datetime(clock.now()).date(), kind, user and user.id] += 1

    def toggle(name, user, path):
        standing_now.symmetric_difference_update({(user, path)})
        begins = (user, path) in standing_now
        for _ in range(chance.choice([1, 2])):
            user.call("PUT" if begins else "DELETE", path)
        expect(f"{name}.{'created' if begins else 'deleted'}", user)

    for user in users:
        expect("user.created", user)
    owner.post("/v1/communities", name="garden")
    expect("community.created", None)
    expect("membership.created", owner)
    for step in range(150):
        user, other = chance.sample(users, 2)
        kinds = ["post", "comment", "like", "repost", "bookmark", "follow", "membership"]
        kind = chance.choice(kinds) if post_ids else "post"
        if kind in ("post", "comment"):
            parent = {"parent_id": chance.choice(post_ids)} if kind == "comment" else {}
            post_id = user.publish("A marker", **parent)
            post_ids += [] if parent else [post_id]
            expect(f"{kind}.created", user)
        elif kind == "follow":
            toggle(kind, user, f"/v1/users/{other.id}/follow")
        elif kind != "membership":
            toggle(kind, user, f"/v1/posts/{chance.choice(post_ids[:3])}/{kind}")
        elif user is not owner:
            toggle(kind, user, "/v1/communities/garden/membership")
        if step % 10 == 0:
            records = world.runtime.backlog.due("stream")
            for _ in range(2):
                world.runtime.pump.deliver("stream", records)
            faults.work_unreliably(world, chance, batches=6)
            world.wait(4 * 3600)
    faults.work_unreliably(world, chance)

    rows = query("SELECT day, type, user_id, count(*) FROM events GROUP BY ALL")
    assert {tuple(key): count for *key, count in rows} == expected
    assert len(logged_lines()) > expected.total()
    assert b"marker" not in b"".join(logged_lines())


def test_the_rarer_changes_each_have_their_type(world, query, ada, ben, cleo):
    ada.post("/v1/communities", name="garden")
    ben.put("/v1/communities/garden/membership")
    post_id = ben.publish(community="garden", title="Beans")
    like(ada, post_id)
    world.settle()
    world.wait(24 * 3600)

    ada.put(f"/v1/posts/{post_id}/downvote")
    ben.patch(f"/v1/posts/{post_id}", text="Peas")
    for removed in (True, False):
        ada.patch(f"/v1/posts/{post_id}/moderation", removed=removed)
    ben.delete(f"/v1/posts/{post_id}")
    ada.put(f"/v1/communities/garden/members/{ben.id}", role="banned")
    befriend(ada, ben)
    block(ada, cleo)
    for suspended in (True, False):
        account_status.change(cleo.id, suspended=suspended)
    set_profile(cleo, deleted=True)
    world.settle()
    world.wait(31 * 24 * 3600)
    world.runtime.table.remove_expired()
    store.delete_many([Profile.key(cleo.id)])
    world.settle()

    types = Counter(kind for (kind,) in query("SELECT type FROM events", since=date(2030, 1, 8)))
    once = """like.deleted downvote.created downvote.deleted post.edited post.removed
        post.reinstated post.deleted membership.changed friend_request.created
        friend_request.deleted block.created block.deleted user.suspended user.reinstated
        user.deleted"""
    assert types == {**dict.fromkeys(once.split(), 1), "friend.created": 2, "follow.created": 2}
    assert query("SELECT role, previous_role FROM events WHERE type LIKE '%changed'") == [
        ("banned", "member")
    ]


@pytest.mark.parametrize("is_held", [True, False])
def test_an_import_is_logged_and_tells_nobody(world, query, ada, ben, receiver, is_held):
    target = Target(world.settle, world.runtime if is_held else None)
    for kind in ("follows", "friends"):
        connections.write([("a", "b")], kind, {"a": ada.id, "b": ben.id}, target)

    assert (told(ada), told(ben), receiver.attempts) == ([], [], [])
    imported = query("SELECT type, count(*) FROM events WHERE imported GROUP BY 1 ORDER BY 1")
    assert imported == [("follow.created", 2), ("friend.created", 2)]


def test_a_restored_fact_is_not_announced_but_its_end_is(world, query, ada, ben, receiver):
    follow = Pair.key(ben.id, ada.id).new(following_since=1).to_wire()
    call("put_item", TableName=resource("table"), Item={**follow, RESTORED: {"BOOL": True}})
    rebuild(Target(world.runtime.pump.drain, world.runtime))
    world.settle()
    assert (ada.counts()["followers"], told(ada), receiver.attempts) == (1, [], [])

    ben.unfollow(ada)
    world.settle()

    assert query("SELECT type FROM events WHERE type LIKE 'follow%'") == [("follow.deleted",)]


def test_days_can_be_chosen_and_old_ones_expire(world, query, ada):
    for _ in range(3):
        ada.publish()
        world.settle()
        world.wait(24 * 3600)
    days = "SELECT DISTINCT day(day) FROM events ORDER BY 1"

    assert query(days, since=date(2030, 1, 8), until=date(2030, 1, 8)) == [(8,)]
    world.wait(399 * 24 * 3600)
    assert query(days) == [(9,)]
    world.wait(24 * 3600)
    world.runtime.s3.files.remove_expired()
    assert (query(days), logged_lines()) == ([], [])


def test_the_manuals_queries_give_the_right_answers(world, query, ada, ben, cleo):
    post_id = ada.publish()
    like(ben, post_id)
    world.settle()
    queries = re.findall("```sql\n(SELECT.*?)```", (ROOT / "docs" / "events.md").read_text(), re.S)

    today = date(2030, 1, 7)
    assert list(map(query, queries)) == [[(today, 2)], [(ada.id, 1)], [(today, 3, 1)]]


def test_the_command_prints_rows_and_explains_a_bad_query(tmp_path):
    (tmp_path / "edges.txt").write_text("1 2\n2 3\n")
    data = f"--data={tmp_path / 'data'}"
    kithly("import", "edges", tmp_path / "edges.txt", data)
    sql = "SELECT type, count(*) AS n FROM events GROUP BY 1 ORDER BY 1"

    assert kithly("events", sql, data).stdout == "type,n\nfollow.created,2\nuser.created,3\n"
    refused = kithly("events", "SELECT text FROM events", data)
    assert refused.returncode == 1
    assert '"text" not found' in refused.stderr
    assert "Traceback" not in refused.stderr
